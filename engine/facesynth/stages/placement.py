"""Keeping a map steady, and finding places on it for samples that did not shape it."""

import numpy as np

from facesynth.arrays import Floats, Mask
from facesynth.stages.neighbours import barycentric_weights, nearest


def aligned(embedding: Floats, reference: Floats, on: Mask) -> Floats:
    """Rotate or reflect a map so that these samples lie as in the reference (Procrustes)."""
    u, _, vt = np.linalg.svd(embedding[on].T @ (reference[on] - reference[on].mean(axis=0)))
    return np.asarray(embedding @ u @ vt)


def upright(embedding: Floats, path: Floats) -> Floats:
    """Reflect a map so that this path on it runs to the right and arches upwards."""
    along = np.linspace(-1, 1, len(path))
    trends = along @ path[:, 0], ((along**2).mean() - along**2) @ path[:, 1]
    return np.asarray(embedding * np.where(np.array(trends) < 0, -1, 1))


def with_estimates(embedding: Floats, distances: Floats, placed: Mask) -> Floats:
    """Put every other sample where its nearest placed samples best rebuild it."""
    rest = np.flatnonzero(~placed)
    near = nearest(distances, rest, placed, min(10, int(placed.sum())))
    between = distances[near[:, :, None], near[:, None, :]]
    weights = barycentric_weights(between, distances[rest[:, None], near], ridge=1e-2)
    estimated = embedding.copy()
    estimated[rest] = np.einsum("nk,nkd->nd", weights, embedding[near])
    return estimated
