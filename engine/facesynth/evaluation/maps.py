"""The map as four algorithms draw it, with and without the auxiliary samples."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from scipy.sparse.linalg import eigsh

from facesynth.base.arrays import Floats, Indices
from facesynth.base.errors import FaceSynthError
from facesynth.base.progress import Report, counted, holding, silent
from facesynth.core.recipes import Recipe
from facesynth.core.samples import Samples
from facesynth.core.sampling import rigid_samples
from facesynth.core.snapshot import Snapshot
from facesynth.learning.loop import linked
from facesynth.methods.lle import embed_by_lle
from facesynth.methods.paper.embedding import embed_by_ltsa, neighbourhoods, settled

_MOST_SAMPLES = 1200
"""Beyond this the auxiliary samples are thinned evenly: Isomap and trustworthiness are dense."""
_TRUST_NEIGHBOURS = 10
"""Or a fifth of the samples, if that is fewer: the measure is defined only below a half."""
_LEAST_STEP = 1e-9
"""Added to each edge, since a sparse graph takes a length of 0 for no edge."""
_PATHS_PER_REPORT = 32


@dataclass(frozen=True, eq=False)
class DrawnMap:
    algorithm: str
    auxiliary: bool
    recipes: tuple[Recipe, ...]
    """The photos come first, so `views.layout.links` and `stops` index these rows too."""
    embedding: Floats
    """(n, 2), a row for each recipe."""
    trustworthiness: float
    """From 0 to 1: how far neighbours on the map are neighbours as images (Venna and Kaski)."""
    photo_trustworthiness: float
    """The same among the photos only, which can be compared with and without auxiliary samples."""


def draw_maps(state: Snapshot, report: Report = silent) -> list[DrawnMap]:
    """For each algorithm, a map of the photos alone, then one with the kept auxiliary samples.

    If the snapshot's method makes none, the paper's shifts, rotations and flips are used.
    """
    samples, kept = state.samples, state.kept
    photos = len(samples.views.index)
    if photos < 3:
        raise FaceSynthError("Comparing maps needs at least three photos.")
    if len(samples) == photos:
        samples = rigid_samples(samples.views, state.parameters, report)
        kept = np.ones(len(samples), bool)
    extra = np.flatnonzero(kept & ~samples.is_original)
    thinned = np.sort(np.random.default_rng(0).permutation(extra)[: _MOST_SAMPLES - photos])
    starts = {
        False: _started(state, samples, np.arange(photos), report),
        True: _started(state, samples, np.concatenate([np.arange(photos), thinned]), report),
    }
    maps: list[DrawnMap] = []
    for (name, embed), (auxiliary, start) in product(ALGORITHMS.items(), starts.items()):
        step = holding(report, f"Drawing the map by {name}", len(maps) / (2 * len(ALGORITHMS)))
        embedding, distances = embed(start, step), start.samples.distances()
        whole = trustworthiness(distances, embedding)
        of_photos = trustworthiness(distances[:photos, :photos], embedding[:photos])
        maps.append(DrawnMap(name, auxiliary, start.samples.recipes, embedding, whole, of_photos))
    return maps


def trustworthiness(distances: Floats, embedding: Floats) -> float:
    """Of an (n, 2) map, given the (n, n) squared distances between the images."""
    from sklearn import manifold

    k = min(_TRUST_NEIGHBOURS, max(1, len(distances) // 5))
    return float(
        manifold.trustworthiness(distances, embedding, n_neighbors=k, metric="precomputed")
    )


def principal_coordinates(distances: Floats) -> Floats:
    """Classical scaling of (n, n) squared distances to (n, 2). For images' distances it is PCA."""
    centred = distances.astype(float) - distances.mean(axis=0)
    gram = -0.5 * (centred - centred.mean(axis=1, keepdims=True))
    start = np.random.default_rng(0).normal(size=len(gram))
    values, vectors = eigsh(gram, 2, which="LA", v0=start)
    return np.asarray(vectors * np.sqrt(values.clip(0)))[:, ::-1]


def geodesics(distances: Floats, groups: Indices, report: Report = silent) -> Floats:
    """Squared lengths of the shortest paths that step from a group's first sample to another.

    `distances` is squared and (n, n), as is the result. `groups` is (m, k) sample indices.
    """
    pairs = np.column_stack([np.repeat(groups[:, 0], groups.shape[1]), groups.ravel()])
    starts, ends = np.unique(pairs, axis=0).T.astype(np.int32)  # All that SciPy 1.14 takes.
    steps = np.sqrt(distances[starts, ends]) + _LEAST_STEP
    graph = csr_array((steps, (starts, ends)), distances.shape)
    blocks = np.array_split(np.arange(len(distances)), 1 + len(distances) // _PATHS_PER_REPORT)
    paths = (dijkstra(graph, False, rows) for rows in counted(blocks, "Finding paths", report))
    return np.asarray(np.concatenate(list(paths)) ** 2)


def _embed_by_isomap(state: Snapshot, report: Report) -> Floats:
    lengths = geodesics(state.samples.distances(), neighbourhoods(state)[0], report)
    return settled(state, principal_coordinates(lengths))


def _embed_by_pca(state: Snapshot, report: Report) -> Floats:
    return settled(state, principal_coordinates(state.samples.distances(report)))


def _started(state: Snapshot, samples: Samples, rows: Indices, report: Report) -> Snapshot:
    """Only these samples, linked. A third of them at most are neighbours, or all would be PCA."""
    recipes = tuple(samples.recipes[i] for i in rows)
    some = replace(samples, recipes=recipes, pixels=samples.pixels[rows])
    neighbours = min(state.parameters.neighbours, max(3, len(rows) // 3))
    return linked(Snapshot.start(some, replace(state.parameters, neighbours=neighbours)), report)


ALGORITHMS: dict[str, Callable[[Snapshot, Report], Floats]] = {
    "LTSA": embed_by_ltsa,
    "Isomap": _embed_by_isomap,
    "LLE": embed_by_lle,
    "PCA": _embed_by_pca,
}
