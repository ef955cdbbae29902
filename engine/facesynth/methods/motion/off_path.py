"""The map's direction away from the photos' path: which transformations it stands for."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from facesynth.base.arrays import Floats
from facesynth.core.snapshot import Snapshot
from facesynth.core.transformation import Transformation
from facesynth.core.transformations.rotation import Rotation
from facesynth.core.transformations.shift import Shift
from facesynth.pose.layout import Locator

_CONTINUOUS = (Shift, Rotation)
"""The transformations that a face may be given in any amount. Each has one field."""


@dataclass(frozen=True, eq=False)
class OffPathModel:
    """Off the path, a face is transformed as the kept samples there are."""

    reach: tuple[float, float]
    """The least and the greatest offset of a kept sample, in units of the map."""
    rates: Floats
    """The amount of each of `_CONTINUOUS` per unit of offset."""

    @classmethod
    def fit(cls, state: Snapshot, locate: Locator) -> Self:
        """Regress the kept samples' amounts on their offsets."""
        samples = state.samples
        rows = np.flatnonzero(state.kept & np.isin(samples.kinds, [t.kind for t in _CONTINUOUS]))
        if not (samples.views.layout.is_path and len(rows)):
            return cls((0.0, 0.0), np.zeros(len(_CONTINUOUS)))
        offsets = np.array([locate(point).offset for point in state.embedding[rows]])
        amounts = [[_amount(samples.recipes[i].step(t)) for t in _CONTINUOUS] for i in rows]
        reach = min(offsets.min(), 0.0), max(offsets.max(), 0.0)
        return cls(reach, offsets @ np.array(amounts) / (offsets @ offsets + 1e-12))

    def steps_at(self, offset: float) -> list[Transformation]:
        amounts = (np.clip(offset, *self.reach) * self.rates).round(2).tolist()
        return [t(amount) for t, amount in zip(_CONTINUOUS, amounts, strict=True)]


def _amount(step: Transformation) -> float:
    (amount,) = vars(step).values()
    return float(amount)
