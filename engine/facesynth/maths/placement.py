"""Keeping a map steady, and finding places on it for samples that did not shape it."""

import numpy as np

from facesynth.base.arrays import Floats, Indices, Mask
from facesynth.base.progress import silent
from facesynth.base.threads import even_slices, thread_map
from facesynth.maths.neighbours import barycentric_weights

_DISTANCES_AT_ONCE = 400_000
"""Bounds the memory of each thread."""
_ANCHORS = 10
"""Placed samples that rebuild each other one: enough to surround it, and still local."""
_RIDGE = 1e-2
"""Neighbouring samples are nearly collinear, and without it their weights would fling one far."""


def procrustes_aligned(embedding: Floats, reference: Floats, on: Mask) -> Floats:
    """Rotate or reflect a map (N, 2) so that the samples `on` (N,) lie as in the reference map.

    This is the orthogonal Procrustes problem.
    """
    u, _, vt = np.linalg.svd(embedding[on].T @ (reference[on] - reference[on].mean(axis=0)))
    return np.asarray(embedding @ u @ vt)


def standard_orientation(embedding: Floats, path: Floats) -> Floats:
    """Reflect a map (N, 2) so that a path on it, (n, 2), runs to the right and arches upwards."""
    along = np.linspace(-1, 1, len(path))
    trends = along @ path[:, 0], ((along**2).mean() - along**2) @ path[:, 1]
    return np.asarray(embedding * np.where(np.array(trends) < 0, -1, 1))


def extend_out_of_sample(
    embedding: Floats, distances: Floats, placed: Mask, flipped: Mask | None = None
) -> Floats:
    """The map (N, 2), with every sample that is not `placed` put by LLE's out-of-sample rule.

    It takes the weights with which its nearest placed samples best rebuild it as an image.
    `distances` are squared, (N, N), and the masks are (N,).

    Flips share one large difference from the photos, mostly of light, and would all be nearest to
    the same few samples. Those marked `flipped` are compared as if it were taken out.
    """
    rest, known = np.flatnonzero(~placed), np.flatnonzero(placed)
    flips = np.zeros(len(placed), bool) if flipped is None else flipped & ~placed
    projections, offset = np.zeros(len(placed), distances.dtype), 0.0
    if flipped is not None and flips.any():
        # With u the mean flip less the mean of the rest, and c this contrast of them,
        # ||x_i - u - x_j||² = d_ij - (Dc)_j + (Dc)_i - c'Dc / 2.
        contrast = (flipped / flipped.sum() - ~flipped / (~flipped).sum()).astype(distances.dtype)
        projections = distances @ contrast
        offset = contrast @ projections / 2
    count, estimated = min(_ANCHORS, len(known)), embedding.copy()

    def estimate(rows: Indices) -> None:
        away = distances[rows].take(known, axis=1)
        away += flips[rows, None] * (projections[rows, None] - offset - projections[known])
        best = np.argpartition(away, count - 1, axis=1)[:, :count]
        near = known[best]
        between = distances[near[:, :, None], near[:, None, :]]
        weights = barycentric_weights(between, np.take_along_axis(away, best, axis=1), _RIDGE)
        estimated[rows] = np.einsum("nk,nkd->nd", weights, embedding[near])

    pieces = [rest[run] for run in even_slices(len(rest), _DISTANCES_AT_ONCE // len(known))]
    thread_map(estimate, pieces, "Placing samples", silent)
    return estimated
