"""The map as five algorithms draw it, with and without the auxiliary samples."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from scipy.sparse.linalg import eigsh
from threadpoolctl import threadpool_limits

from facesynth.base.arrays import Floats, Indices, Mask
from facesynth.base.errors import FaceSynthError
from facesynth.base.progress import Report, counted, fixed_progress, silent
from facesynth.core.recipes import Recipe
from facesynth.core.samples import Samples
from facesynth.core.sampling import rigid_samples
from facesynth.core.snapshot import Snapshot
from facesynth.core.style import Style
from facesynth.inspection.style import in_layers
from facesynth.learning.loop import linked
from facesynth.methods.lle import embed_by_lle
from facesynth.methods.paper.embedding import aligned_and_completed, embed_by_ltsa, neighbourhoods

_MOST_SAMPLES = 1200
"""Beyond this the auxiliary samples are thinned evenly: Isomap and trustworthiness are dense."""
_TRUST_NEIGHBOURS = 10
"""Or a fifth of the samples, if that is fewer: the measure is defined only below a half."""
_LEAST_STEP = 1e-9
"""Added to each edge, since a sparse graph takes a length of 0 for no edge."""
_PATHS_PER_REPORT = 32
_PERPLEXITY = 30
"""The usual one for t-SNE. With few samples it is a third of them, or all would be near."""
_TSNE_START, _TSNE_STEPS = 1e-4, 500
"""The standard deviation of its first map, and how often that is moved."""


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

    @property
    def title(self) -> str:
        count = len(self.recipes)
        what = f"{count:,} samples" if self.auxiliary else f"{count} photos alone"
        return f"{self.algorithm}, {what}"

    @property
    def scores(self) -> str:
        whole = f", all {self.trustworthiness:.3f}" if self.auxiliary else ""
        return f"Photos {self.photo_trustworthiness:.3f}{whole}"

    @cached_property
    def layers(self) -> dict[Style, Mask]:
        kinds = np.array([recipe.kind for recipe in self.recipes])
        return in_layers(kinds, np.ones(len(kinds), bool))


def draw_maps(state: Snapshot, report: Report = silent) -> list[DrawnMap]:
    """All of `each_map`."""
    return list(each_map(state, report))


def each_map(state: Snapshot, report: Report = silent) -> Iterator[DrawnMap]:
    """For each algorithm, a map of the photos alone, then one with the kept auxiliary samples.

    If the snapshot's method makes none, the paper's shifts, rotations and flips are used.
    """
    samples, kept = state.samples, state.kept
    photos = len(samples.views.index)
    if photos < 3:
        raise FaceSynthError("Comparing maps needs at least three photos.")
    if samples.is_original.all():
        samples = rigid_samples(samples.views, state.parameters, report)
        kept = np.ones(len(samples), bool)
    extra = np.flatnonzero(kept & ~samples.is_original)
    thinned = np.sort(np.random.default_rng(0).permutation(extra)[: _MOST_SAMPLES - photos])
    starts = {
        False: _started(state, samples, np.arange(photos), report),
        True: _started(state, samples, np.concatenate([np.arange(photos), thinned]), report),
    }
    tasks = list(product(ALGORITHMS.items(), starts.items()))
    for done, ((name, embed), (auxiliary, start)) in enumerate(tasks):
        step = fixed_progress(report, f"Drawing the map by {name}", done / len(tasks))
        embedding, distances = embed(start, step), start.samples.distances()
        whole = trustworthiness(distances, embedding)
        of_photos = trustworthiness(distances[:photos, :photos], embedding[:photos])
        yield DrawnMap(name, auxiliary, start.samples.recipes, embedding, whole, of_photos)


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
    return aligned_and_completed(state, principal_coordinates(lengths))


def _embed_by_pca(state: Snapshot, report: Report) -> Floats:
    return aligned_and_completed(state, principal_coordinates(state.samples.distances(report)))


def _embed_by_tsne(state: Snapshot, report: Report) -> Floats:
    """Van der Maaten and Hinton (2008), started from PCA so that the turn stays in one piece."""
    from sklearn.manifold import TSNE

    distances = state.samples.distances(report)
    start = principal_coordinates(distances)
    tsne = TSNE(
        perplexity=min(_PERPLEXITY, max(1, (len(distances) - 1) / 3)),
        max_iter=_TSNE_STEPS,
        metric="precomputed",
        init=_TSNE_START * start / start[:, 0].std(),
        random_state=state.parameters.seed,
    )
    report("Drawing the map by t-SNE", 0)
    with threadpool_limits(1, "openmp"):  # On a busy machine its threads wait on each other.
        return aligned_and_completed(state, tsne.fit_transform(np.sqrt(distances)).astype(float))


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
    "t-SNE": _embed_by_tsne,
}
