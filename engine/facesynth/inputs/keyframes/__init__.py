"""Choosing key frames from small grey copies of a clip's frames. `choice` is the way in."""
