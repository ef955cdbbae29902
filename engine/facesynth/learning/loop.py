"""Algorithm 2: the one loop that every method runs.

photos -> samples -> neighbours (Condition 2) -> map -> residuals (Condition 1)
                          ^___________________________________|
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from facesynth.base.arrays import Floats, Indices, Mask
from facesynth.base.progress import Report, silent
from facesynth.core.edits import Edits
from facesynth.core.method import Judge
from facesynth.core.parameters import Parameters
from facesynth.core.samples import Samples
from facesynth.core.snapshot import Reason, Snapshot, Stage
from facesynth.core.transformations.flip import Flip
from facesynth.maths.neighbours import gaussian_weights, nearest, neighbours_all_in_own_group
from facesynth.methods import method_named


def learn(
    samples: Samples, parameters: Parameters, edits: Edits = Edits(), report: Report = silent
) -> Iterator[Snapshot]:
    """Yield a snapshot after every stage, until an iteration removes nothing more."""
    method = method_named(parameters.method)
    removable = ~samples.is_original & ~samples.among(edits.forced_in)
    state = Snapshot.start(samples, parameters)
    state = state.removing(samples.is_outlier, Reason.RESIDUAL)
    state = state.removing(removable & samples.among(edits.forced_out), Reason.FORCED)
    yield state

    for iteration in range(1, parameters.iterations + 1):
        state = linked(replace(state, stage=Stage.NEIGHBOURS, iteration=iteration), report)
        if method.judge and parameters.condition_2:
            state = _apply_condition_2(state, removable, report)
        yield state

        state = replace(state, stage=Stage.MAP, embedding=method.embed(state, report))
        yield state

        if method.fit:
            state = replace(state, warp=method.fit(state, report))
        if method.judge:
            state = _with_residuals(state, method.judge, report)
        state = replace(state, stage=Stage.RESIDUALS)
        failing = removable & state.kept & (state.residuals >= parameters.threshold)
        # The last iteration removes nothing, so that no removed sample has shaped the final map.
        if not (parameters.condition_1 and failing.any()) or iteration == parameters.iterations:
            yield state
            return
        state = state.removing(failing, Reason.RESIDUAL)
        yield state


def linked(state: Snapshot, report: Report = silent) -> Snapshot:
    """Give each kept sample its nearest kept neighbours, and Eq. 3's weights."""
    distances = state.samples.distances(report)
    k = min(state.parameters.neighbours, int(state.kept.sum()) - 1)
    neighbours = np.zeros((len(distances), k), np.int32)
    if state.neighbours.size:
        neighbours[:] = state.neighbours[:, :k]
        stale = np.flatnonzero(state.kept & ~state.kept[neighbours].all(axis=1))
    else:
        stale = np.arange(len(distances))
    choose = method_named(state.parameters.method).neighbours
    if choose and state.parameters.condition_2:
        neighbours[stale] = choose(state, stale, k, report)
    else:
        neighbours[stale] = nearest(distances, stale, state.kept, k, report)
    squared = np.take_along_axis(distances, neighbours, axis=1)
    weights = gaussian_weights(squared, state.samples.sigma)
    return replace(state, neighbours=neighbours, weights=weights)


def _apply_condition_2(state: Snapshot, removable: Mask, report: Report) -> Snapshot:
    """Algorithm 1, repeated until every kept sample passes with the neighbours that it now has."""
    samples = state.samples
    groups: dict[Reason, Indices] = {
        Reason.ONLY_FLIPS: np.where(samples.kinds == Flip.kind, 0, -1),
        Reason.ONLY_FAMILY: np.where(samples.is_original, -1, samples.family_of),
    }
    while True:
        before = state.kept.sum()
        for reason, group in groups.items():
            state = state.removing(
                removable & neighbours_all_in_own_group(group, state.neighbours), reason
            )
        if state.kept.sum() == before:
            return state
        state = linked(state, report)


def _with_residuals(state: Snapshot, judge: Judge, report: Report) -> Snapshot:
    """Measure the kept samples and those just removed. The others keep what they had."""
    raw, typical = judge.residuals(state, report)
    # Below a tenth of a grey level a residual is rounding, however perfect the rest may be.
    relative: Floats = raw / max(typical, (0.1 / 255) ** 2)
    fresh = state.kept | np.isnan(state.residuals) | (state.removed_in == state.iteration)
    loss = float(raw[state.kept].mean()) * 255**2
    return replace(state, residuals=np.where(fresh, relative, state.residuals), loss=loss)
