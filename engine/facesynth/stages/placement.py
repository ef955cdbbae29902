"""Keeping a map steady, and finding places on it for samples that did not shape it."""

import numpy as np

from facesynth.arrays import Floats, Mask
from facesynth.stages.neighbours import barycentric_weights


def aligned(embedding: Floats, reference: Floats, on: Mask) -> Floats:
    """Rotate or reflect a map so that these samples lie as in the reference (Procrustes)."""
    u, _, vt = np.linalg.svd(embedding[on].T @ (reference[on] - reference[on].mean(axis=0)))
    return np.asarray(embedding @ u @ vt)


def upright(embedding: Floats, path: Floats) -> Floats:
    """Reflect a map so that this path on it runs to the right and arches upwards."""
    along = np.linspace(-1, 1, len(path))
    trends = along @ path[:, 0], ((along**2).mean() - along**2) @ path[:, 1]
    return np.asarray(embedding * np.where(np.array(trends) < 0, -1, 1))


def with_estimates(
    embedding: Floats, distances: Floats, placed: Mask, flipped: Mask | None = None
) -> Floats:
    """Put every other sample where its nearest placed samples best rebuild it.

    Flips share one large difference from the photos, mostly of light, and would all be nearest to
    the same few samples. Those marked `flipped` are compared as if it were taken out.
    """
    rest, known = np.flatnonzero(~placed), np.flatnonzero(placed)
    away = distances[rest].take(known, axis=1)
    if flipped is not None and flipped[rest].any():
        # With u the mean flip less the mean of the rest, and c this contrast of them,
        # ||x_i - u - x_j||² = d_ij - (Dc)_j + (Dc)_i - c'Dc / 2.
        contrast = (flipped / flipped.sum() - ~flipped / (~flipped).sum()).astype(distances.dtype)
        lean = distances @ contrast
        flips = flipped[rest]
        away[flips] += lean[rest[flips], None] - lean[known] - contrast @ lean / 2
    count = min(10, len(known))
    best = np.argpartition(away, count - 1, axis=1)[:, :count]
    near = known[best]
    between = distances[near[:, :, None], near[:, None, :]]
    weights = barycentric_weights(between, np.take_along_axis(away, best, axis=1), ridge=1e-2)
    estimated = embedding.copy()
    estimated[rest] = np.einsum("nk,nkd->nd", weights, embedding[near])
    return estimated
