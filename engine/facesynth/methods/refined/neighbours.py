"""Condition 2, met by choosing neighbours: every sample gets some from other families."""

import numpy as np

from facesynth.base.arrays import Indices, Mask
from facesynth.base.progress import Report
from facesynth.base.threads import even_slices, thread_map
from facesynth.core.samples import Samples
from facesynth.core.snapshot import Snapshot
from facesynth.core.transformations.flip import Flip

_FROM_EACH = 2
"""Neighbours from any one other family. More would only repeat the same step."""
_ROWS_AT_ONCE = 256
"""Bounds memory and the wait for a cancel."""


def flipped(samples: Samples) -> Mask:
    """Which samples are mirror images, (N,)."""
    return np.asarray(samples.kinds == Flip.kind)


def families(samples: Samples) -> Indices:
    """A number for each family, (N,). A photo's flips show another pose, and are one apart."""
    return np.asarray(2 * samples.photo_of + flipped(samples))


def across_families(state: Snapshot, rows: Indices, k: int, report: Report) -> Indices:
    """For each of the rows (n,), k kept samples by strata, nearest first: (n, k).

    Half are the nearest of its own family, which show what the transformations do. A quarter come
    from other photos' unflipped families, so that no flip is tied to flips alone. The rest come
    from any other family.
    """
    samples = state.samples
    distances, family, is_flip = samples.distances(report), families(samples), flipped(samples)
    members = [np.flatnonzero(family == each) for each in np.unique(family)]
    linking, found = max(k // 4, 1), np.empty((len(rows), k), np.int32)
    farthest = float(distances.max()) + 1

    def choose(some: slice) -> None:
        away = np.where(state.kept, distances[rows[some]], np.inf)
        away[np.arange(len(away)), rows[some]] = np.inf
        rank = np.empty(away.shape, int)
        for each in members:
            rank[:, each] = away[:, each].argsort(axis=1).argsort(axis=1)
        own = family[rows[some], None] == family
        other = ~own & (rank < _FROM_EACH)
        links = np.where(other & ~is_flip, away, np.inf)
        last_link = np.partition(links, linking - 1, axis=1)[:, linking - 1, None]
        first = (own & (rank < k // 2)) | (np.isfinite(links) & (links <= last_link))
        stratum = np.where(first, 0, np.where(other, 1, 2))
        best = np.argpartition(away + stratum * farthest, k - 1, axis=1)[:, :k]
        order = np.take_along_axis(away, best, axis=1).argsort(axis=1, kind="stable")
        found[some] = np.take_along_axis(best, order, axis=1)

    thread_map(choose, even_slices(len(rows), _ROWS_AT_ONCE), "Finding neighbours", report)
    return found
