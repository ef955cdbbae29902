"""The style of each kind of sample, and of each method."""

from __future__ import annotations

from typing import TYPE_CHECKING

from facesynth.core.recipes import ORIGINAL
from facesynth.core.style import Marker, Style
from facesynth.core.transformations import transformations
from facesynth.core.transformations.nod import Nod
from facesynth.core.transformations.turn import Turn

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from facesynth.base.arrays import Mask
    from facesynth.core.method import Method
    from facesynth.core.snapshot import Snapshot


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


def first_shown(kinds: NDArray[np.str_]) -> tuple[Style, ...]:
    """The layers that a map for making faces starts with, given its samples' kinds (N,).

    Where there are nods, every face is a photo, turned and nodded, and the rest would bury those.
    """
    return (PHOTOS, Turn.style, Nod.style) if Nod.kind in kinds else LAYERS


def keeps_shape(state: Snapshot) -> bool:
    """Whether a map's axes must share a scale. A line's need not, nor a sheet's pan and tilt."""
    layout = state.samples.views.layout
    return layout.is_closed or (layout.has_planar_map and Nod.kind not in state.samples.kinds)


def style_of(method: Method) -> Style:
    marker = list(Marker)[method.rank % len(Marker)]
    return Style(method.title, _INKS[method.rank % len(_INKS)], marker)
