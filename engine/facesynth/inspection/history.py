"""A learn, iteration by iteration."""

from collections.abc import Sequence
from typing import NamedTuple

from facesynth.core.snapshot import Snapshot, Stage


class Round(NamedTuple):
    """How one iteration ended."""

    iteration: int
    kept: int
    removed: int
    """In this iteration and those before it."""
    loss: float
    """NaN for a method that judges nothing."""


def iterations(history: Sequence[Snapshot]) -> list[Snapshot]:
    """The snapshot that ends each iteration."""
    return [state for state in history if state.stage is Stage.RESIDUALS]


def rounds(history: Sequence[Snapshot]) -> list[Round]:
    return [
        Round(state.iteration, int(state.kept.sum()), int((~state.kept).sum()), state.loss)
        for state in iterations(history)
    ]


def judged_in(history: Sequence[Snapshot], state: Snapshot, sample: int) -> Snapshot:
    """The snapshot whose map and warp gave a sample of `state` its residual."""
    if state.kept[sample]:
        return state
    # A sample that was forced out goes before the loop, and is measured in the first iteration.
    return iterations(history)[max(int(state.removed_in[sample]), 1) - 1]
