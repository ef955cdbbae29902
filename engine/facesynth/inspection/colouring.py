"""The ways to colour the map, in the window and in exported figures alike."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from natsort import natsorted

from facesynth.base.arrays import Floats, Indices
from facesynth.core.snapshot import Snapshot
from facesynth.inspection.labels import Label
from facesynth.inspection.photos import short_name
from facesynth.inspection.style import STYLES, in_layers

_SEQUENTIAL = "#2f7fe8", "#8a5fd8", "#d9489a", "#f0642d", "#e8a800"
_RAINBOW = "#7a4fe0", "#2f7fe8", "#12b0b0", "#3aa83a", "#c9b000", "#f07a1a", "#e5322d", "#e05cc0"
_DISTINCT = "#2f7fe8", "#f07a1a", "#3aa83a", "#e05cc0", "#7a4fe0", "#c9b000"
"""A label with more values than these has them in order along a scale."""
_LEVELS = 16
_TOP_RESIDUAL = 1.5
"""The scale ends at this multiple of the threshold, so that removed samples still differ."""
_TOP_STRESS = 0.8
"""The scale ends here: at this stress, distances on the map say little about the images."""
_UNLABELLED = "No label"


class By(StrEnum):
    KIND = "Kind"
    PHOTO = "Source photo"
    RESIDUAL = "Residual"
    ITERATION = "Iteration of removal"
    DISTORTION = "Local distortion"


@dataclass(frozen=True, eq=False)
class Colouring:
    """A few colours that all samples share."""

    title: str
    colours: list[str]
    codes: Indices
    """(N,), each sample's colour, or -1 for grey. Higher ones are drawn on top."""
    ends: tuple[str, str] | None = None
    """What the first and the last colour stand for, if the colours are a scale."""
    grey: str = ""
    """What grey stands for."""
    names: tuple[str, ...] = ()
    """What each colour stands for, if they are a label's values."""

    @property
    def is_by_kind(self) -> bool:
        """Whether the legend of the markers explains the colours too."""
        return not (self.ends or self.names or self.grey)


def layer_of(snapshot: Snapshot) -> Indices:
    """Each sample's place in `LAYERS`, (N,)."""
    layers = in_layers(snapshot.samples.kinds, snapshot.kept)
    return np.asarray(np.argmax(list(layers.values()), axis=0))


def by_kind(snapshot: Snapshot) -> Colouring:
    colours = [style.colour for style in reversed(STYLES.values())]
    return Colouring(By.KIND, colours, len(STYLES) - 1 - layer_of(snapshot))


def by_photo(snapshot: Snapshot) -> Colouring:
    samples = snapshot.samples
    order, names = samples.views.layout.order, samples.views.photos.names
    codes = np.where(samples.is_outlier, -1, np.argsort(order)[samples.photo_of])
    ends = short_name(names[order[0]]), short_name(names[order[-1]])
    return Colouring(By.PHOTO, _ramp(_RAINBOW, len(order)), codes, ends)


def by_iteration(snapshot: Snapshot) -> Colouring:
    first = 0 if (snapshot.removed_in == 0).any() else 1
    last = snapshot.iteration
    codes = np.maximum(snapshot.removed_in - first, -1)
    ends = "Iteration 1" if first else "Before learning", f"Iteration {last}" * (last > first)
    return Colouring(By.ITERATION, _ramp(_SEQUENTIAL, last + 1 - first), codes, ends, "Kept")


def by_residual(snapshot: Snapshot) -> Colouring:
    top = _TOP_RESIDUAL * snapshot.parameters.threshold
    ends = "0", f"{top:.3g}× or more"
    return _by_share(By.RESIDUAL, snapshot.residuals / top, ends, "Not measured")


def by_distortion(stress: Floats) -> Colouring:
    ends = "True to the images", "Distorted"
    return _by_share(By.DISTORTION, stress / _TOP_STRESS, ends, "Not measured")


def by_label(snapshot: Snapshot, label: Label) -> Colouring:
    """Numbers lie on a scale. Any other values get a colour each."""
    numbers = label.numbers_of(snapshot.samples)
    if len(np.unique(numbers[np.isfinite(numbers)])) > 1:
        low, high = np.nanmin(numbers), np.nanmax(numbers)
        shares = (numbers - low) / (high - low)
        return _by_share(label.title, shares, (f"{low:z.10g}", f"{high:z.10g}"), _UNLABELLED)
    texts = label.texts_of(snapshot.samples)
    names = tuple(natsorted(set(texts) - {""}))
    numbering = {name: code for code, name in enumerate(names)}
    codes = np.array([numbering.get(text, -1) for text in texts])
    grey = _UNLABELLED * (-1 in codes)
    if len(names) > len(_DISTINCT):
        ends = names[0], names[-1]
        return Colouring(label.title, _ramp(_RAINBOW, len(names)), codes, ends, grey)
    return Colouring(label.title, list(_DISTINCT[: len(names)]), codes, None, grey, names)


def _by_share(title: str, shares: Floats, ends: tuple[str, str], unknown: str) -> Colouring:
    levels = np.nan_to_num((shares * _LEVELS).clip(0, _LEVELS - 1), nan=-1).astype(int)
    return Colouring(title, _ramp(_SEQUENTIAL, _LEVELS), levels, ends, unknown * (-1 in levels))


def _ramp(stops: tuple[str, ...], count: int) -> list[str]:
    """That many colours, evenly spaced along the stops."""
    channels = np.transpose([list(bytes.fromhex(stop[1:])) for stop in stops])
    places = np.linspace(0, len(stops) - 1, count)
    mixed = np.transpose([np.interp(places, range(len(stops)), each) for each in channels])
    return [f"#{bytes(colour).hex()}" for colour in mixed.round().astype(int).tolist()]
