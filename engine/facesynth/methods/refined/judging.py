"""Condition 1: how far a sample is from what the photos say belongs at its place on the map."""

import numpy as np

from facesynth.base.arrays import Floats, Indices
from facesynth.base.imaging import resized
from facesynth.base.progress import Report
from facesynth.core.method import Judge
from facesynth.core.snapshot import Snapshot
from facesynth.methods.common.between import photos_around
from facesynth.methods.refined.fitting import coarse, compared, fitted_theta
from facesynth.methods.refined.neighbours import flipped


def _residuals(state: Snapshot, report: Report) -> tuple[Floats, float]:
    """Each sample's residual to the photos around its place, moved there, in their shares: (N,).

    The reference is what a photo has when it is shifted halfway to the next. So twice that marks
    a sample that is shifted past the next photo, or a flip that is as unlike the photos.
    """
    samples, places = state.samples, state.embedding
    theta = fitted_theta(state, report)
    judged, photos, shares = _photos_around(state, np.arange(len(samples)))
    pairs = compared(samples, judged, _moved_to(state, photos, places[judged]), report)
    residuals = np.bincount(judged, shares * pairs.residuals(places, theta), len(samples))

    starts, ends = np.transpose(samples.views.layout.links)
    midway = (places[starts] + places[ends]) / 2
    met = compared(samples, _moved_to(state, starts, midway), _moved_to(state, ends, midway))
    return residuals.astype(float), float(np.median(met.residuals(places, theta))) / 2


def _residual_map(state: Snapshot, sample: int) -> Floats:
    seen, places = coarse(state.samples), state.embedding
    judged, photos, shares = _photos_around(state, np.array([sample]))
    others = _moved_to(state, photos, places[judged])
    moves = (places[others] - places[sample]) @ fitted_theta(state).T
    unexplained = seen.pixels[others] - seen.pixels[sample] - moves @ seen.features[sample].T
    heat: Floats = np.reshape(shares @ unexplained**2, seen.shape)
    return resized(heat, state.samples.shape)


def _photos_around(state: Snapshot, rows: Indices) -> tuple[Indices, Indices, Floats]:
    """For each of these samples and each photo that it lies between: the two, and the share."""
    photos, shares = zip(*map(photos_around(state), state.embedding[rows]), strict=True)
    return np.repeat(rows, list(map(len, photos))), np.concatenate(photos), np.concatenate(shares)


def _moved_to(state: Snapshot, photos: Indices, points: Floats) -> Indices:
    """For each photo (n,), its own shift and rotation that lies nearest to a point (n, 2)."""
    samples, found = state.samples, np.empty(len(photos), int)
    unflipped = ~flipped(samples)
    for photo in np.unique(photos):
        family = np.flatnonzero(unflipped & (samples.photo_of == photo))
        steps = points[photos == photo, None] - state.embedding[family]
        found[photos == photo] = family[(steps**2).sum(axis=2).argmin(axis=1)]
    return found


BY_PHOTOS_AROUND = Judge(_residuals, _residual_map)
