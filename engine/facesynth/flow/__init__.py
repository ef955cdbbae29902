"""Motion between two pictures, and rendering by it."""
