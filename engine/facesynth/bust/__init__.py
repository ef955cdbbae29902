"""A modelled head and shoulders, which gives the exact view at any pose."""

from facesynth.bust.scene import mark_position, render

__all__ = ["mark_position", "render"]
