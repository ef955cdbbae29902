"""The learned warp x + F Θ ε: Θ in closed form (Eqs. 5 to 8) and what it leaves over (Eq. 9)."""

from dataclasses import dataclass, field

import numpy as np

from facesynth.base.arrays import TINY, Floats, Indices, Mask
from facesynth.base.progress import Report, silent
from facesynth.base.threads import even_slices, thread_map
from facesynth.maths.features import Basis, subsampled
from facesynth.maths.neighbourhood_cache import NeighbourhoodCache

_PICTURES_AT_ONCE = 8
"""Bounds the memory that the patches of each thread take."""
_RIDGE = 1e-6
"""Relative to Z's mean eigenvalue. The features are nearly collinear, so it stands in for the
pseudo-inverse's cut-off and keeps rounding errors out of Θ."""


@dataclass(frozen=True, eq=False)
class Warp:
    basis: Basis
    theta: Floats
    """Θ, (f, 2)."""

    def tangents(self, picture: Floats) -> Floats:
        """F Θ for (height, width): each pixel's change per unit of map, (height, width, 2)."""
        features = self.basis.features(picture[None])[0]
        return np.reshape(features @ self.theta.astype(features.dtype), (*picture.shape, -1))


@dataclass(frozen=True, eq=False)
class FeatureGrid:
    """The samples and their features at m of their D pixels: plenty for Θ's hundred numbers."""

    basis: Basis
    pixels: Floats
    """(N, m)."""
    features: Floats
    """F, (N, m, f)."""
    grams: Floats
    """F'F, (N, f, f)."""
    share: float
    """m / D."""
    cache: NeighbourhoodCache = field(default_factory=NeighbourhoodCache)

    def differences(self, groups: Indices) -> Floats:
        """Δ' F, (n, k, f), for groups (n, 1 + k) of a sample and then its neighbours."""
        own = groups[:, 0]
        return (self.pixels[groups[:, 1:]] - self.pixels[own, None]) @ self.features[own]


def feature_grid(
    pictures: Floats, basis: Basis, stride: int, report: Report = silent
) -> FeatureGrid:
    """The features of (N, height, width), on every `stride`-th row and column."""
    pixels = subsampled(pictures, stride).reshape(len(pictures), -1)
    count = len(basis.centres)
    features = np.empty((*pixels.shape, count), pictures.dtype)
    grams = np.empty((len(pictures), count, count), pictures.dtype)

    def describe(rows: slice) -> None:
        features[rows] = basis.features(pictures[rows], stride)
        grams[rows] = features[rows].mT @ features[rows]

    thread_map(
        describe, even_slices(len(pictures), _PICTURES_AT_ONCE), "Describing patches", report
    )
    return FeatureGrid(basis, pixels, features, grams, pixels.shape[1] / pictures[0].size)


@dataclass(frozen=True, eq=False)
class Moments:
    """All that Eq. 6 needs to know of each neighbourhood."""

    grid: FeatureGrid
    step_moments: Floats
    """E A A' E', (N, 2, 2)."""
    cross_moments: Floats
    """F' Δ A A' E', (N, f, 2)."""

    def best_theta(self, kept: Mask, ridge: float = _RIDGE) -> Floats:
        """Eq. 8's Θ, (f, 2), with Z = Σ (E A A' E') ⊗ F'F over the `kept` (N,) samples."""
        count, axes = self.cross_moments.shape[1:]
        kept_moments = (self.step_moments * kept[:, None, None]).astype(self.grid.grams.dtype)
        z = np.tensordot(kept_moments, self.grid.grams, (0, 0)).astype(float)
        z = z.transpose(0, 2, 1, 3).reshape(axes * count, -1)
        z += (ridge * np.trace(z) / len(z) + TINY) * np.eye(len(z))
        return (
            np.linalg.solve(z, self.cross_moments[kept].sum(axis=0).T.ravel())
            .reshape(axes, count)
            .T
        )

    def explained(self, theta: Floats) -> Floats:
        """||Δ A||² - ||(Δ - F Θ E) A||² under Θ (f, 2), (N,), scaled up to all D pixels."""
        tangent_grams = theta.T @ (self.grid.grams @ theta.astype(self.grid.grams.dtype))
        gain = 2 * (self.cross_moments * theta).sum(axis=(1, 2)) - (
            tangent_grams * self.step_moments
        ).sum(axis=(1, 2))
        return np.asarray(gain / self.grid.share)


def moments(grid: FeatureGrid, neighbours: Indices, weights: Floats, steps: Floats) -> Moments:
    """Eq. 7's sums over each sample's neighbours (N, k), with Eq. 3's weights (N, k).

    `steps` holds ε, from each sample to each neighbour on the map, (N, k, 2).
    """
    groups = np.column_stack([np.arange(len(neighbours)), neighbours])
    differences = grid.cache(grid.differences, groups, "Fitting the warp", silent)
    weighted = weights[..., None] * steps
    cross_moments = differences.mT @ weighted.astype(differences.dtype)
    return Moments(grid, weighted.mT @ steps, cross_moments.astype(float))
