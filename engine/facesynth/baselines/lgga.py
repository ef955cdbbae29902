"""Local generative units and global affine transformation, after Huang, Yi and Pu (2009).

A unit is the plane of a group of samples' two principal components. An affine map joins each
unit to the global map, and a face is the point of a unit's plane that lands on the given point.
"""

import numpy as np

from facesynth.arrays import Floats, Indices
from facesynth.baselines.lsml import regress
from facesynth.baselines.surroundings import surroundings
from facesynth.faces import Face, Synthesizer
from facesynth.paper.synthesis import blend
from facesynth.progress import Report
from facesynth.snapshot import Snapshot
from facesynth.stages.ltsa import tangent_coordinates

_RIDGE = 0.001


def unit_weights(
    distances: Floats, places: Floats, unit: Indices, point: Floats, ridge: float
) -> Floats:
    """The image that a unit generates at a point, as weights of the unit's samples."""
    local = tangent_coordinates(distances, unit[None])[0]
    centre = places[unit].mean(axis=0)
    to_local = regress(places[unit] - centre, local, ridge)
    return np.asarray(1 / len(unit) + local @ ((point - centre) @ to_local))


def generated_by_unit(state: Snapshot, report: Report) -> Synthesizer:
    """The unit is made of the samples around the point, so that it spans any gap there."""
    distances = state.samples.distances()

    def face(point: Floats, height: int | None) -> Face:
        unit, _ = surroundings(state, point)
        weights = unit_weights(distances, state.embedding, unit, point, _RIDGE)
        return blend(state.samples, unit, weights, height)

    return face
