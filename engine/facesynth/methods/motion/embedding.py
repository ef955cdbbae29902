"""The map of the motion method: photos and turns on a path, nods across it, the rest by pixels."""

from collections import defaultdict

import numpy as np

from facesynth.base.arrays import Floats, Indices
from facesynth.base.progress import Report
from facesynth.base.threads import even_slices
from facesynth.core.snapshot import Snapshot
from facesynth.core.transformations.nod import Nod
from facesynth.core.transformations.turn import Turn
from facesynth.flow.morph import Link
from facesynth.methods.motion.matching import matches_of
from facesynth.methods.motion.nods import distance_per_degree

_SHIFT_SCALE = 0.3
"""Pose takes both axes. A shift is drawn as a turn this much smaller, to stay beside its photo."""
_ANCHORS = 4
"""A sample lies among this many that match it best."""
_BLOCK = 512
"""Samples that are ranked at once, which bounds memory."""


def embed_along_path(state: Snapshot, report: Report) -> Floats:
    """Distances on the map are distances between images, in grey levels per pixel."""
    samples, layout = state.samples, state.samples.views.layout
    chains = _chains(state)
    steps = [samples.apart(chain[:-1], chain[1:]) for chain in chains]
    places = layout.lay_out(np.array([s.sum() for s in steps], float))

    embedding = np.full((len(samples), 2), np.nan)
    for chain, step in zip(chains, steps, strict=True):
        start, end = places[chain[0]], places[chain[-1]]
        embedding[chain[1:-1]] = start + np.outer(np.cumsum(step)[:-1] / step.sum(), end - start)
    embedding[: len(places)] = places
    for row in np.flatnonzero(samples.is_outlier).tolist():
        place = samples.views.verdicts[samples.recipes[row].photo].place
        assert place
        start, end = (places[samples.views.index[name]] for name in place[:2])
        embedding[row] = start + place[2] * (end - start)
    if samples.head:
        rows = np.flatnonzero(samples.kinds == Nod.kind)
        starts, nods = places[samples.photo_of[rows]], [[samples.recipes[i].nod] for i in rows]
        per_degree = distance_per_degree(samples.views, samples.head, places)
        embedding[rows] = starts + layout.across(starts) * nods * per_degree

    rest = np.isnan(embedding[:, 0])
    if not rest.any():
        return embedding
    projections, offsets = _matched_places(state, embedding, np.flatnonzero(rest), report)
    photos = samples.pictures[: len(places)]
    per_pixel = 255 * np.diff(photos, axis=2).std() / 2
    along = layout.across(projections) @ [[0, -1], [1, 0]]
    embedding[rest] = projections + along * offsets[:, None] * per_pixel * _SHIFT_SCALE
    if not layout.is_closed:  # No face has a pan beyond the photos', so no sample is drawn there.
        embedding[rest, 0] = embedding[rest, 0].clip(places[:, 0].min(), places[:, 0].max())
    return embedding


def _chains(state: Snapshot) -> list[Indices]:
    """For each link, its photos with the kept turns between them, nearest to the first first."""
    samples = state.samples
    turns: dict[Link, list[int]] = defaultdict(list)
    for i in np.flatnonzero(state.kept & (samples.kinds == Turn.kind)).tolist():
        a, b = (samples.views.index[name] for name in samples.recipes[i].photos)
        turns[a, b].append(i)
    chains = []
    for a, b in samples.views.layout.links:
        between = np.array(turns[a, b], int)
        along = samples.pixels[between] @ (samples.pixels[b] - samples.pixels[a])
        chains.append(np.array([a, *between[along.argsort()], b]))
    return chains


def _matched_places(
    state: Snapshot, embedding: Floats, rows: Indices, report: Report
) -> tuple[Floats, Floats]:
    """The pose among the kept anchors that each of these samples shows, and its shift from it."""
    matches = matches_of(state.samples, report)
    usable = np.flatnonzero(state.kept[matches.anchors])
    best = np.empty((len(rows), min(_ANCHORS, len(usable))), int)
    for some in even_slices(len(rows), _BLOCK):
        ranked = np.argpartition(matches.costs[rows[some]][:, usable], best.shape[1] - 1, axis=1)
        best[some] = usable[ranked[:, : best.shape[1]]]
    weights = (matches.costs[rows[:, None], best].astype(float) + 1e-9) ** -4
    weights /= weights.sum(axis=1, keepdims=True)
    projections = np.einsum("nk,nkd->nd", weights, embedding[matches.anchors[best]])
    return projections, (weights * matches.offsets[rows[:, None], best]).sum(axis=1)
