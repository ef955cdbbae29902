"""The two failures of the paper's Fig. 6, measured on runs with a condition on and off."""

from dataclasses import dataclass, replace
from enum import Enum

import numpy as np

from facesynth.base.arrays import TINY, Floats, Indices
from facesynth.base.progress import Report, counted
from facesynth.core.faces import Face
from facesynth.core.parameters import Parameters
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source
from facesynth.learning.job import Job, Result, finish
from facesynth.learning.model import Model

CLEARLY_WORSE = 1.15
"""A failure is shown if, over the whole turn, it is this many times as bad with the condition off.
Single faces prove nothing: any change to the map makes some better and some worse."""

_MOST_GAPS = 16
"""Of more gaps, an even spread is measured, to bound the time."""
_PARTS = np.linspace(0.1, 0.9, 9)
"""Where faces are measured within a gap. At its ends they are the photos."""
_MEASURING_HEIGHT = 32
"""Only a face's ingredients are used, so it is rendered small."""


class Failure(Enum):
    """Its value is the parameter that guards against it."""

    GHOST = "condition_1"
    MISSING_ROTATION = "condition_2"

    def severity(self, model: Model, position: float) -> float:
        """For the face at a position: a ghost in grey levels, or a lag in per cent of a gap."""
        if self is Failure.GHOST:
            return disagreement(*_blended(model, position))
        asked, shown = progress(model, position)
        return 100 * abs(shown - asked)


EXAMPLES = {
    Failure.GHOST: Parameters(method="paper", threshold=1.3),
    Failure.MISSING_ROTATION: Parameters(
        method="paper", shift_step=3, rotation_step=3, neighbours=24
    ),
}
"""Settings under which the built-in sample shows each failure, with noise added too.

A low threshold always curbs the ghost. The other was searched for: under most settings Condition 2
makes the lag no better, since `paper.embedding` bridges cut-off samples if they are not removed.
"""


@dataclass(frozen=True, eq=False)
class Trial:
    """One failure, with its condition on and then off."""

    failure: Failure
    models: tuple[Model, Model]
    means: tuple[float, float]
    """Of the failure's severity, over the turn."""
    worst_position: float
    """The position at which switching the condition off does the most harm."""

    @property
    def shows(self) -> bool:
        on, off = self.means
        return off > CLEARLY_WORSE * on

    @property
    def runs_are_identical(self) -> bool:
        """Whether the two runs came out the same."""
        on, off = (model.state.kept for model in self.models)
        return np.array_equal(on, off) and bool(np.isclose(*self.means))


def try_without(failure: Failure, learned: Result, report: Report) -> Trial:
    """Learn again with the condition off, and measure both runs along the turn."""
    on = learned.model
    assert on
    parameters = replace(learned.job.parameters, **{failure.value: False})  # type: ignore[arg-type]
    off = finish(replace(learned.job, parameters=parameters), report, learned)[1]
    gaps = np.unique(np.linspace(0, on.gaps - 1, _MOST_GAPS).round())
    # From the middle outwards, so that two identical runs are shown face on.
    positions = sorted(
        (gaps[:, None] + _PARTS).ravel().tolist(), key=lambda p: abs(p - on.gaps / 2)
    )
    with_it, without = np.transpose(
        [
            (failure.severity(on, position), failure.severity(off, position))
            for position in counted(positions, "Switching a condition off", report)
        ]
    )
    means = float(with_it.mean()), float(without.mean())
    return Trial(failure, (on, off), means, positions[int(np.argmax(without - with_it))])


def try_examples(report: Report) -> dict[Failure, Trial]:
    """Each failure on the built-in sample, under its `EXAMPLES`."""
    loaded, result, trials = load(Source(), report), None, {}
    for failure, parameters in EXAMPLES.items():
        result = finish(Job(loaded, parameters), report, result)[0]
        trials[failure] = try_without(failure, result, report)
    return trials


def flanking_photos(model: Model, position: float) -> tuple[list[int], float]:
    """The photos before and after a position, and how far it is from the one to the other."""
    gap = min(int(position), model.gaps - 1)
    return list(model.views.layout.stops[gap : gap + 2]), position - gap


def sources_of(face: Face) -> tuple[Indices, Floats]:
    """The samples that are blended into a face, (n,), and their weights, (n,)."""
    parts = face.ingredients
    return np.array([part.sample for part in parts]), np.array([part.weight for part in parts])


def disagreement(sources: Floats, weights: Floats) -> float:
    """A ghost's strength: the weighted standard deviation of the sources, in grey levels.

    `sources` is (n, D), from 0 to 1, and `weights` (n,) sum to 1.
    """
    return 255 * float(np.sqrt(weights @ ((sources - weights @ sources) ** 2).mean(axis=1)))


def progress(model: Model, position: float) -> tuple[float, float]:
    """How much of the change from one photo to the next is asked of a face, and how much it has."""
    sources, weights = _blended(model, position)
    photos, asked = flanking_photos(model, position)
    start, end = model.samples.pixels[photos]
    change = end - start
    return asked, float((weights @ sources - start) @ change / (change @ change + TINY))


def _blended(model: Model, position: float) -> tuple[Floats, Floats]:
    rows, weights = sources_of(model.face(model.point_at(position), _MEASURING_HEIGHT))
    return model.samples.pixels[rows], weights
