"""Steps 2 and 3 of Algorithm 2: Θ, and each sample's residual under it."""

import math

import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.caching import WeakCache
from facesynth.base.progress import Report
from facesynth.core.method import Judge
from facesynth.core.snapshot import Snapshot
from facesynth.maths.features import fit_basis
from facesynth.maths.warp import FeatureGrid, Moments, Warp, feature_grid, moments

WARP_PARAMETERS = frozenset({"neighbours", "patch", "centres", "seed"})

_GRID_VALUES = 250_000
"""About this many pixels, over all samples, are used to fit Θ."""
_LEAST_GRID_SIDE = 12
"""However many samples there are, each keeps this many rows and columns."""
_LEAST_REFERENCE = 0.5
"""The reference residual is at least this share of the difference between neighbouring photos.
Otherwise the rim of a clean manifold, with its one-sided neighbourhoods, would be eaten away."""
_GRIDS: WeakCache[FeatureGrid] = WeakCache()
_MOMENTS: WeakCache[Moments] = WeakCache()


def feature_grid_of(state: Snapshot, report: Report) -> FeatureGrid:
    """The patch features, computed once for these samples."""
    samples, p = state.samples, state.parameters

    def compute() -> FeatureGrid:
        pictures = samples.pictures
        photos = pictures[list(samples.views.layout.order)]
        stride = min(
            math.ceil(math.sqrt(pictures.size / _GRID_VALUES)),
            min(samples.shape) // _LEAST_GRID_SIDE,
        )
        return feature_grid(pictures, fit_basis(photos, p.patch, p.centres, p.seed), stride, report)

    return _GRIDS.get(samples, compute, (p.patch, p.centres, p.seed))


def fit_warp(state: Snapshot, report: Report) -> Warp:
    """Minimize Eq. 6."""
    sums = _moments(state, report)
    return Warp(sums.grid.basis, sums.best_theta(state.kept))


def _residuals(state: Snapshot, report: Report) -> tuple[Floats, float]:
    """Eq. 9's e = ||(Δ - F Θ E) A||² per pixel, (N,), and its median over the kept samples."""
    assert state.warp
    distances, pixels = state.samples.distances(), state.samples.pixels.shape[1]
    total = (state.weights * np.take_along_axis(distances, state.neighbours, axis=1)).sum(axis=1)
    unexplained = np.maximum(total - _moments(state, report).explained(state.warp.theta), 0)
    starts, ends = np.transpose(state.samples.views.layout.links)
    typical = max(
        np.median(unexplained[state.kept]), _LEAST_REFERENCE * np.median(distances[starts, ends])
    )
    return unexplained / pixels, float(typical) / pixels


def _residual_map(state: Snapshot, i: int) -> Floats:
    assert state.warp
    samples, near = state.samples, state.neighbours[i]
    steps = state.embedding[near] - state.embedding[i]
    predicted = steps @ state.warp.tangents(samples.picture(i)).reshape(-1, 2).T
    unexplained = samples.pixels[near] - samples.pixels[i] - predicted
    return np.reshape(state.weights[i] @ unexplained**2, samples.shape)


def _moments(state: Snapshot, report: Report) -> Moments:
    """Θ and the residuals of one iteration need the same sums."""
    grid = feature_grid_of(state, report)

    def compute() -> Moments:
        steps = state.embedding[state.neighbours] - state.embedding[:, None]
        return moments(grid, state.neighbours, state.weights, steps)

    given = grid, state.embedding.tobytes(), state.neighbours.tobytes()
    return _MOMENTS.get(state.samples, compute, given)


WARP_JUDGE = Judge(_residuals, _residual_map)
