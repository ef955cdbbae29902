"""Step 1 of Algorithm 2: the map by LTSA."""

import numpy as np

from facesynth.base.arrays import Floats, Indices
from facesynth.base.caching import WeakCache
from facesynth.base.progress import Report
from facesynth.core.snapshot import Snapshot
from facesynth.core.transformations.flip import Flip
from facesynth.maths.ltsa import ltsa
from facesynth.maths.neighbourhood_cache import NeighbourhoodCache
from facesynth.maths.placement import extend_out_of_sample, procrustes_aligned, standard_orientation

STIFFNESS = 0.02
"""See `ltsa`. Small, so that it decides only what the tangent spaces leave open."""
_BRIDGE_WEIGHT = 3.0
"""A bridge is one neighbourhood among hundreds, and must hold two families together."""
_TANGENTS: WeakCache[NeighbourhoodCache] = WeakCache()


def embed_by_ltsa(state: Snapshot, report: Report) -> Floats:
    """The map, (N, 2): LTSA of the kept samples, and estimated places for the rest."""
    groups, weights = neighbourhoods(state)
    cache = _TANGENTS.get(state.samples, NeighbourhoodCache)
    embedding = ltsa(state.samples.distances(), groups, weights, STIFFNESS, report, cache)
    return aligned_and_completed(state, embedding)


def neighbourhoods(state: Snapshot) -> tuple[Indices, Floats]:
    """The groups of samples to align, (n, 1 + k), and their weights, (n,).

    First comes each kept sample with its neighbours, then the bridges that connect the graph.
    """
    distances = state.samples.distances()
    own = np.column_stack([np.arange(len(distances)), state.neighbours])
    groups = np.concatenate(
        [own[state.kept], _bridges(own, np.array(state.samples.views.layout.links))]
    )
    while (pairs := _pairs_joining_components(groups, distances)).size:
        groups = np.concatenate([groups, _bridges(own, pairs)])
    return groups, np.where(np.arange(len(groups)) < state.kept.sum(), 1.0, _BRIDGE_WEIGHT)


def aligned_and_completed(state: Snapshot, embedding: Floats) -> Floats:
    """Align a map (N, 2) with the last one, if there is one, and place the removed samples."""
    if np.isnan(state.embedding).any():
        embedding = standard_orientation(
            embedding, embedding[list(state.samples.views.layout.order)]
        )
    else:
        embedding = procrustes_aligned(embedding, state.embedding, on=state.kept)
    flipped = state.samples.kinds == Flip.kind
    return extend_out_of_sample(embedding, state.samples.distances(), state.kept, flipped)


def _bridges(own: Indices, pairs: Indices) -> Indices:
    """For each pair of samples, one more neighbourhood: the nearer half of each one's own."""
    size = own.shape[1]
    return np.hstack([own[pairs[:, 0], : size - size // 2], own[pairs[:, 1], : size // 2]])


def _pairs_joining_components(groups: Indices, distances: Floats) -> Indices:
    """The closest pair from each component that is cut off from the photos to the rest.

    LTSA gives such a component an axis of its own, and the map then means nothing.
    """
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    ends = np.repeat(groups[:, 0], groups.shape[1]), groups.ravel()
    graph = coo_array((np.ones(groups.size), ends), shape=distances.shape[:2])
    part = connected_components(graph, directed=False)[1]
    members = np.unique(groups)
    pairs = []
    for component in set(part[members].tolist()) - {int(part[0])}:
        inside, outside = members[part[members] == component], members[part[members] != component]
        i, j = divmod(int(distances[np.ix_(inside, outside)].argmin()), len(outside))
        pairs.append((inside[i], outside[j]))
    return np.array(pairs)
