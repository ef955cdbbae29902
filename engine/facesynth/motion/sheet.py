"""Pan and tilt for photos that vary in both."""

import numpy as np

from facesynth.arrays import Floats, Mask
from facesynth.motion.likeness import Likeness

_NEAR = 6
"""Steps are believed only between photos this near in rank."""
_STEP_WEIGHT = 0.7
_ROUNDS = 60


def geodesics(likeness: Likeness) -> Floats:
    """Distances through chains of like photos. Squaring makes many short hops beat one long one."""
    distances = likeness.unexplained**2 + 1e-6
    for via in range(len(distances)):
        np.minimum(distances, distances[:, via, None] + distances[via], out=distances)
    return distances


def sheet_places(likeness: Likeness, distances: Floats) -> Floats:
    """Each photo's pan and tilt, (n, 2), as the mean of two estimates that fail differently.

    Steps are thrown off whenever the sitter shifts in the chair. Distances shrink any direction
    in which the motion is easy to follow.
    """
    near = likeness.unexplained.argsort(axis=1).argsort(axis=1) <= _NEAR
    near = (near | near.T) & likeness.measured
    by_steps = _integrated(likeness.steps, np.where(near, (likeness.unexplained + 0.2) ** -2, 0))
    by_distances = _stress_minimum(distances, likeness.steps, near)
    return np.asarray(by_distances / by_distances.std() + 0.6 * by_steps / (by_steps.std() + 1e-9))


def _integrated(steps: Floats, weights: Floats) -> Floats:
    """The places whose differences best match the steps."""
    pull = np.einsum("ij,ijk->jk", weights, steps)
    return np.asarray(np.linalg.pinv(_laplacian(weights), hermitian=True) @ pull)


def _stress_minimum(distances: Floats, steps: Floats, near: Mask) -> Floats:
    """Places that keep the distances (SMACOF), with the steps saying only which way is which."""
    weights = (distances + 0.01 * np.median(distances[near])) ** -2
    np.fill_diagonal(weights, 0)
    step_weights = _STEP_WEIGHT * np.where(near, weights, 0)
    sizes = np.linalg.norm(steps, axis=2)
    steps = steps * (1.5 * distances / (sizes + 0.5 * np.median(sizes[near]) + 1e-9))[..., None]

    places = _integrated(steps, step_weights)
    pull = np.einsum("ij,ijk->jk", step_weights, steps)
    solver = np.linalg.pinv(_laplacian(weights + step_weights), hermitian=True)
    for _ in range(_ROUNDS):
        drawn = np.linalg.norm(places - places[:, None], axis=2) + 1e-9
        places = solver @ (_laplacian(weights * distances / drawn) @ places + pull)
    return places


def _laplacian(weights: Floats) -> Floats:
    return np.asarray(np.diag(weights.sum(axis=1)) - weights)
