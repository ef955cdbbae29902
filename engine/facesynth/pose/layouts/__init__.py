"""The layouts. Each is a module here that defines one subclass of `Layout`."""
