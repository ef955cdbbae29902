"""Eq. 4's terms for a snapshot: the pictures that it compares, its pairs, their weights, and Θ."""

from typing import NamedTuple

import numpy as np

from facesynth.base.arrays import Floats, Indices
from facesynth.base.caching import WeakCache
from facesynth.base.imaging import blurred, resized, shape_with
from facesynth.base.progress import Report, counted, silent
from facesynth.core.samples import Samples
from facesynth.core.snapshot import Snapshot
from facesynth.maths.gradient_features import centred_coordinates, gradient_features
from facesynth.maths.pairs import Pairs

_BLUR = 0.045
"""As a share of a picture's side. A first-order warp holds over steps about as long as this."""
_COARSE_PIXELS = 800
"""Enough for a picture that is so blurred."""
_WINDOW_POWER = 4
"""A pixel counts (1 - u⁴)(1 - v⁴): fully on the face, and not at the edges that shifts smear."""
_REWEIGHTINGS = 2
"""Θ has twelve numbers and thousands of pairs, and settles at once."""


class Coarse(NamedTuple):
    """The samples as Eq. 4 sees them: blurred, small, and faded towards the edges."""

    pixels: Floats
    """x, (N, m)."""
    features: Floats
    """F, (N, m, 6)."""
    shape: tuple[int, int]


_COARSE: WeakCache[Coarse] = WeakCache()
_PAIRS: WeakCache[Pairs] = WeakCache()


def smoothed(picture: Floats) -> Floats:
    """A picture (height, width) without the detail that a first-order warp cannot move."""
    return blurred(picture, _BLUR * float(np.sqrt(picture.size)))


def coarse(samples: Samples, report: Report = silent) -> Coarse:
    """Computed once for these samples."""

    def compute() -> Coarse:
        shape = shape_with(_COARSE_PIXELS, samples.shape)
        each = counted(list(samples.pictures), "Describing samples", report)
        pictures = np.array([smoothed(resized(picture, shape)) for picture in each])
        window = np.sqrt((1 - centred_coordinates(*shape) ** _WINDOW_POWER).prod(axis=0))
        window = window.astype(pictures.dtype)
        features = gradient_features(pictures) * window[..., None]
        pixels = (pictures * window).reshape(len(pictures), -1)
        return Coarse(pixels, features.reshape(*pixels.shape, -1), shape)

    return _COARSE.get(samples, compute)


def compared(samples: Samples, starts: Indices, ends: Indices, report: Report = silent) -> Pairs:
    """The pairs from these samples (P,) to those (P,)."""
    seen = coarse(samples, report)
    return Pairs.measure(seen.pixels, seen.features, starts, ends, report)


def neighbour_pairs(state: Snapshot, report: Report) -> Pairs:
    """Each sample with each of its k neighbours: N × k pairs, removed samples' included."""
    count, k = state.neighbours.shape
    starts, ends = np.repeat(np.arange(count), k), state.neighbours.ravel()
    return _PAIRS.get(
        state.samples, lambda: compared(state.samples, starts, ends, report), ends.tobytes()
    )


def robust_weights(state: Snapshot, pairs: Pairs, residuals: Floats) -> Floats:
    """Eq. 3's weights, less for the pairs with large residuals (P,), as (P,)."""
    return state.weights.ravel() * pairs.robust_weights(residuals, state.kept[pairs.starts])


def fitted_theta(state: Snapshot, report: Report = silent) -> Floats:
    """The Θ, (6, 2), that suits the kept samples on the snapshot's map."""
    pairs = neighbour_pairs(state, report)
    kept, residuals = state.kept[pairs.starts] & state.kept[pairs.ends], pairs.energies
    for _ in range(_REWEIGHTINGS):
        theta = pairs.best_theta(state.embedding, kept * robust_weights(state, pairs, residuals))
        residuals = pairs.residuals(state.embedding, theta)
    return theta
