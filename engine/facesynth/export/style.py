"""How samples and methods are drawn, in the window and in exported figures alike."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from facesynth.recipes import Kind

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from facesynth.arrays import Mask
    from facesynth.method import Method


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

LAYERS = (*STYLES.values(), REMOVED)
"""From the top down."""

_INKS = "#5b6cf0", "#e5322d", "#1fa055", "#c28100", "#e05cc0", "#12a0b0", "#8a8a8a", "#a0662f"


def in_layers(kinds: NDArray[np.str_], kept: Mask) -> dict[Style, Mask]:
    """The samples of each of `LAYERS`."""
    return {style: kept & (kinds == kind) for kind, style in STYLES.items()} | {REMOVED: ~kept}


def style_of(method: Method) -> Style:
    marker = list(Marker)[method.rank % len(Marker)]
    return Style(method.title, _INKS[method.rank % len(_INKS)], marker)
