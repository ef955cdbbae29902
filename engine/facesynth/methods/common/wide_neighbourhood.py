"""The samples that a baseline with auxiliary data makes a face from."""

from facesynth.base.arrays import Floats, Indices
from facesynth.core.snapshot import Snapshot
from facesynth.methods.paper.synthesis import nearest_on_map


def wide_neighbourhood(state: Snapshot, point: Floats) -> tuple[Indices, Floats]:
    """The 2k samples nearest to a point (2,), and their steps to it, (2k, 2).

    Twice a neighbourhood reaches both sides of a gap between photos.
    """
    return nearest_on_map(state, point, 2 * state.parameters.neighbours)
