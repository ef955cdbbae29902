"""The map: its canvas, what is drawn over it, and its legend."""
