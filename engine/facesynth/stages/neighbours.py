"""Distances, nearest neighbours, Eq. 3's weights, and Algorithm 1's test."""

import numpy as np

from facesynth.arrays import Floats, Indices, Mask
from facesynth.progress import Report, counted, silent

_BLOCK = 512
"""Rows handled at once, which bounds memory and the wait for a cancel."""


def squared_distances(points: Floats, report: Report = silent) -> Floats:
    """||x_i - x_j||² between all rows of (N, D), as (N, N)."""
    # Centring keeps single precision from cancelling the small distances away.
    mean = points.mean(axis=0)
    gram = np.empty((len(points), len(points)), points.dtype)
    blocks = [slice(i, i + _BLOCK) for i in range(0, len(points), _BLOCK)]
    for n, rows in enumerate(blocks):
        left = points[rows] - mean
        gram[rows, rows] = left @ left.T
        for columns in blocks[:n]:
            report("Measuring distances", (n / len(blocks)) ** 2)
            gram[rows, columns] = left @ (points[columns] - mean).T
            gram[columns, rows] = gram[rows, columns].T
    norms = gram.diagonal().copy()
    for rows in blocks:
        gram[rows] = np.maximum(norms[rows, None] + norms - 2 * gram[rows], 0)
    return gram


def nearest(
    distances: Floats, rows: Indices, among: Mask, k: int, report: Report = silent
) -> Indices:
    """For each of the rows, the k nearest other samples among those allowed, nearest first."""
    found = np.empty((len(rows), k), np.int32)
    barred = np.where(among, 0, np.inf).astype(distances.dtype)
    for start in counted(range(0, len(rows), _BLOCK), "Finding neighbours", report):
        own = rows[start : start + _BLOCK]
        block = distances[own] + barred
        block[np.arange(len(own)), own] = np.inf
        best = np.argpartition(block, k - 1, axis=1)[:, :k]
        order = np.argsort(np.take_along_axis(block, best, axis=1), axis=1, kind="stable")
        found[start : start + _BLOCK] = np.take_along_axis(best, order, axis=1)
    return found


def bandwidth(distances: Floats) -> float:
    """Section 4's σ: a third of the largest distance."""
    return float(np.sqrt(distances.max())) / 3


def gaussian_weights(squared: Floats, sigma: float) -> Floats:
    """exp(-d² / 2σ²), scaled to sum to 1 along the last axis: Eqs. 3 and 10.

    The smallest distance is taken out first, so that the weights cannot all underflow.
    """
    excess = squared.astype(float) - squared.min(axis=-1, keepdims=True)
    weights = np.exp(-excess / (2 * sigma**2 or 1))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def shut_in(groups: Indices, neighbours: Indices) -> Mask:
    """Algorithm 1: the samples whose neighbours all belong to their own group.

    A negative group is none, and its members are never shut in.
    """
    return np.asarray((groups >= 0) & (groups[neighbours] == groups[:, None]).all(axis=1))


def local_grams(distances: Floats, groups: Indices) -> Floats:
    """For each group of samples (n, k), their inner products about their mean, (n, k, k)."""
    local = distances[groups[:, :, None], groups[:, None, :]].astype(float)
    local -= local.mean(axis=1, keepdims=True)
    local -= local.mean(axis=2, keepdims=True)
    return np.asarray(-0.5 * local)


def barycentric_weights(between: Floats, to_target: Floats, ridge: float) -> Floats:
    """Weights that sum to 1 and best rebuild a target from its k neighbours (as in LLE).

    Takes squared distances among the neighbours (..., k, k) and to the target (..., k).
    """
    gram = (to_target[..., :, None] + to_target[..., None, :] - between).astype(float) / 2
    trace = np.trace(gram, axis1=-2, axis2=-1)[..., None, None]
    gram += (ridge * trace + 1e-12) * np.eye(gram.shape[-1])
    weights = np.linalg.solve(gram, np.ones((*gram.shape[:-1], 1)))[..., 0]
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))
