"""How the photos lie among each other, and how pixels move between them."""
