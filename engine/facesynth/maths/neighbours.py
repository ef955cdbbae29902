"""Distances, nearest neighbours, Eq. 3's weights, and Algorithm 1's test."""

from collections.abc import Iterable
from itertools import combinations

import numpy as np

from facesynth.base.arrays import TINY, Floats, Indices, Mask
from facesynth.base.progress import Report, silent
from facesynth.base.threads import even_slices, thread_map

_BLOCK = 512
"""Rows handled at once, which bounds memory and the wait for a cancel."""
_ASSEMBLY_BLOCK = 64
"""Fewer than `_BLOCK`, since each row has several temporary copies."""
_STRATA_BLOCK = 256
"""Fewer than `_BLOCK`, for the same reason."""
_FROM_EACH = 2
"""Neighbours from any one other family. More would only repeat the same step."""
_BANDWIDTH_DIVISOR = 3
"""Section 4: σ is a third of the largest distance."""
_LEAST_RIDGE = 1e-12
"""Keeps the system solvable when every neighbour is at the target."""
_MEASURING = "Measuring distances"


def squared_distances(points: Floats, report: Report = silent) -> Floats:
    """||x_i - x_j||² between all rows of (N, D), as (N, N)."""
    # Centring keeps single precision from cancelling the small distances away.
    mean = points.mean(axis=0)
    gram = np.empty((len(points), len(points)), points.dtype)
    blocks = even_slices(len(points), _BLOCK)

    def multiply(pair: tuple[slice, slice]) -> None:
        rows, columns = pair
        left = points[rows] - mean
        gram[rows, columns] = left @ (left if rows == columns else points[columns] - mean).T
        gram[columns, rows] = gram[rows, columns].T

    pairs = [*combinations(blocks, 2), *zip(blocks, blocks, strict=True)]
    thread_map(multiply, pairs, _MEASURING, report)
    norms = gram.diagonal().copy()
    for rows in blocks:
        gram[rows] = np.maximum(norms[rows, None] + norms - 2 * gram[rows], 0)
    return gram


def distances_with_mirrors(
    pictures: Floats, source: Indices, mirrored: Mask, report: Report = silent
) -> Floats:
    """`squared_distances` between pictures (n, height, width), each taken as it is or mirrored.

    `source` and `mirrored` are (N,), and the result is (N, N): row i is picture `source[i]`.
    A picture is a symmetric plus an antisymmetric part, and a mirror only negates the second.
    So with every picture taken both ways, a quarter of the work will do.
    """
    distinct, source = np.unique(source, return_inverse=True)
    symmetric = squared_distances(_folded(pictures, distinct, np.add), report)
    rows = _folded(pictures, distinct, np.subtract)
    antisymmetric, norms = squared_distances(rows, report), np.einsum("ij,ij->i", rows, rows)
    del rows

    distances = np.empty((len(source), len(source)), pictures.dtype)
    columns = source + len(distinct) * mirrored

    def assemble(block: slice) -> None:
        own, flips = source[block], mirrored[block, None]
        # ||a + b||² = 2 ||a||² + 2 ||b||² - ||a - b||²
        alike = antisymmetric[own]
        opposed = np.maximum(2 * (norms[own, None] + norms) - alike, 0)
        sides = np.where(flips, opposed, alike), np.where(flips, alike, opposed)
        distances[block] = np.hstack([(side + symmetric[own]) / 2 for side in sides]).take(
            columns, 1
        )

    thread_map(assemble, even_slices(len(source), _ASSEMBLY_BLOCK), _MEASURING, report)
    return distances


def _folded(pictures: Floats, which: Indices, join: np.ufunc) -> Floats:
    """The left half of each of these pictures, joined to its mirrored right half, as rows."""
    half, odd = divmod(pictures.shape[2], 2)
    part = pictures[which, :, : half + odd]
    join(part, pictures[..., ::-1][which, :, : half + odd], out=part)
    part[..., half:] /= np.sqrt(2)  # A middle column was joined to itself.
    return part.reshape(len(part), -1)


def nearest(
    distances: Floats, rows: Indices, among: Mask, k: int, report: Report = silent
) -> Indices:
    """For each of the rows (n,), its k nearest other samples, nearest first: (n, k).

    `distances` is (N, N), and `among` (N,) marks the samples that may be neighbours.
    """
    found = np.empty((len(rows), k), np.int32)
    barred = np.where(among, 0, np.inf).astype(distances.dtype)

    def find(some: slice) -> None:
        block = distances[rows[some]] + barred
        block[np.arange(len(block)), rows[some]] = np.inf
        best = np.argpartition(block, k - 1, axis=1)[:, :k]
        order = np.argsort(np.take_along_axis(block, best, axis=1), axis=1, kind="stable")
        found[some] = np.take_along_axis(best, order, axis=1)

    thread_map(find, even_slices(len(rows), _BLOCK), "Finding neighbours", report)
    return found


