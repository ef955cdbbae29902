"""Condition 2, met by choosing neighbours: every sample gets some from other families."""

import numpy as np

from facesynth.base.arrays import Indices, Mask
from facesynth.base.progress import Report
from facesynth.core.samples import Samples
from facesynth.core.snapshot import Snapshot
from facesynth.core.transformations.flip import Flip
from facesynth.maths.neighbours import nearest_by_strata


def flipped(samples: Samples) -> Mask:
    """Which samples are mirror images, (N,)."""
    return np.asarray(samples.kinds == Flip.kind)


def families(samples: Samples) -> Indices:
    """A number for each family, (N,). A photo's flips show another pose, and are one apart."""
    return np.asarray(2 * samples.photo_of + flipped(samples))


def across_families(state: Snapshot, rows: Indices, k: int, report: Report) -> Indices:
    """For each of the rows (n,), k kept samples by strata, (n, k)."""
    samples = state.samples
    strata = families(samples), flipped(samples)
    return nearest_by_strata(samples.distances(report), rows, state.kept, k, *strata, report)
