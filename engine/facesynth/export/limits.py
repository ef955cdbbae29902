"""Defaults and limits of exports. Quick to import."""

DEFAULT_STEPS = 8
DEFAULT_FPS = 25
MAX_FPS = 50
"""Browsers slow down a GIF that asks for more."""
MAX_FRAMES = 10_000
MIN_HEIGHT = 16
MAX_HEIGHT = 2048
