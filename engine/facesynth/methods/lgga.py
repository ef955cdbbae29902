"""Local generative units and global affine transformation, after Huang, Yi and Pu (2009).

A unit is the plane of a group of samples' two principal components. An affine map joins each
unit to the global map, and a face is the point of a unit's plane that lands on the given point.
"""

import numpy as np

from facesynth.base.arrays import Floats, Indices
from facesynth.base.progress import Report
from facesynth.core.faces import Face, Synthesizer
from facesynth.core.method import Method
from facesynth.core.sampling import SAMPLING_PARAMETERS, rigid_samples
from facesynth.core.snapshot import Snapshot
from facesynth.maths.ltsa import tangent_coordinates
from facesynth.methods.common.lsml import ridge_regression
from facesynth.methods.common.wide_neighbourhood import wide_neighbourhood
from facesynth.methods.paper.embedding import embed_by_ltsa
from facesynth.methods.paper.synthesis import blend

_RIDGE = 0.001
"""Of the affine fit. Chosen for a low error, as docs/comparison.md tells."""


def unit_weights(
    distances: Floats, places: Floats, unit: Indices, point: Floats, ridge: float
) -> Floats:
    """The image that a unit of samples (k,) generates at a point (2,), as their weights, (k,).

    `distances` are squared, (N, N), and `places` is the map, (N, 2).
    """
    local = tangent_coordinates(distances, unit[None])[0]
    centre = places[unit].mean(axis=0)
    to_local = ridge_regression(places[unit] - centre, local, ridge)
    return np.asarray(1 / len(unit) + local @ ((point - centre) @ to_local))


def generated_by_unit(state: Snapshot, report: Report) -> Synthesizer:
    """The unit is made of the samples around the point, so that it spans any gap there."""
    distances = state.samples.distances()

    def face(point: Floats, height: int | None) -> Face:
        unit, _ = wide_neighbourhood(state, point)
        weights = unit_weights(distances, state.embedding, unit, point, _RIDGE)
        return blend(state.samples, unit, weights, height)

    return face


METHOD = Method(
    title="LGGA",
    summary="Generates the face from a local PCA model, joined to the map by an affine fit.",
    rank=6,
    uses=SAMPLING_PARAMETERS | {"neighbours"},
    sample=rigid_samples,
    embed=embed_by_ltsa,
    synthesizer=generated_by_unit,
)
