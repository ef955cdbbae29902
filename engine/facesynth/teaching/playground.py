"""Algorithm 2 on a curve in the plane, as in the paper's Fig. 2.

A point of the plane stands for an image of two pixels, and the map has one axis. Each sample is
slid along an arc, as a photo is shifted, and all of these are mirrored, as a photo is flipped.
"""

from dataclasses import dataclass

import numpy as np

from facesynth.base.arrays import Floats, Indices, Mask
from facesynth.core.snapshot import Reason
from facesynth.maths.features import Basis
from facesynth.maths.ltsa import bottom_eigenvectors, tangent_coordinates
from facesynth.maths.neighbours import (
    bandwidth,
    gaussian_weights,
    nearest,
    neighbours_all_in_own_group,
    squared_distances,
)
from facesynth.maths.warp import FeatureGrid, moments
from facesynth.methods.paper.embedding import STIFFNESS

ARC = 11
"""Points on each arc. The sample itself is the middle one."""
_NEIGHBOURS = 8
"""Fewer than an arc has, so that one which meets no other fails Condition 2."""
_ITERATIONS = 3
"""Few, since all of it runs again at each move of the mouse."""
_THRESHOLD = 3.0
"""Condition 1's, in medians of the residual."""
_CENTRES = 9
_FEATURE_WIDTH = 0.35
"""h. It exceeds the spacing of the centres along x, so that the features overlap."""
_BEND_SHARE = 0.5
"""An arc bends by this share of the curve's curvature, as a shift only resembles a turn."""
_DIFFERENCE_STEP = 1e-3
"""Of the finite differences that give the curve's direction and curvature."""
_SYNTHESIZED = 90
_CURVE_POINTS = 300
_NEAR = 0.06
"""A synthesized point this near to the curve counts as on it. The curve is 2 wide."""


@dataclass(frozen=True)
class Setup:
    places: tuple[float, ...] = (-0.86, -0.56, -0.2, 0.1, 0.48, 0.84)
    """Each sample's x, from -1 to 1. The curve gives its y."""
    reach: float = 0.26
    """The length of an arc on each side of its sample."""
    condition_1: bool = True
    condition_2: bool = True


@dataclass(frozen=True, eq=False)
class Outcome:
    """Points are listed arc by arc: the samples' own arcs, then their mirror images."""

    points: Floats
    """(N, 2). The three arrays that follow are (N,)."""
    is_sample: Mask
    is_mirrored: Mask
    reasons: Indices
    neighbours: Indices
    """(N, k). For a removed point, those that it was judged on."""
    synthesized: Floats
    """Eq. 11 at even steps along the map, from the first sample to the last, (m, 2)."""

    @property
    def largest_error(self) -> float:
        """The furthest that a synthesized point lies from the curve."""
        return float(self._distances_to_curve().min(axis=1).max())

    @property
    def ghosts(self) -> Floats:
        """The synthesized points that are not near the curve, (g, 2)."""
        return np.asarray(self.synthesized[self._distances_to_curve().min(axis=1) > _NEAR])

    @property
    def missed(self) -> float:
        """The share of the curve with no synthesized point near it: missing rotation."""
        return float((self._distances_to_curve().min(axis=0) > _NEAR).mean())

    def _distances_to_curve(self) -> Floats:
        x = self.points[self.is_sample, 0]
        truth = curve(np.linspace(x.min(), x.max(), _CURVE_POINTS))
        return np.asarray(np.linalg.norm(self.synthesized[:, None] - truth, axis=2))


def curve(x: Floats) -> Floats:
    """The manifold that is to be recovered: its points (n, 2) at these x, (n,)."""
    return np.stack([x, 0.4 * np.sin(2.6 * x)], axis=-1)


