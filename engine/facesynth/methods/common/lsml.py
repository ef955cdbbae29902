"""Locally smooth manifold learning (Dollár, Rabaud and Belongie, 2007).

LSML minimizes Σ ||x_j - x_i - F_i Θ ε_ij||² over Θ and over free steps ε_ij, alternately. It
draws no map of its own, so a step on the map becomes one of its steps by a local regression.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from facesynth.base.arrays import TINY, Floats, Indices, Mask
from facesynth.base.progress import Report, counted, silent
from facesynth.core.faces import Face, Synthesizer
from facesynth.core.snapshot import Snapshot
from facesynth.maths.warp import FeatureGrid, Warp, moments
from facesynth.methods.common.between import photos_around
from facesynth.methods.common.wide_neighbourhood import wide_neighbourhood
from facesynth.methods.paper.fitting import feature_grid_of
from facesynth.methods.paper.synthesis import blend, limited_steps

_ROUNDS = 4
"""Few, since the steps start from those on the map and not at random."""
_STEP_RIDGE = 1e-3
"""Keeps ε bounded where the two tangents are nearly parallel."""
_MAP_RIDGE = 0.1
"""Stronger, since neighbours on a thin map say little about steps across it."""


def ridge_regression(inputs: Floats, outputs: Floats, ridge: float) -> Floats:
    """B, (..., p, q), that minimizes ||outputs - inputs B||², for (..., n, q) and (..., n, p).

    The ridge is relative to the inputs' sum of squares.
    """
    gram = (inputs.mT @ inputs).astype(float)
    energy = np.trace(gram, axis1=-2, axis2=-1)[..., None, None]
    gram += (ridge * energy + TINY) * np.eye(gram.shape[-1])
    return np.linalg.solve(gram, inputs.mT @ outputs)


def alternating_least_squares(
    grid: FeatureGrid, neighbours: Indices, steps: Floats, kept: Mask, report: Report = silent
) -> Floats:
    """Eq. 1's Θ, (f, 2), fitted in alternation with the steps, starting from these (N, k, 2).

    `neighbours` is (N, k), and only the `kept` (N,) samples count.
    """
    even = np.full(neighbours.shape, 1 / neighbours.shape[1])
    differences = grid.pixels[neighbours] - grid.pixels[:, None]
    theta = moments(grid, neighbours, even, steps).best_theta(kept)
    for _ in counted(range(_ROUNDS), "Fitting LSML", report):
        tangents = grid.features @ theta.astype(grid.features.dtype)
        steps = ridge_regression(tangents, differences.mT, _STEP_RIDGE).mT
        theta = moments(grid, neighbours, even, steps).best_theta(kept)
    return theta


def fit_to_all(state: Snapshot, report: Report) -> Warp:
    return _fit(state, state.neighbours, report)


def fit_to_photos(state: Snapshot, report: Report) -> Warp:
    """A photo gets as many neighbours as photos have in pose: two on a line."""
    count = round(2 * len(state.samples.views.layout.links) / len(state.samples))
    return _fit(state, state.neighbours[:, :count], report)


def from_neighbours(state: Snapshot, report: Report) -> Synthesizer:
    """Eq. 2: the mean of the point's neighbours on the map, each warped towards it."""
    change = _changes(state)

    def face(point: Floats, height: int | None) -> Face:
        sources, steps = wide_neighbourhood(state, point)
        moves = zip(sources, limited_steps(state, sources, steps), strict=True)
        correction = np.mean([change(i, state.neighbours[i], step) for i, step in moves], axis=0)
        weights = np.full(len(sources), 1 / len(sources))
        return blend(state.samples, sources, weights, height, correction)

    return face


def from_photos(state: Snapshot, report: Report) -> Synthesizer:
    """The photos that the point lies between, each warped towards it, in their shares."""
    around, change = photos_around(state), _changes(state)

    def face(point: Floats, height: int | None) -> Face:
        photos, shares = around(point)
        on_path = shares @ state.embedding[photos]
        changes = [change(i, photos, on_path - state.embedding[i]) for i in photos]
        return blend(state.samples, photos, shares, height, np.tensordot(shares, changes, 1))

    return face


def _fit(state: Snapshot, neighbours: Indices, report: Report) -> Warp:
    grid = feature_grid_of(state, report)
    steps = state.embedding[neighbours] - state.embedding[:, None]
    return Warp(grid.basis, alternating_least_squares(grid, neighbours, steps, state.kept, report))


def _changes(state: Snapshot) -> Callable[[int, Indices, Floats], Floats]:
    """`change(i, neighbours, step)` is F Θ ε, (height, width), for a step (2,) on the map."""
    samples, places, warp = state.samples, state.embedding, state.warp
    assert warp
    tangents = lru_cache(maxsize=256)(lambda i: warp.tangents(samples.picture(i)).reshape(-1, 2))

    def change(i: int, neighbours: Indices, step: Floats) -> Floats:
        own = ridge_regression(
            tangents(i), (samples.pixels[neighbours] - samples.pixels[i]).T, _STEP_RIDGE
        )
        epsilon = step @ ridge_regression(places[neighbours] - places[i], own.T, _MAP_RIDGE)
        return np.reshape(tangents(i) @ epsilon, samples.shape)

    return change
