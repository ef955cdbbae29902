"""The learned warp x + F Θ ε: Θ in closed form (Eqs. 5 to 8) and what it leaves over (Eq. 9)."""

from dataclasses import dataclass, field

import numpy as np

from facesynth.base.arrays import Floats, Indices, Mask
from facesynth.base.progress import Report, silent
from facesynth.base.threads import even_slices, thread_map
from facesynth.maths.features import Basis, on_lattice
from facesynth.maths.neighbourhood_cache import NeighbourhoodCache


@dataclass(frozen=True, eq=False)
class Warp:
    basis: Basis
    theta: Floats
    """Θ, (f, 2)."""

    def tangents(self, picture: Floats) -> Floats:
        """F Θ: how each pixel changes per unit step along each axis, (height, width, 2)."""
        features = self.basis.features(picture[None])[0]
        return np.reshape(features @ self.theta.astype(features.dtype), (*picture.shape, -1))


@dataclass(frozen=True, eq=False)
class Lattice:
    """The samples and their features on a lattice of m pixels, plenty for Θ's hundred numbers."""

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
        """Δ' F, (n, k, f), for groups of a sample and then its k neighbours."""
        own = groups[:, 0]
        return (self.pixels[groups[:, 1:]] - self.pixels[own, None]) @ self.features[own]


def measure(pictures: Floats, basis: Basis, stride: int, report: Report = silent) -> Lattice:
    """Compute the features of (N, height, width), a few pictures at a time."""
    pixels = on_lattice(pictures, stride).reshape(len(pictures), -1)
    count = len(basis.centres)
    features = np.empty((*pixels.shape, count), pictures.dtype)
    grams = np.empty((len(pictures), count, count), pictures.dtype)

    def describe(rows: slice) -> None:
        features[rows] = basis.features(pictures[rows], stride)
        grams[rows] = features[rows].mT @ features[rows]

    thread_map(describe, even_slices(len(pictures), 8), "Describing patches", report)
    return Lattice(basis, pixels, features, grams, pixels.shape[1] / pictures[0].size)


@dataclass(frozen=True, eq=False)
class Moments:
    """All that Eq. 6 needs to know of each neighbourhood."""

    lattice: Lattice
    spread: Floats
    """E A A' E', (N, 2, 2)."""
    pull: Floats
    """F' Δ A A' E', (N, f, 2)."""

    def best_theta(self, kept: Mask, ridge: float = 1e-6) -> Floats:
        """Eq. 8, with Z = Σ (E A A' E') ⊗ F'F.

        The features are nearly collinear. A ridge, relative to Z's mean eigenvalue, stands in for
        the pseudo-inverse's cut-off and keeps rounding errors out of Θ.
        """
        count, axes = self.pull.shape[1:]
        reach = (self.spread * kept[:, None, None]).astype(self.lattice.grams.dtype)
        z = np.tensordot(reach, self.lattice.grams, (0, 0)).astype(float)
        z = z.transpose(0, 2, 1, 3).reshape(axes * count, -1)
        z += (ridge * np.trace(z) / len(z) + 1e-30) * np.eye(len(z))
        return np.linalg.solve(z, self.pull[kept].sum(axis=0).T.ravel()).reshape(axes, count).T

    def explained(self, theta: Floats) -> Floats:
        """||Δ A||² - ||(Δ - F Θ E) A||² for each sample, scaled up from the lattice."""
        stretch = theta.T @ (self.lattice.grams @ theta.astype(self.lattice.grams.dtype))
        gain = 2 * (self.pull * theta).sum(axis=(1, 2)) - (stretch * self.spread).sum(axis=(1, 2))
        return np.asarray(gain / self.lattice.share)


def moments(lattice: Lattice, neighbours: Indices, weights: Floats, steps: Floats) -> Moments:
    """Sum over neighbourhoods, given the step ε from each sample to each neighbour (N, k, 2)."""
    groups = np.column_stack([np.arange(len(neighbours)), neighbours])
    differences = lattice.cache(lattice.differences, groups, "Fitting the warp", silent)
    weighted = weights[..., None] * steps
    pull = differences.mT @ weighted.astype(differences.dtype)
    return Moments(lattice, weighted.mT @ steps, pull.astype(float))