def play(setup: Setup) -> Outcome:
    """Make the arcs, remove outliers by the conditions that are on, and synthesize the curve."""
    arcs = _arcs(setup)
    points = np.concatenate([arcs, arcs * (1, -1)])
    rows = np.arange(len(points))
    is_mirrored = rows >= len(arcs)
    is_sample = (rows % ARC == ARC // 2) & ~is_mirrored
    groups = {
        Reason.ONLY_FLIPS: np.where(is_mirrored, 0, -1),
        Reason.ONLY_FAMILY: np.where(is_sample, -1, rows // ARC),
    }
    distances, grid = squared_distances(points), _feature_grid(points)
    reasons = np.zeros(len(points), np.int8)
    neighbours = np.empty((len(points), _NEIGHBOURS), np.int32)

    for iteration in range(1, _ITERATIONS + 1):
        _apply_condition_2(distances, groups if setup.condition_2 else {}, reasons, neighbours)
        kept = reasons == Reason.KEPT
        squared = np.take_along_axis(distances, neighbours, axis=1)
        weights = gaussian_weights(squared, bandwidth(distances))
        places = _line_map(distances, np.column_stack([rows, neighbours])[kept])
        steps = places[neighbours] - places[:, None]
        sums = moments(grid, neighbours, weights, steps)
        theta = sums.best_theta(kept)
        residuals = (weights * squared).sum(axis=1) - sums.explained(theta)
        failing = kept & ~is_sample & (residuals >= _THRESHOLD * np.median(residuals[kept]))
        if not (setup.condition_1 and failing.any()) or iteration == _ITERATIONS:
            break
        reasons[failing] = Reason.RESIDUAL

    targets = np.linspace(places[is_sample].min(), places[is_sample].max(), _SYNTHESIZED)
    tangents = (grid.features @ theta)[..., 0]
    reach = np.abs(steps).mean(axis=(1, 2))
    made = _synthesized(points[kept], places[kept, 0], tangents[kept], reach[kept], targets)
    return Outcome(points, is_sample, is_mirrored, reasons, neighbours, made)


def _arcs(setup: Setup) -> Floats:
    """Arcs that leave each sample along the curve, and bend less than it does: (n × ARC, 2)."""
    x, h = np.array(setup.places), _DIFFERENCE_STEP
    before, at, after = (curve(x + step) @ (1, 1j) for step in (-h, 0, h))
    heading = (after - before) / np.abs(after - before)
    bend = _BEND_SHARE * np.angle((after - at) / (at - before)) / np.abs(after - at)
    along = np.linspace(-setup.reach, setup.reach, ARC)
    arcs = at[:, None] + heading[:, None] * along * np.exp(0.5j * bend[:, None] * along)
    return np.column_stack([arcs.real.ravel(), arcs.imag.ravel()])


def _apply_condition_2(
    distances: Floats, groups: dict[Reason, Indices], reasons: Indices, neighbours: Indices
) -> None:
    """Algorithm 1, in place, until every kept point passes."""
    while True:
        kept = reasons == Reason.KEPT
        neighbours[kept] = nearest(distances, np.flatnonzero(kept), kept, _NEIGHBOURS)
        for reason, group in groups.items():
            reasons[(reasons == Reason.KEPT) & neighbours_all_in_own_group(group, neighbours)] = (
                reason
            )
        if not reasons[kept].any():
            return


def _line_map(distances: Floats, groups: Indices) -> Floats:
    """LTSA with tangent lines in place of planes, (N, 1). Removed points are put at 0."""
    k = groups.shape[1]
    tangents = tangent_coordinates(distances, groups)[..., :1]
    blocks = (1 + STIFFNESS) * (np.eye(k) - 1 / k) - tangents @ tangents.mT
    return np.nan_to_num(bottom_eigenvectors(blocks, groups, len(distances))[:, :1])


def _feature_grid(points: Floats) -> FeatureGrid:
    """Features with a point as its own patch. Each coordinate has its own rows of Θ."""
    centres = curve(np.linspace(-1, 1, _CENTRES))
    basis = Basis(centres, _FEATURE_WIDTH)
    activations = np.exp(-((points[:, None] - centres) ** 2).sum(axis=2) / (2 * basis.width**2))
    features = np.kron(np.eye(2), activations[:, None])
    return FeatureGrid(basis, points, features, features.mT @ features, share=1.0)


def _synthesized(
    points: Floats, places: Floats, tangents: Floats, reach: Floats, targets: Floats
) -> Floats:
    """Eqs. 10 and 11, from the two nearest points on the map, each warped within its reach."""
    steps = targets[:, None] - places
    sources = np.argsort(np.abs(steps), axis=1)[:, :2]
    steps = np.take_along_axis(steps, sources, axis=1)
    weights = gaussian_weights(steps**2, float(np.ptp(places)) / 3)
    steps = steps.clip(-reach[sources], reach[sources])
    warped = points[sources] + tangents[sources] * steps[..., None]
    return np.asarray((weights[..., None] * warped).sum(axis=1))
