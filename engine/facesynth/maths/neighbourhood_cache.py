"""Results by neighbourhood. Few neighbourhoods change from one iteration to the next."""

from collections.abc import Callable

import numpy as np

from facesynth.base.arrays import Floats, Indices
from facesynth.base.progress import Report
from facesynth.base.threads import even_slices, thread_map

_PIECE = 128
"""Groups that a thread computes at once, which bounds memory and the wait for a cancel."""


class NeighbourhoodCache:
    """Remembers what one function gives for each group of samples, of the latest size."""

    def __init__(self) -> None:
        self._by_size: dict[int, dict[bytes, Floats]] = {}

    def __call__(
        self, compute: Callable[[Indices], Floats], groups: Indices, doing: str, report: Report
    ) -> Floats:
        """`compute(groups)`, from (n, k) to (n, ...), computing only the groups not seen before."""
        known = self._by_size.get(groups.shape[1], {})
        self._by_size = {groups.shape[1]: known}

        def learn(some: Indices) -> None:
            known.update(zip(map(np.ndarray.tobytes, some), compute(some), strict=True))

        keys = [group.tobytes() for group in groups]
        new = groups[[key not in known for key in keys]]
        thread_map(learn, [new[run] for run in even_slices(len(new), _PIECE)], doing, report)
        return np.array([known[key] for key in keys])
