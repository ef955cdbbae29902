"""Eq. 4 over pairs of samples: its residuals, its minimum over Θ, and its minimum over Y.

The residual of a pair is ||x_j - x_i - F Θ (y_j - y_i)||², averaged over F = F_i and F = F_j.
It is quadratic in Θ for a given Y and in Y for a given Θ, so each has a closed form.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from facesynth.base.arrays import TINY, Floats, Indices, Mask
from facesynth.base.progress import Report, silent
from facesynth.base.threads import even_slices, thread_map

_PAIRS_AT_ONCE = 128
"""Their features fit in a processor's cache."""
_RIDGE = 1e-9
"""Relative to a system's mean diagonal. It decides only what the pairs leave open."""

_LEAST_RESIDUAL = 0.02
"""As a share of the usual difference within a pair. It bounds the weight of a perfect fit."""


@dataclass(frozen=True, eq=False)
class Pairs:
    """All that Eq. 4 needs to know of P pairs of samples, as means over the pixels."""

    starts: Indices
    """i, (P,)."""
    ends: Indices
    """j, (P,)."""
    energies: Floats
    """||x_j - x_i||², (P,)."""
    projections: Floats
    """F'(x_j - x_i), (P, f)."""
    grams: Floats
    """F'F, (P, f, f)."""

    @classmethod
    def measure(
        cls,
        pixels: Floats,
        features: Floats,
        starts: Indices,
        ends: Indices,
        report: Report = silent,
    ) -> Self:
        """From the samples' pixels (N, D) and features (N, D, f)."""
        energies, projections = np.empty(len(starts)), np.empty((len(starts), features.shape[2]))

        def compare(some: slice) -> None:
            i, j = starts[some], ends[some]
            differences = (pixels[j] - pixels[i])[:, None]
            energies[some] = (differences @ differences.mT)[:, 0, 0]
            projections[some] = (differences @ features[i] + differences @ features[j])[:, 0] / 2

        thread_map(compare, even_slices(len(starts), _PAIRS_AT_ONCE), "Comparing samples", report)
        own, count = (features.mT @ features).astype(float), pixels.shape[1]
        grams = (own[starts] + own[ends]) / 2
        return cls(starts, ends, energies / count, projections / count, grams / count)

    def steps(self, embedding: Floats) -> Floats:
        """ε = y_j - y_i on a map (N, d), as (P, d)."""
        return np.asarray(embedding[self.ends] - embedding[self.starts])

    def residuals(self, embedding: Floats, theta: Floats) -> Floats:
        """What the warp Θ (f, d) leaves of each pair's difference on a map (N, d), as (P,)."""
        moves = self.steps(embedding) @ theta.T
        excess = np.einsum("pfg,pg->pf", self.grams, moves) - 2 * self.projections
        return np.asarray(np.maximum(self.energies + (moves * excess).sum(axis=1), 0))

    def robust_weights(self, residuals: Floats, counted: Mask) -> Floats:
        """Weights (P,) that fall with the squares of the residuals (P,).

        Section 3.2 asks that a term with a large error count for little. These make the loss Geman
        and McClure's, so a pair that is too far apart for the warp does not shorten the map.
        The pairs that are `counted` (P,) set the scale.
        """
        least = _LEAST_RESIDUAL * np.median(self.energies[counted]) + TINY
        return np.asarray(1 / (1 + residuals / least) ** 2)

    def best_theta(self, embedding: Floats, weights: Floats) -> Floats:
        """Eq. 8: the Θ, (f, d), with the least sum of residuals under these weights (P,)."""
        steps, axes = self.steps(embedding), embedding.shape[1]
        weighted = weights[:, None] * steps
        z = np.tensordot(weighted[:, :, None] * steps[:, None], self.grams, (0, 0))
        z = z.transpose(0, 2, 1, 3).reshape(axes * self.grams.shape[1], -1)
        z += (_RIDGE * z.diagonal().mean() + TINY) * np.eye(len(z))
        return np.linalg.solve(z, (weighted.T @ self.projections).ravel()).reshape(axes, -1).T

    def best_embedding(
        self, embedding: Floats, theta: Floats, weights: Floats, free: Mask
    ) -> Floats:
        """The map, (N, d), with the least sum of residuals under Θ (f, d) and weights (P,).

        Only the `free` (N,) samples leave their places on the given map, and no further than
        they must. The normal equations are a graph Laplacian with a d × d block for each pair.
        """
        from scipy.sparse import bsr_array, csr_array, eye_array, kron
        from scipy.sparse.linalg import splu

        if not free.any():
            return embedding
        blocks = weights[:, None, None] * (theta.T @ self.grams @ theta)
        forces = weights[:, None] * (self.projections @ theta)
        forces -= np.einsum("pab,pb->pa", blocks, self.steps(embedding))

        rows = np.arange(len(blocks) + 1)
        identity = eye_array(len(embedding), format="csr")
        incidence = (identity[self.ends] - identity[self.starts])[:, free]
        incidence = csr_array(kron(incidence, eye_array(theta.shape[1])))
        laplacian = incidence.T @ bsr_array((blocks, rows[:-1], rows)).tocsr() @ incidence
        ridge = _RIDGE * np.median(laplacian.diagonal()) + TINY
        factors = splu(
            (laplacian + ridge * eye_array(laplacian.shape[0])).tocsc(),
            permc_spec="MMD_AT_PLUS_A",
            diag_pivot_thresh=0,
            options={"SymmetricMode": True},
        )
        moved = embedding.copy()
        moved[free] += factors.solve(np.asarray(incidence.T @ forces.ravel())).reshape(
            -1, theta.shape[1]
        )
        return moved
