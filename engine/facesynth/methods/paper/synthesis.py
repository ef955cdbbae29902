"""Eqs. 10 and 11: a face as a blend of the samples nearest to a point."""

from functools import lru_cache

import cv2
import numpy as np

from facesynth.base.arrays import TINY, Floats, Indices
from facesynth.base.imaging import as_bytes, cut, resized
from facesynth.base.progress import Report, silent
from facesynth.base.threads import thread_map
from facesynth.core.faces import Face, Ingredient, Synthesizer
from facesynth.core.samples import Samples
from facesynth.core.snapshot import Snapshot
from facesynth.maths.neighbours import gaussian_weights

_TIE_BREAK = 1e-5
"""Midway between two samples, a nudge of this share of the map decides, and not rounding."""


def nearest_on_map(state: Snapshot, point: Floats, count: int) -> tuple[Indices, Floats]:
    """The kept samples (count,) nearest to a point (2,), and their steps ε to it, (count, 2)."""
    kept = np.flatnonzero(state.kept)
    steps = point - state.embedding[kept]
    nudged = steps - _TIE_BREAK * np.ptp(steps, axis=0)
    near = np.argsort((nudged**2).sum(axis=1), kind="stable")[:count]
    return kept[near], steps[near]


def limited_steps(state: Snapshot, sources: Indices, steps: Floats) -> Floats:
    """Limit each step (n, 2) to its source's mean step to a neighbour, for which Θ was fitted."""
    to_neighbours = state.embedding[state.neighbours[sources]] - state.embedding[sources, None]
    reach = np.linalg.norm(to_neighbours, axis=2).mean(axis=1, keepdims=True)
    lengths = np.linalg.norm(steps, axis=1, keepdims=True)
    return np.asarray(steps * np.minimum(1, reach / (lengths + TINY)))


def ingredients(samples: Samples, sources: Indices, weights: Floats) -> tuple[Ingredient, ...]:
    """The sources (n,) of a face with their weights (n,), heaviest first."""
    return tuple(
        Ingredient(int(i), float(weight), samples.recipes[i])
        for i, weight in sorted(zip(sources, weights, strict=True), key=lambda s: -s[1])
    )


def blend(
    samples: Samples,
    sources: Indices,
    weights: Floats,
    height: int | None,
    correction: Floats | None = None,
) -> Face:
    """The sum of samples (n,) in colour by their weights (n,), plus a correction.

    That is grey, with 1 for white, and has the learning size.
    """
    parts = ingredients(samples, sources, weights)
    total = np.zeros((*samples.views.frame(height), 3), np.float32)
    for part in parts:
        cv2.addWeighted(
            total, 1, samples.render(part.recipe, height), part.weight, 0, total, cv2.CV_32F
        )
    if correction is not None:
        focus = cut(total, samples.views.photos.focus)
        focus += cv2.merge(3 * [resized(255 * correction.astype(np.float32), focus.shape)])
    return Face(as_bytes(total), parts, correction=correction)


def warped_blend(state: Snapshot, report: Report) -> Synthesizer:
    """Eqs. 10 and 11: x = Σ b_j (x_j + F_j Θ ε_j), with b_j ∝ exp(-D² ||ε_j||² / 2d²σ²)."""
    samples, warp = state.samples, state.warp
    assert warp
    sigma = samples.sigma * 2 / samples.pixels.shape[1]
    tangents = lru_cache(maxsize=256)(lambda i: warp.tangents(samples.picture(i)))

    def face(point: Floats, height: int | None) -> Face:
        sources, steps = nearest_on_map(state, point, state.parameters.sources)
        weights = gaussian_weights((steps**2).sum(axis=1), sigma)
        steps = limited_steps(state, sources, steps)
        changes = thread_map(
            lambda j: tangents(sources[j]) @ steps[j], range(len(steps)), "", silent
        )
        return blend(samples, sources, weights, height, np.tensordot(weights, changes, 1))

    return face
