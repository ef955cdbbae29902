"""How a group of points is drawn, in the window and in exported figures alike."""

from dataclasses import dataclass
from enum import StrEnum


class Marker(StrEnum):
    """A shape. Each group has its own, so that colour is never the only clue."""

    SQUARE = "square"
    DIAMOND = "diamond"
    CIRCLE = "circle"
    PLUS = "plus"
    TRIANGLE = "triangle"
    CROSS = "cross"
    PENTAGON = "pentagon"


@dataclass(frozen=True)
class Style:
    label: str
    colour: str
    """As #rrggbb, with a contrast of at least 3:1 on white and on a dark background."""
    marker: Marker
