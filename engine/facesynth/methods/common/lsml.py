"""Locally smooth manifold learning (Dollár, Rabaud and Belongie, 2007).

LSML minimizes Σ ||x_j - x_i - F_i Θ ε_ij||² over Θ and over free steps ε_ij, by turns. It draws
no map of its own, so a step on the map is converted to one of its steps by a local regression.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from facesynth.base.arrays import Floats, Indices, Mask
from facesynth.base.progress import Report, counted, silent
from facesynth.core.faces import Face, Synthesizer
from facesynth.core.snapshot import Snapshot
from facesynth.maths.warp import Lattice, Warp, moments
from facesynth.methods.common.between import photos_around
from facesynth.methods.common.surroundings import surroundings
from facesynth.methods.paper.fitting import lattice_of
from facesynth.methods.paper.synthesis import blend, within_reach

_ROUNDS = 4
_STEP_RIDGE = 1e-3
_MAP_RIDGE = 0.1


def regress(inputs: Floats, outputs: Floats, ridge: float) -> Floats:
    """B that minimizes ||outputs - inputs B||², with a ridge relative to the inputs' energy."""
    gram = (inputs.mT @ inputs).astype(float)
    energy = np.trace(gram, axis1=-2, axis2=-1)[..., None, None]
    gram += (ridge * energy + 1e-30) * np.eye(gram.shape[-1])
    return np.linalg.solve(gram, inputs.mT @ outputs)


def alternate(
    lattice: Lattice, neighbours: Indices, steps: Floats, kept: Mask, report: Report = silent
) -> Floats:
    """Θ, after fitting it and the steps (N, k, 2) by turns, starting from these steps."""
    even = np.full(neighbours.shape, 1 / neighbours.shape[1])
    differences = lattice.pixels[neighbours] - lattice.pixels[:, None]
    theta = moments(lattice, neighbours, even, steps).best_theta(kept)
    for _ in counted(range(_ROUNDS), "Fitting LSML", report):
        tangents = lattice.features @ theta.astype(lattice.features.dtype)
        steps = regress(tangents, differences.mT, _STEP_RIDGE).mT
        theta = moments(lattice, neighbours, even, steps).best_theta(kept)
    return theta


def fit_to_all(state: Snapshot, report: Report) -> Warp:
    return _fit(state, state.neighbours, report)


def fit_to_photos(state: Snapshot, report: Report) -> Warp:
    """A photo gets as many neighbours as photos have in pose: two along a turn."""
    count = round(2 * len(state.samples.views.layout.links) / len(state.samples))
    return _fit(state, state.neighbours[:, :count], report)


def from_neighbours(state: Snapshot, report: Report) -> Synthesizer:
    """Eq. 2: the mean of the point's neighbours on the map, each warped towards it."""
    change = _changes(state)

    def face(point: Floats, height: int | None) -> Face:
        sources, steps = surroundings(state, point)
        moves = zip(sources, within_reach(state, sources, steps), strict=True)
        correction = np.mean([change(i, state.neighbours[i], step) for i, step in moves], axis=0)
        weights = np.full(len(sources), 1 / len(sources))
        return blend(state.samples, sources, weights, height, correction)

    return face


def from_photos(state: Snapshot, report: Report) -> Synthesizer:
    """The photos that the point lies between, each warped towards it, in their shares."""
    around, change = photos_around(state), _changes(state)

    def face(point: Floats, height: int | None) -> Face:
        photos, shares = around(point)
        foot = shares @ state.embedding[photos]
        changes = [change(i, photos, foot - state.embedding[i]) for i in photos]
        return blend(state.samples, photos, shares, height, np.tensordot(shares, changes, 1))

    return face


def _fit(state: Snapshot, neighbours: Indices, report: Report) -> Warp:
    lattice = lattice_of(state, report)
    steps = state.embedding[neighbours] - state.embedding[:, None]
    return Warp(lattice.basis, alternate(lattice, neighbours, steps, state.kept, report))


def _changes(state: Snapshot) -> Callable[[int, Indices, Floats], Floats]:
    """`change(i, guides, step)` is F Θ ε for a step on the map, judged by i's steps to guides."""
    samples, places, warp = state.samples, state.embedding, state.warp
    assert warp
    tangents = lru_cache(maxsize=256)(lambda i: warp.tangents(samples.picture(i)).reshape(-1, 2))

    def change(i: int, guides: Indices, step: Floats) -> Floats:
        own = regress(tangents(i), (samples.pixels[guides] - samples.pixels[i]).T, _STEP_RIDGE)
        epsilon = step @ regress(places[guides] - places[i], own.T, _MAP_RIDGE)
        return np.reshape(tangents(i) @ epsilon, samples.shape)

    return change
