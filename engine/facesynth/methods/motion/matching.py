"""For every sample, which photo, turn or nod it shows, and how far to one side."""

from dataclasses import dataclass

import numpy as np

from facesynth.base.arrays import Floats, Indices, evenly_spread
from facesynth.base.caching import WeakCache
from facesynth.base.imaging import Shape, blurred_down, resized, shape_with
from facesynth.base.progress import Report
from facesynth.base.threads import even_slices, thread_map
from facesynth.core.samples import Samples
from facesynth.core.transformations.nod import Nod
from facesynth.core.transformations.turn import Turn

_DOING = "Placing samples"
_PIXELS = 560
_WHOLE = np.arange(-2, 3)
_BLOCK = 128
_MOST_TURNS = 400
"""More lie so close together that they place nothing better."""


@dataclass(frozen=True, eq=False)
class Matches:
    """Each of N samples against each of the S photos, turns and nods, which span the map."""

    anchors: Indices
    """(S,), their rows."""
    costs: Floats
    """(N, S), the squared difference that is left at the best sideways offset."""
    offsets: Floats
    """(N, S), that offset, to the right, in pixels of the learning size."""


_MATCHES: WeakCache[Matches] = WeakCache()


def matches_of(samples: Samples, report: Report) -> Matches:
    return _MATCHES.get(samples, lambda: _match(samples, report))


def _match(samples: Samples, report: Report) -> Matches:
    """One-sided tangent distance (Simard et al., 1993) at a few whole offsets."""
    small = _band(samples.pictures, shape_with(_PIXELS, samples.shape), report)
    width = small.shape[2]
    turns = np.flatnonzero(samples.kinds == Turn.kind)
    others = np.flatnonzero(samples.is_original | (samples.kinds == Nod.kind))
    anchors = np.union1d(others, turns[evenly_spread(len(turns), _MOST_TURNS)])
    columns = np.clip(np.arange(width) - _WHOLE[:, None], 0, width - 1)
    shifted = small[anchors][:, :, columns].transpose(2, 0, 1, 3)
    templates = shifted.reshape(-1, small[0].size)
    slopes = -np.gradient(shifted, axis=3).reshape(templates.shape)
    steepness = (slopes**2).sum(axis=1) + 1e-9
    bias, energy = (slopes * templates).sum(axis=1), (templates**2).sum(axis=1)

    costs, offsets = np.empty((2, len(samples), len(anchors)), np.float32)

    def place(rows: slice) -> None:
        block = small[rows].reshape(-1, templates.shape[1])
        projection = block @ slopes.T - bias
        fine = np.clip(projection / steepness, -0.7, 0.7)
        left = energy - 2 * block @ templates.T - fine * (2 * projection - fine * steepness)
        left, fine = (x.reshape(len(block), len(_WHOLE), -1) for x in (left, fine))
        best = left.argmin(axis=1)
        costs[rows] = left.min(axis=1) + (block**2).sum(axis=1, keepdims=True)
        offsets[rows] = _WHOLE[best] + np.take_along_axis(fine, best[:, None], axis=1)[:, 0]

    thread_map(place, even_slices(len(samples), _BLOCK), _DOING, report)
    offsets *= samples.shape[1] / width
    return Matches(anchors, costs.clip(0, out=costs), offsets)


def _band(pictures: Floats, shape: Shape, report: Report) -> Floats:
    """Shrunk, without fine detail, which a shift scrambles, or lighting, which a flip reverses.

    Shrinking and blurring along an axis is a matrix, which does all the pictures at once.
    """

    def along(axis: int, sigma: float) -> Floats:
        size = pictures.shape[1 + axis]
        shrink = resized(np.eye(size, dtype=np.float32), (shape[axis], size))
        return blurred_down(shrink, sigma)

    blurs = [(along(0, sigma), along(1, sigma).T) for sigma in (0.6, 2.5)]

    def band(rows: slice) -> Floats:
        fine, coarse = (down @ pictures[rows] @ across for down, across in blurs)
        return fine - coarse

    return np.concatenate(thread_map(band, even_slices(len(pictures), _BLOCK), _DOING, report))
