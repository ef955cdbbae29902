"""Pan and tilt for photos that vary in both."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from facesynth.base.arrays import Floats, Image, Mask
from facesynth.base.imaging import blurred, lab, shape_with, thumbnail
from facesynth.base.processes import process_map
from facesynth.base.progress import Report, counted
from facesynth.flow.fields import pixel_grid, warped
from facesynth.flow.salience import face_weights
from facesynth.flow.search import describe, search
from facesynth.pose.comparison import Comparison

_DOING = "Measuring pan and tilt"
_PIXELS = 1600
_NEAR = 6
"""Steps are believed only between photos this near in rank."""
_STEP_WEIGHT = 0.7
_ROUNDS = 60


def geodesics(comparison: Comparison) -> Floats:
    """Distances through chains of like photos. Squaring makes many short hops beat one long one."""
    from scipy.sparse.csgraph import floyd_warshall

    # A dense table would have its smallest entries taken for missing links.
    return floyd_warshall(np.ma.masked_array(comparison.unexplained**2 + 1e-6, mask=False))


def sheet_places(
    images: Sequence[Image], comparison: Comparison, distances: Floats, report: Report
) -> Floats:
    """Each photo's pan and tilt, (n, 2), as the mean of two estimates that fail differently.

    Steps are thrown off whenever the sitter shifts in the chair. Distances shrink any direction
    in which the motion is easy to follow.
    """
    near = comparison.unexplained.argsort(axis=1).argsort(axis=1) <= _NEAR
    near = (near | near.T) & comparison.measured
    steps = _searched_steps(images, near, report)
    by_steps = _integrated(steps, np.where(near, (comparison.unexplained + 0.2) ** -2, 0))
    by_distances = _stress_minimum(distances, steps, near)
    return np.asarray(by_distances / by_distances.std() + 0.6 * by_steps / (by_steps.std() + 1e-9))


def _searched_steps(images: Sequence[Image], near: Mask, report: Report) -> Floats:
    """How the face moves between near photos. Optical flow would mostly follow the outline."""
    shape = shape_with(_PIXELS, images[0].shape)
    small = [thumbnail(image, shape) for image in counted(images, _DOING, report)]
    described = [describe(image, 1.2) for image in small]
    faces = [face_weights(lab(image)) for image in small]
    pairs = np.argwhere(np.triu(near, 1))
    calls = [partial(_step, described[i], described[j], faces[i] + faces[j]) for i, j in pairs]
    steps = np.zeros((*near.shape, 2))
    steps[tuple(pairs.T)] = process_map(calls, _DOING, report, many=256)
    # Where the face's colour lies is a rougher guide, but it seldom points the wrong way.
    centres = np.tensordot(np.array(faces), pixel_grid(*faces[0].shape)) * (1, -1)
    return np.asarray(steps - steps.transpose(1, 0, 2) + 0.6 * (centres - centres[:, None]))


def _step(first: Floats, second: Floats, face: Floats) -> Floats:
    right = _mean_move(first, second, face)
    down = _mean_move(*(np.ascontiguousarray(x.swapaxes(0, 1)) for x in (first, second, face)))
    # Each search sees one axis, and is believed as far as it explains the difference.
    trust = (min(right[1], down[1]) / np.array([right[1], down[1]])) ** 4
    return np.asarray(trust * (right[0], -down[0]))


def _mean_move(first: Floats, second: Floats, face: Floats) -> tuple[float, float]:
    """The face's mean move to the right, and the mismatch that it leaves."""
    moves = np.zeros((*face.shape, 2), np.float32)
    moves[..., 0] = blurred(search(first, second, moves, range(-8, 9), 0.2), 0.8)
    left = np.abs(warped(first, -moves) - warped(second, moves))[..., 2]
    return float((face * moves[..., 0]).sum()), float((face * left).sum()) + 1e-6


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
