"""Steps 2 and 3 of Algorithm 2: Θ, and each sample's residual under it."""

import math

import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.caching import WeakCache
from facesynth.base.progress import Report
from facesynth.core.method import Judge
from facesynth.core.snapshot import Snapshot
from facesynth.maths.features import fit_basis
from facesynth.maths.warp import Lattice, Moments, Warp, measure, moments

WARP_PARAMETERS = frozenset({"neighbours", "patch", "centres", "seed"})

_LATTICE_VALUES = 250_000
"""About this many pixels, over all samples, are used to fit Θ."""
_TOLERATED = 0.5
"""The typical residual is never put below this share of the difference between neighbouring photos.
Otherwise the rim of a clean manifold, with its one-sided neighbourhoods, would be eaten away."""
_LATTICES: WeakCache[Lattice] = WeakCache()
_MOMENTS: WeakCache[Moments] = WeakCache()


def lattice_of(state: Snapshot, report: Report) -> Lattice:
    """The patch features, computed once for these samples."""
    samples, p = state.samples, state.parameters

    def compute() -> Lattice:
        pictures = samples.pictures
        photos = pictures[list(samples.views.layout.order)]
        stride = min(
            math.ceil(math.sqrt(pictures.size / _LATTICE_VALUES)), min(samples.shape) // 12
        )
        return measure(pictures, fit_basis(photos, p.patch, p.centres, p.seed), stride, report)

    return _LATTICES.get(samples, compute, (p.patch, p.centres, p.seed))


def fit_warp(state: Snapshot, report: Report) -> Warp:
    """Minimize Eq. 6."""
    sums = _moments(state, report)
    return Warp(sums.lattice.basis, sums.best_theta(state.kept))


def _residuals(state: Snapshot, report: Report) -> tuple[Floats, float]:
    """Eq. 9's e = ||(Δ - F Θ E) A||² per pixel, and its median over the kept samples."""
    assert state.warp
    distances, pixels = state.samples.distances(), state.samples.pixels.shape[1]
    total = (state.weights * np.take_along_axis(distances, state.neighbours, axis=1)).sum(axis=1)
    left = np.maximum(total - _moments(state, report).explained(state.warp.theta), 0)
    starts, ends = np.transpose(state.samples.views.layout.links)
    typical = max(np.median(left[state.kept]), _TOLERATED * np.median(distances[starts, ends]))
    return left / pixels, float(typical) / pixels


def _residual_map(state: Snapshot, i: int) -> Floats:
    assert state.warp
    samples, near = state.samples, state.neighbours[i]
    steps = state.embedding[near] - state.embedding[i]
    predicted = steps @ state.warp.tangents(samples.picture(i)).reshape(-1, 2).T
    left = samples.pixels[near] - samples.pixels[i] - predicted
    return np.reshape(state.weights[i] @ left**2, samples.shape)


def _moments(state: Snapshot, report: Report) -> Moments:
    """Θ and the residuals of one iteration need the same sums."""
    lattice = lattice_of(state, report)

    def compute() -> Moments:
        steps = state.embedding[state.neighbours] - state.embedding[:, None]
        return moments(lattice, state.neighbours, state.weights, steps)

    given = lattice, state.embedding.tobytes(), state.neighbours.tobytes()
    return _MOMENTS.get(state.samples, compute, given)


BY_THE_WARP = Judge(_residuals, _residual_map)