def nearest_by_strata(
    distances: Floats,
    rows: Indices,
    among: Mask,
    k: int,
    family: Indices,
    is_flip: Mask,
    report: Report = silent,
) -> Indices:
    """`nearest`, but so that Condition 2 holds. `family` and `is_flip` are (N,).

    Half are the nearest of the sample's own family, which show what the transformations do.
    A quarter come from other unflipped families, so that no flip is tied to flips alone. The rest
    come from any other family.
    """
    members = [np.flatnonzero(family == each) for each in np.unique(family)]
    linking, found = max(k // 4, 1), np.empty((len(rows), k), np.int32)
    farthest = float(distances.max()) + 1

    def choose(some: slice) -> None:
        away = np.where(among, distances[rows[some]], np.inf)
        away[np.arange(len(away)), rows[some]] = np.inf
        rank = np.empty(away.shape, int)
        for each in members:
            rank[:, each] = away[:, each].argsort(axis=1).argsort(axis=1)
        own = family[rows[some], None] == family
        other = ~own & (rank < _FROM_EACH)
        links = np.where(other & ~is_flip, away, np.inf)
        last_link = np.partition(links, linking - 1, axis=1)[:, linking - 1, None]
        first = (own & (rank < k // 2)) | (np.isfinite(links) & (links <= last_link))
        stratum = np.where(first, 0, np.where(other, 1, 2))
        best = np.argpartition(away + stratum * farthest, k - 1, axis=1)[:, :k]
        order = np.take_along_axis(away, best, axis=1).argsort(axis=1, kind="stable")
        found[some] = np.take_along_axis(best, order, axis=1)

    thread_map(choose, even_slices(len(rows), _STRATA_BLOCK), "Finding neighbours", report)
    return found


def bandwidth(distances: Floats) -> float:
    """Section 4's σ, from squared distances (N, N), in the units of their square roots."""
    return float(np.sqrt(distances.max())) / _BANDWIDTH_DIVISOR


def gaussian_weights(squared: Floats, sigma: float) -> Floats:
    """exp(-d² / 2σ²), scaled to sum to 1 along the last axis: Eqs. 3 and 10.

    `squared` holds d², (..., k), and the result has its shape.
    The smallest distance is taken out first, so that the weights cannot all underflow.
    """
    excess = squared.astype(float) - squared.min(axis=-1, keepdims=True)
    weights = np.exp(-excess / (2 * sigma**2 or 1))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def neighbours_all_in_own_group(groups: Indices, neighbours: Indices) -> Mask:
    """Algorithm 1: the samples whose neighbours all belong to their own group.

    `groups` (N,) numbers each sample's group, `neighbours` is (N, k), and the result is (N,).
    A sample with a negative number is in no group, and is never marked.
    """
    return np.asarray((groups >= 0) & (groups[neighbours] == groups[:, None]).all(axis=1))


def local_grams(distances: Floats, groups: Indices) -> Floats:
    """For each group of samples (n, k), their inner products about their mean, (n, k, k).

    This is classical scaling's double centring, -J D J / 2, of squared distances D, (N, N).
    """
    local = distances[groups[:, :, None], groups[:, None, :]].astype(float)
    local -= local.mean(axis=1, keepdims=True)
    local -= local.mean(axis=2, keepdims=True)
    return np.asarray(-0.5 * local)


def barycentric_weights(between: Floats, to_target: Floats, ridge: float) -> Floats:
    """Weights that sum to 1 and best rebuild a target from its k neighbours (as in LLE).

    Takes squared distances among the neighbours (..., k, k) and to the target (..., k),
    and gives (..., k). The ridge is relative to the Gram matrix's trace (Roweis and Saul, 2000).
    """
    gram = (to_target[..., :, None] + to_target[..., None, :] - between).astype(float) / 2
    trace = np.trace(gram, axis1=-2, axis2=-1)[..., None, None]
    gram += (ridge * trace + _LEAST_RIDGE) * np.eye(gram.shape[-1])
    weights = np.linalg.solve(gram, np.ones((*gram.shape[:-1], 1)))[..., 0]
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def inverse_distance_weights(
    distances: Floats, pools: Iterable[tuple[Mask, float]], count: int
) -> Floats:
    """Weights (N,) for samples at these distances (N,) from a point (Shepard, 1968).

    Each pool (N,) has a share, which its `count` nearest divide in inverse proportion to distance.
    """
    weights = np.zeros(len(distances))
    for pool, share in pools:
        members = np.flatnonzero(pool)
        near = members[distances[members].argsort(kind="stable")[:count]]
        nearness = 1 / (distances[near] + TINY)
        weights[near] += share * nearness / nearness.sum()
    return weights
