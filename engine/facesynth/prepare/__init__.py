"""Everything between reading photos and learning from them."""
