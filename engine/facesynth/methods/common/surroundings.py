"""The samples that a baseline with auxiliary data makes a face from."""

from facesynth.base.arrays import Floats, Indices
from facesynth.core.snapshot import Snapshot
from facesynth.methods.paper.synthesis import nearest_on_map


def surroundings(state: Snapshot, point: Floats) -> tuple[Indices, Floats]:
    """Twice a neighbourhood, so as to reach both sides of a gap, and their steps to the point."""
    return nearest_on_map(state, point, 2 * state.parameters.neighbours)
