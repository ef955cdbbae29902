"""Turning files into photos. `loading.load` is the way in."""
