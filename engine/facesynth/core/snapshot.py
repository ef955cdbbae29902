"""The state of a learn at one moment."""

from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import Self

import numpy as np

from facesynth.base.arrays import Floats, Indices, Mask
from facesynth.core.parameters import Parameters
from facesynth.core.samples import Samples
from facesynth.core.transformations.turn import Turn
from facesynth.flow.morph import Link
from facesynth.maths.warp import Warp


class Stage(StrEnum):
    """What has just been done. All but the first come once in every iteration."""

    SAMPLES = "samples"
    NEIGHBOURS = "neighbours"
    MAP = "map"
    RESIDUALS = "residuals"


class Reason(IntEnum):
    """Why a sample was removed."""

    KEPT = 0
    ONLY_FLIPS = 1
    """Condition 2: it is a flip, and so are all its neighbours."""
    ONLY_FAMILY = 2
    """Condition 2: all its neighbours are auxiliary samples of its own photo."""
    RESIDUAL = 3
    """Condition 1: its neighbours predict it badly."""
    FORCED = 4

    @property
    def label(self) -> str:
        return ("", "condition 2", "condition 2", "condition 1", "forced out")[self]


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Immutable. Arrays have a row per sample, and hold NaN where nothing is known yet.

    A removed sample keeps the neighbours, weights and residual that it was judged on.
    """

    samples: Samples
    parameters: Parameters
    stage: Stage
    iteration: int
    """From 1. It is 0 before the loop."""
    reasons: Indices
    """(N,) of `Reason`."""
    removed_in: Indices
    """(N,), the iteration, or -1 for a kept sample."""
    neighbours: Indices
    """(N, k), the nearest samples by pixels, nearest first."""
    weights: Floats
    """(N, k), Eq. 3."""
    embedding: Floats
    """(N, 2). For a removed sample it is an estimate that shapes nothing."""
    residuals: Floats
    """(N,), in multiples of the typical residual, like `parameters.threshold`."""
    loss: float = float("nan")
    """The mean residual of the samples that shaped this map, as squared grey levels per pixel."""
    warp: Warp | None = None

    @classmethod
    def start(cls, samples: Samples, parameters: Parameters) -> Self:
        n = len(samples)
        return cls(
            samples,
            parameters,
            Stage.SAMPLES,
            iteration=0,
            reasons=np.zeros(n, np.int8),
            removed_in=np.full(n, -1, np.int16),
            neighbours=np.empty((n, 0), np.int32),
            weights=np.empty((n, 0)),
            embedding=np.full((n, 2), np.nan),
            residuals=np.full(n, np.nan),
        )

    @cached_property
    def kept(self) -> Mask:
        return np.asarray(self.reasons == Reason.KEPT)

    @cached_property
    def doubted_links(self) -> tuple[Link, ...]:
        """Pairs of neighbouring photos of which a turn sample was removed, the worst first."""
        samples = self.samples
        turns = np.flatnonzero(~self.kept & (samples.kinds == Turn.kind))
        pairs = (samples.recipes[i].photos for i in turns[np.argsort(-self.residuals[turns])])
        index = samples.views.index
        return tuple(dict.fromkeys((index[a], index[b]) for a, b in pairs))

    def removing(self, which: Mask, reason: Reason) -> Self:
        """Remove those of these samples that are still kept."""
        which = which & self.kept
        return replace(
            self,
            reasons=np.where(which, np.int8(reason), self.reasons),
            removed_in=np.where(which, np.int16(self.iteration), self.removed_in),
        )
