"""The ways to colour the map."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
import pyqtgraph as pg

from facesynth.base.arrays import Floats, Indices
from facesynth.core.snapshot import Snapshot
from facesynth.inspection.photos import short_name
from facesynth.inspection.style import STYLES, in_layers

_SEQUENTIAL = "#2f7fe8", "#8a5fd8", "#d9489a", "#f0642d", "#e8a800"
_RAINBOW = "#7a4fe0", "#2f7fe8", "#12b0b0", "#3aa83a", "#c9b000", "#f07a1a", "#e5322d", "#e05cc0"
_LEVELS = 16
_TOP_RESIDUAL = 1.5
"""The scale ends at this multiple of the threshold, so that removed samples still differ."""
_TOP_STRESS = 0.8
"""The scale ends here: at this stress, distances on the map say little about the images."""


class By(StrEnum):
    KIND = "Kind"
    PHOTO = "Source photo"
    RESIDUAL = "Residual"
    ITERATION = "Iteration of removal"
    DISTORTION = "Local distortion"


@dataclass(frozen=True, eq=False)
class Colouring:
    """A few colours that all samples share."""

    colours: list[str]
    codes: Indices
    """Each sample's colour, or -1 for grey. Higher ones are drawn on top."""
    ends: tuple[str, str] | None = None
    """What the first and the last colour stand for, if the colours are a scale."""
    grey: str = ""
    """What grey stands for."""


def layer_of(snapshot: Snapshot) -> Indices:
    """Each sample's place in `LAYERS`."""
    layers = in_layers(snapshot.samples.kinds, snapshot.kept)
    return np.asarray(np.argmax(list(layers.values()), axis=0))


def by_kind(snapshot: Snapshot) -> Colouring:
    colours = [style.colour for style in reversed(STYLES.values())]
    return Colouring(colours, len(STYLES) - 1 - layer_of(snapshot))


def by_photo(snapshot: Snapshot) -> Colouring:
    views = snapshot.samples.views
    order, names = views.layout.order, views.photos.names
    codes = np.argsort(order)[snapshot.samples.photo_of]
    ends = short_name(names[order[0]]), short_name(names[order[-1]])
    return Colouring(ramp(_RAINBOW, len(order)), codes, ends)


def by_iteration(snapshot: Snapshot) -> Colouring:
    first = 0 if (snapshot.removed_in == 0).any() else 1
    last = snapshot.iteration
    codes = np.maximum(snapshot.removed_in - first, -1)
    ends = "Iteration 1" if first else "Forced out", f"Iteration {last}" * (last > first)
    return Colouring(ramp(_SEQUENTIAL, last + 1 - first), codes, ends, "Kept")


def by_residual(snapshot: Snapshot) -> Colouring:
    top = _TOP_RESIDUAL * snapshot.parameters.threshold
    return _by_value(snapshot.residuals / top, ("0", f"{top:.3g}× or more"))


def by_distortion(stress: Floats) -> Colouring:
    return _by_value(stress / _TOP_STRESS, ("True to the images", "Distorted"))


def _by_value(shares: Floats, ends: tuple[str, str]) -> Colouring:
    levels = np.nan_to_num((shares * _LEVELS).clip(0, _LEVELS - 1), nan=-1).astype(int)
    return Colouring(ramp(_SEQUENTIAL, _LEVELS), levels, ends, "Not measured" * (-1 in levels))


def ramp(stops: tuple[str, ...], count: int) -> list[str]:
    table = pg.ColorMap(None, stops).getLookupTable(nPts=count, mode="qcolor")
    return [colour.name() for colour in table]
