"""The map of the motion method: first the spine of photos and turns, then the rest beside it."""

from collections import defaultdict

import numpy as np

from facesynth.arrays import Floats, Indices
from facesynth.motion.charts import CHARTS
from facesynth.motion.matching import matches_of
from facesynth.motion.poses import Link
from facesynth.progress import Report
from facesynth.recipes import Kind
from facesynth.snapshot import Snapshot


def embed_along_spine(state: Snapshot, report: Report) -> Floats:
    """Distances on the map are distances between images, in grey levels per pixel."""
    samples, poses = state.samples, state.samples.views.poses
    chains = _chains(state)
    steps = [samples.apart(chain[:-1], chain[1:]) for chain in chains]
    places = CHARTS[poses.layout].lay_out(poses, np.array([s.sum() for s in steps], float))

    embedding = np.full((len(samples), 2), np.nan)
    for chain, step in zip(chains, steps, strict=True):
        start, end = places[chain[0]], places[chain[-1]]
        embedding[chain[1:-1]] = start + np.outer(np.cumsum(step)[:-1] / step.sum(), end - start)
    embedding[: len(places)] = places

    rest = np.isnan(embedding[:, 0])
    feet, offsets = _feet(state, embedding, np.flatnonzero(rest), report)
    photos = samples.pictures[: len(places)]
    per_pixel = 255 * np.diff(photos, axis=2).std() / 2
    across = CHARTS[poses.layout](poses, places).across(feet)
    embedding[rest] = feet + across * offsets[:, None] * per_pixel
    return embedding


def _chains(state: Snapshot) -> list[Indices]:
    """For each link, its photos with the kept turns between them, nearest to the first first."""
    samples = state.samples
    turns: dict[Link, list[int]] = defaultdict(list)
    for i in np.flatnonzero(state.kept & (samples.kinds == Kind.TURN)).tolist():
        a, b = (samples.views.index[name] for name in samples.recipes[i].photos)
        turns[a, b].append(i)
    chains = []
    for a, b in samples.views.poses.links:
        between = np.array(turns[a, b], int)
        along = samples.pixels[between] @ (samples.pixels[b] - samples.pixels[a])
        chains.append(np.array([a, *between[along.argsort()], b]))
    return chains


def _feet(
    state: Snapshot, embedding: Floats, rows: Indices, report: Report
) -> tuple[Floats, Floats]:
    """The point of the kept spine that each of these samples shows, and its offset from it."""
    matches = matches_of(state.samples, report)
    usable = np.flatnonzero(state.kept[matches.spine])
    costs = matches.costs[np.ix_(rows, usable)]
    best = np.argpartition(costs, min(3, len(usable) - 1), axis=1)[:, :4]
    weights = (np.take_along_axis(costs, best, axis=1).astype(float) + 1e-9) ** -4
    weights /= weights.sum(axis=1, keepdims=True)
    feet = np.einsum("nk,nkd->nd", weights, embedding[matches.spine[usable[best]]])
    return feet, (weights * matches.offsets[rows[:, None], usable[best]]).sum(axis=1)
