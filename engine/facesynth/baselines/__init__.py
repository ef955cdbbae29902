"""The stages of the methods that `paper` and `motion` are compared with."""
