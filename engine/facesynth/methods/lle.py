"""Faces by locally linear embedding, after Zhang, Wang, Zhao and Zhang (2004)."""

import numpy as np

from facesynth.base.arrays import Floats, Indices
from facesynth.base.progress import Report
from facesynth.core.faces import Face, Synthesizer
from facesynth.core.method import Method
from facesynth.core.sampling import SAMPLING_PARAMETERS, rigid_samples
from facesynth.core.snapshot import Snapshot
from facesynth.maths.ltsa import bottom_eigenvectors
from facesynth.maths.neighbours import barycentric_weights
from facesynth.methods.common.wide_neighbourhood import wide_neighbourhood
from facesynth.methods.paper.embedding import STIFFNESS, aligned_and_completed, neighbourhoods
from facesynth.methods.paper.synthesis import blend

_EMBEDDING_RIDGE = 1e-3
"""scikit-learn's default for LLE."""
_SYNTHESIS_RIDGE = 0.1
"""Chosen for a low error, as docs/comparison.md tells."""


def lle(
    distances: Floats, groups: Indices, weights: Floats | float = 1.0, stiffness: float = 0.0
) -> Floats:
    """Locally linear embedding (Roweis and Saul, 2000), (N, 2), with the arguments of `ltsa`.

    On the map, the rest of each group rebuild its first sample as they do in the images.
    """
    first, rest, k = groups[:, :1], groups[:, 1:], groups.shape[1]
    between = distances[rest[:, :, None], rest[:, None, :]]
    rebuilt = barycentric_weights(between, distances[first, rest], _EMBEDDING_RIDGE)
    residual_weights = np.column_stack([np.ones(len(groups)), -rebuilt])
    blocks = residual_weights[:, :, None] * residual_weights[:, None, :] + stiffness * (
        np.eye(k) - 1 / k
    )
    return bottom_eigenvectors(blocks * np.reshape(weights, (-1, 1, 1)), groups, len(distances))


def embed_by_lle(state: Snapshot, report: Report) -> Floats:
    """LLE on the neighbourhoods, bridges included, that the paper's LTSA gets: (N, 2)."""
    distances = state.samples.distances(report)
    return aligned_and_completed(state, lle(distances, *neighbourhoods(state), STIFFNESS))


def rebuilding_weights(steps: Floats, ridge: float) -> Floats:
    """Weights (k,), summing to 1, that best rebuild a point from neighbours (k, 2) away."""
    between = ((steps[:, None] - steps) ** 2).sum(axis=2)
    return barycentric_weights(between, (steps**2).sum(axis=1), ridge)


def barycentric_blend(state: Snapshot, report: Report) -> Synthesizer:
    """LLE in reverse: the weights that rebuild the point on the map blend the images."""

    def face(point: Floats, height: int | None) -> Face:
        sources, steps = wide_neighbourhood(state, point)
        return blend(state.samples, sources, rebuilding_weights(steps, _SYNTHESIS_RIDGE), height)

    return face


METHOD = Method(
    title="LLE",
    summary="Blends the samples around a point of an LLE map, with the weights that rebuild it.",
    rank=5,
    uses=SAMPLING_PARAMETERS | {"neighbours"},
    sample=rigid_samples,
    embed=embed_by_lle,
    synthesizer=barycentric_blend,
)
