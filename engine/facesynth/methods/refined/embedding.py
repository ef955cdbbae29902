"""The map that minimizes Eq. 4, by solving for Θ and for Y in turn from LTSA's start."""

from collections.abc import Iterator

import numpy as np

from facesynth.base.arrays import TINY, Floats
from facesynth.base.progress import Report, counted, silent
from facesynth.core.snapshot import Snapshot
from facesynth.methods.paper.embedding import embed_by_ltsa
from facesynth.methods.refined.fitting import coarse, compared, neighbour_pairs, robust_weights

_FIRST_ROUNDS = 5
"""From LTSA's map. The sheet is there after two or three, and the weights then settle."""
_LATER_ROUNDS = 2
"""From the last iteration's map, which is nearly right."""
_MOST_ROUNDS, _SETTLED = 15, 0.1
"""More follow while an axis moves by this share of its spread: LTSA may have missed it wholly."""
_LEAST_SCALE = 1e-6
"""An axis that changes the picture less than this share of the other is not stretched to match."""
_GREY_LEVELS = 255


def embed_by_equation_4(state: Snapshot, report: Report) -> Floats:
    """The map, (N, 2). A unit is the step that changes a blurred picture by one grey level."""
    *_, embedding = successive_maps(state, report)
    return embedding


def successive_maps(state: Snapshot, report: Report = silent) -> Iterator[Floats]:
    """The start, the map (N, 2) after each round, and last that with the photos in pose order."""
    samples, kept = state.samples, state.kept
    is_first = bool(np.isnan(state.embedding).any())
    embedding = embed_by_ltsa(state, report) if is_first else state.embedding
    yield embedding

    pairs, layout = neighbour_pairs(state, report), samples.views.layout
    starts, ends = np.transpose(layout.links)
    chords = _GREY_LEVELS * np.sqrt(compared(samples, starts, ends).energies + TINY)
    among_kept, residuals = kept[pairs.starts] & kept[pairs.ends], pairs.energies
    for done in counted(range(1, _MOST_ROUNDS + 1), "Unrolling", report):
        before = embedding[kept]
        weights = robust_weights(state, pairs, residuals)
        theta = pairs.best_theta(embedding, among_kept * weights)
        moved = pairs.best_embedding(embedding, theta, among_kept * weights, kept)
        residuals = pairs.residuals(moved, theta)
        axes = _isometric_axes(state, theta)
        axes = axes @ _orientation(state, moved @ axes, layout.lay_out(chords), embedding)
        embedding, theta = (moved - moved[kept].mean(axis=0)) @ axes, theta @ np.linalg.inv(axes).T
        yield embedding
        is_settled = (embedding[kept] - before).std(axis=0) <= _SETTLED * before.std(axis=0)
        if is_settled.all() and done >= (_FIRST_ROUNDS if is_first else _LATER_ROUNDS):
            break

    # A turn that no shift explains would leave two photos on one spot, or swap them. But a path
    # on a manifold is never shorter than its chord, and that keeps them apart and in order.
    photos = embedding[samples.is_original]
    if layout.has_planar_map:
        places = layout.lay_out(chords)
    else:
        places = layout.lay_out(np.maximum(photos[ends, 0] - photos[starts, 0], chords))
        places[:, 1] = photos[:, 1]
    embedding = embedding + (places - photos)[samples.photo_of]
    auxiliary = kept & ~samples.is_original
    embedding = pairs.best_embedding(embedding, theta, among_kept * weights, auxiliary)
    yield pairs.best_embedding(embedding, theta, ~kept[pairs.starts] * weights, ~kept)


def _isometric_axes(state: Snapshot, theta: Floats) -> Floats:
    """A, (2, 2), such that on the map Y A a step's length is the change in the picture.

    Eq. 4 is the same for Y A and Θ A⁻ᵀ. This choice of A stands in for its constraint Y Y' = I,
    which would stretch a few degrees of rotation to the length of the whole turn.
    """
    tangents = coarse(state.samples).features[state.samples.is_original] @ theta
    values, vectors = np.linalg.eigh((tangents.mT @ tangents).mean(axis=0) / tangents.shape[1])
    values = np.maximum(values, _LEAST_SCALE * values[-1] + TINY)
    return np.asarray(_GREY_LEVELS * vectors * np.sqrt(values))


def _orientation(state: Snapshot, embedding: Floats, layout: Floats, before: Floats) -> Floats:
    """The rotation or reflection (2, 2) that lays the map's photos along their layout (n, 2).

    A line leaves up and down open, and they stay as they were `before`.
    """
    photos = embedding[state.samples.is_original]
    u, _, vt = np.linalg.svd((photos - photos.mean(axis=0)).T @ layout)
    rotation = u @ vt
    agreement = np.cov(embedding[state.kept] @ rotation[:, 1], before[state.kept, 1])[0, 1]
    if not state.samples.views.layout.has_planar_map and agreement < 0:
        rotation[:, 1] *= -1
    return np.asarray(rotation)
