"""Eq. 11, with sources from each side of the point."""

import numpy as np

from facesynth.base.arrays import TINY, Floats, Indices
from facesynth.base.progress import Report
from facesynth.core.faces import Face, Synthesizer
from facesynth.core.snapshot import Snapshot
from facesynth.maths.gradient_features import gradient_features
from facesynth.maths.neighbours import inverse_distance_weights
from facesynth.methods.common.between import photos_around
from facesynth.methods.paper.synthesis import blend
from facesynth.methods.refined.fitting import fitted_theta, smoothed
from facesynth.methods.refined.neighbours import families, flipped

_AXES = 2
"""Each side gives `sources` samples for each axis of the map, so that they surround the point."""
_LEAST_WEIGHT = 1e-3
"""A source with less changes no grey level, and is not rendered."""


def blend_from_each_side(state: Snapshot, report: Report) -> Synthesizer:
    """x = Σ b_j (x_j + F_j Θ ε_j), over the nearest kept samples of each photo around the point.

    A photo's share is divided among its sources in inverse proportion to their distances, so at a
    photo's own place the face is that photo. This is Condition 2 for the new face: its neighbours
    are never all of one family. With that off, they are the nearest samples of any.
    """
    samples, places = state.samples, state.embedding
    theta, around, side = fitted_theta(state, report), photos_around(state), _sides(state)
    starts, ends = np.transpose(samples.views.layout.links)
    reach = np.median(np.linalg.norm(places[ends] - places[starts], axis=1))

    def face(point: Floats, height: int | None) -> Face:
        distances = np.linalg.norm(point - places, axis=1) + TINY
        pools = [(state.kept, 1.0)]
        if state.parameters.condition_2:
            pools = [(state.kept & (side == i), s) for i, s in zip(*around(point), strict=True)]
        weights = inverse_distance_weights(distances, pools, _AXES * state.parameters.sources)
        sources = np.flatnonzero(weights >= _LEAST_WEIGHT)
        weights = weights[sources] / weights[sources].sum()
        # Θ is a first-order fit, so no source is warped further than from one photo to the next.
        steps = (point - places[sources]) * np.minimum(1, reach / distances[sources, None])
        features = gradient_features(np.array([smoothed(x) for x in samples.pictures[sources]]))
        moves = (weights[:, None] * steps @ theta.T).astype(features.dtype)
        correction = (features @ moves[:, None, :, None]).sum(axis=0)[..., 0]
        return blend(samples, sources, weights, height, correction)

    return face


def _sides(state: Snapshot) -> Indices:
    """The photo that each sample stands in for, (N,): its own, or that nearest a flip's family."""
    samples, places, family = state.samples, state.embedding, families(state.samples)
    sides = samples.photo_of.copy()
    for each in np.unique(family[flipped(samples)]):
        steps = places[samples.is_original] - places[family == each].mean(axis=0)
        sides[family == each] = np.linalg.norm(steps, axis=1).argmin()
    return sides
