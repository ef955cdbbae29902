"""The style of each kind of sample, and of each method."""

from __future__ import annotations

from typing import TYPE_CHECKING

from facesynth.core.recipes import ORIGINAL
from facesynth.core.style import Marker, Style
from facesynth.core.transformations import transformations

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from facesynth.base.arrays import Mask
    from facesynth.core.method import Method


PHOTOS = Style("Photos", "#e5322d", Marker.SQUARE)

STYLES = {ORIGINAL: PHOTOS} | {each.kind: each.style for each in transformations()}
"""By kind of sample. Those that the paper has are in the colours of its Fig. 3."""

REMOVED = Style("Removed", "#8a8a8a", Marker.CROSS)

LAYERS = (*STYLES.values(), REMOVED)
"""From the top down."""

_INKS = (
    *("#5b6cf0", "#e5322d", "#1fa055", "#c28100", "#e05cc0"),
    *("#12a0b0", "#8a8a8a", "#a0662f", "#9a5fe0", "#7f9a10"),
)
"""Of the methods, by rank."""


def in_layers(kinds: NDArray[np.str_], kept: Mask) -> dict[Style, Mask]:
    """The samples of each of `LAYERS`."""
    return {style: kept & (kinds == kind) for kind, style in STYLES.items()} | {REMOVED: ~kept}


def style_of(method: Method) -> Style:
    marker = list(Marker)[method.rank % len(Marker)]
    return Style(method.title, _INKS[method.rank % len(_INKS)], marker)
