"""How a map is being looked at, so that an export can show the same."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from facesynth.base.arrays import Mask
from facesynth.core.snapshot import Snapshot
from facesynth.inspection.colouring import Colouring, by_kind


@dataclass(frozen=True, eq=False)
class Display:
    state: Snapshot
    colouring: Colouring
    listed: Mask
    """(N,), the samples that pass the search and the filters."""
    selected: Mask
    """(N,)."""

    @classmethod
    def whole(cls, state: Snapshot) -> Self:
        everyone = np.ones(len(state.kept), bool)
        return cls(state, by_kind(state), everyone, ~everyone)
