"""How samples are drawn, in the window and in exported figures alike."""

from dataclasses import dataclass
from enum import StrEnum

from facesynth.recipes import Kind


class Marker(StrEnum):
    """A shape. Each layer has its own, so that colour is never the only clue."""

    SQUARE = "square"
    DIAMOND = "diamond"
    CIRCLE = "circle"
    PLUS = "plus"
    TRIANGLE = "triangle"
    CROSS = "cross"


@dataclass(frozen=True)
class Style:
    label: str
    colour: str
    """As #rrggbb, with a contrast of at least 3:1 on white and on a dark background."""
    marker: Marker


STYLES = {
    Kind.ORIGINAL: Style("Photos", "#e5322d", Marker.SQUARE),
    Kind.TURN: Style("Turns", "#c28100", Marker.DIAMOND),
    Kind.SHIFT: Style("Shifts", "#2f7fe8", Marker.CIRCLE),
    Kind.ROTATE: Style("Rotations", "#e05cc0", Marker.PLUS),
    Kind.FLIP: Style("Flips", "#1fa055", Marker.TRIANGLE),
}
"""The colours of the paper's Fig. 3, and amber for turns."""

REMOVED = Style("Removed", "#8a8a8a", Marker.CROSS)
