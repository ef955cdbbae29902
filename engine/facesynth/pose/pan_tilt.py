"""Pan and tilt for photos that vary in both."""

from functools import partial

import numpy as np

from facesynth.base.arrays import Floats, Indices, Mask
from facesynth.base.processes import process_map
from facesynth.base.progress import Report, silent
from facesynth.base.threads import thread_map
from facesynth.flow.pair import View, rough_moves
from facesynth.pose.graph import ViewGraph

_DOING = "Measuring pan and tilt"
_NEAR = 6
"""Steps are believed only between photos this near in rank."""
_STEP_WEIGHT = 0.7
"""Of the steps' directions, beside the distances."""
_STEP_LENGTH = 1.5
"""A clear step is drawn this many times as long as its link, and a faint one shorter."""
_MOTION_POWER = 3
"""The subject's pose shows where most moves: a pixel counts by its usual motion to this power."""
_MANY = 128
"""Links that are worth starting processes for."""
_ROUNDS = 30
"""SMACOF has all but stopped moving by then."""
_STEADY_DRIFT = 0.8
"""The correlation with a direction of the map above which capture order measures that direction."""


def geodesics(graph: ViewGraph) -> Floats:
    """Distances through chains of good links, (n, n).

    A link is as long as the product of its two faults, so many short hops beat one long one.
    """
    from scipy.sparse.csgraph import floyd_warshall

    return np.asarray(floyd_warshall(np.ma.masked_array(_lengths(graph), mask=False)))


def pan_and_tilt(graph: ViewGraph, report: Report = silent) -> Floats:
    """Each photo's pose, (n, 2), on a scale of its own.

    Steps are thrown off whenever the sitter shifts in the chair, so they say only which way is
    which. The places keep the `geodesics` (SMACOF; de Leeuw, 1977).
    """
    near: Mask = _lengths(graph).argsort(axis=1).argsort(axis=1) <= _NEAR
    near = (near | near.T) & graph.tried
    distances, steps = geodesics(graph), _searched_steps(graph, near, report)
    weights = (distances + 0.01 * np.median(distances[near])) ** -2
    np.fill_diagonal(weights, 0)
    step_weights = _STEP_WEIGHT * np.where(near, weights, 0)
    sizes = np.linalg.norm(steps, axis=2)
    scale = _STEP_LENGTH * distances / (sizes + np.median(sizes[near]) / 2 + 1e-9)
    # With the places as complex numbers, each round is two products.
    divergence = (step_weights * scale * (steps @ (1, 1j))).sum(axis=0)

    places = np.linalg.pinv(_laplacian(step_weights), hermitian=True) @ divergence
    solver = np.linalg.pinv(_laplacian(weights + step_weights), hermitian=True)
    for _ in range(_ROUNDS):
        drawn = np.abs(places - places[:, None]) + 1e-9
        places = solver @ (_laplacian(weights * distances / drawn) @ places + divergence)
    return np.column_stack([places.real, places.imag])


def with_capture_order(poses: Floats, capture_order: Indices) -> Floats:
    """If the photos were taken row after row, their order is a second measure of the row.

    The poses, (n, 2), are then moved halfway to where the order puts them.
    """
    rank = np.argsort(capture_order) - (len(poses) - 1) / 2
    poses = poses - poses.mean(axis=0)
    drift = np.linalg.lstsq(poses, rank)[0]
    if np.linalg.norm(poses @ drift) < _STEADY_DRIFT * np.linalg.norm(rank):
        return np.asarray(poses)
    return np.asarray(poses + np.outer(rank - poses @ drift, drift / (drift @ drift)) / 2)


def _searched_steps(graph: ViewGraph, near: Mask, report: Report) -> Floats:
    """`graph.steps` between near photos, (n, n, 2), by searching for the motion.

    The graph's quick flow follows a head's outline, and loses the face across a wide gap.
    """
    # The way round shows in an estimate, so it is set by the pixels and not by the numbering.
    rank = graph.appearance.sum(axis=1)
    pairs = [sorted(pair, key=rank.__getitem__) for pair in np.argwhere(np.triu(near, 1)).tolist()]
    views = thread_map(View.of, list(graph.thumbnails), _DOING, report)
    calls = [partial(rough_moves, views[i], views[j]) for i, j in pairs]
    moves = np.array(process_map(calls, _DOING, report, many=_MANY))
    weights = np.linalg.norm(moves, axis=-1).mean(axis=0) ** _MOTION_POWER + 1e-12
    steps = np.zeros_like(graph.steps)
    means = np.einsum("yx,lyxd->ld", weights / weights.sum(), moves)
    steps[tuple(np.transpose(pairs))] = means * (1, -1)
    return steps - steps.transpose(1, 0, 2)


def _lengths(graph: ViewGraph) -> Floats:
    # A link that was not tried is taken to be as inconsistent as it is unexplained, and then some.
    inconsistency = np.where(graph.tried, graph.inconsistency, 2 * graph.unexplained)
    return np.asarray(graph.unexplained * inconsistency + 1e-6)


def _laplacian(weights: Floats) -> Floats:
    return np.asarray(np.diag(weights.sum(axis=1)) - weights)
