"""The method `refined` on a curve in the plane, as in the paper's Fig. 2.

A point of the plane stands for an image of two pixels, and the map has one axis. Each photo is
rotated about the origin, as a face is shifted, and all of these are mirrored, as a face is flipped.
Learning is given the photos in their order, and never the curve.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from facesynth.base.arrays import TINY, Floats, Indices, Mask
from facesynth.core.parameters import Parameters
from facesynth.maths.neighbours import (
    inverse_distance_weights,
    nearest,
    nearest_by_strata,
    neighbours_all_in_own_group,
    squared_distances,
)
from facesynth.maths.pairs import Pairs

ARC = 9
"""Samples in each family. The photo itself is the middle one."""
CURVES: dict[str, Callable[[Floats], tuple[Floats, Floats]]] = {
    "arch": lambda t: (0.8 + 0.35 * t, 3.6 * (t - 0.5)),
    "wave": lambda t: (0.95 + 0.16 * np.sin(7.5 * t), 4.2 * (t - 0.5)),
    "spiral": lambda t: (0.55 + 0.6 * t, 5.6 * (t - 0.55)),
}
"""The radius, and the angle clockwise from straight up, for t from 0 to 1."""

_REACH = 0.48
"""A family's furthest rotation, in radians."""
_ROUNDS = 3
"""Few, since all of it runs again at each move of the mouse."""
_ACROSS = 1e-3
"""The least weight of a pair, which holds the families together before any fits."""
_LEAST_GAP = 1e-6
"""Keeps two photos on one spot in order."""
_SYNTHESIZED = 60
_CURVE_POINTS = 600


@dataclass(frozen=True)
class Setup:
    curve: str = "arch"
    places: tuple[float, ...] = (0.0, 0.2, 0.37, 0.62, 0.8, 1.0)
    """Each photo's t along the curve."""
    noise: float = 0.0
    """The standard deviation of each of a photo's two pixels. The curve's radius is about 1."""
    neighbours: int = 6
    condition_1: bool = True
    condition_2: bool = True

    def on_curve(self, t: Floats) -> Floats:
        """The points (n, 2) of the manifold that is to be recovered, at these t, (n,)."""
        radius, angle = CURVES[self.curve](t)
        return np.asarray(radius[:, None] * np.column_stack([np.sin(angle), np.cos(angle)]))

    @property
    def photos(self) -> Floats:
        """(n, 2), in the order of `places`."""
        noise = np.random.default_rng(0).normal(0, self.noise, (len(self.places), 2))
        return self.on_curve(np.array(self.places)) + noise

    @property
    def bounds(self) -> Floats:
        """The lowest and highest x and y that a sample can have without noise, (2, 2)."""
        curve = self.on_curve(np.linspace(0, 1, _SYNTHESIZED))
        points = _families(curve, np.array([-_REACH, 0, _REACH]))
        return np.array([points.min(axis=0), points.max(axis=0)])

    def error(self, points: Floats) -> float:
        """The mean distance of points (m, 2) from the curve."""
        curve = self.on_curve(np.linspace(0, 1, _CURVE_POINTS))
        return float(np.linalg.norm(points[:, None] - curve, axis=2).min(axis=1).mean())


@dataclass(frozen=True, eq=False)
class Outcome:
    """Samples are listed family by family: the photos' own in order, then their mirror images."""

    points: Floats
    """(N, 2)."""
    photos: Indices
    """Their rows, (n,)."""
    is_mirrored: Mask
    neighbours: Indices
    """(N, k)."""
    coordinates: Floats
    """The map, (N,), from 0 at the first photo to 1 at the last."""
    kept: Mask
    synthesized: Floats
    """Eq. 11 at even steps along the map, (m, 2)."""
    faded: Floats
    """What cross-fades give at the same steps, (m, 2)."""

    @property
    def isolated(self) -> int:
        """How many samples have only their own family for neighbours."""
        return int(
            neighbours_all_in_own_group(np.arange(len(self.kept)) // ARC, self.neighbours).sum()
        )


def play(setup: Setup) -> Outcome:
    """Make the families, learn the map, remove outliers, and synthesize the curve."""
    turns = np.linspace(-_REACH, _REACH, ARC)
    points = _families(setup.photos[np.argsort(setup.places)], turns)
    rows, unmirrored = np.arange(len(points)), len(points) // 2
    family, is_mirrored = rows // ARC, rows >= unmirrored
    photos, everyone = rows[ARC // 2 : unmirrored : ARC], np.ones(len(points), bool)

    search = squared_distances(points), rows, everyone, setup.neighbours
    near = (
        nearest_by_strata(*search, family, is_mirrored) if setup.condition_2 else nearest(*search)
    )
    # Θ may be any linear map of the plane, and has to find the rotation for itself.
    features = np.kron(np.eye(2), points[:, None])
    pairs = Pairs.measure(points, features, rows.repeat(setup.neighbours), near.ravel())
    start = np.where(is_mirrored, -1, 1) * turns[rows % ARC]
    places, theta = _learned(pairs, start, family, points, photos)
    stops, tangents = places[photos], features @ theta

    def warped_to(place: float) -> Floats:
        return np.asarray(points + tangents * (place - places)[:, None])

    def shares_at(place: float) -> Floats:
        return np.array([np.interp(place, stops, each) for each in np.eye(len(photos))])

    def photos_moved_to(place: float) -> Floats:
        away = np.abs(places - place)[:unmirrored].reshape(-1, ARC)
        return np.asarray(warped_to(place)[photos - ARC // 2 + away.argmin(axis=1)])

    kept = everyone
    if setup.condition_1:
        residuals = np.array(
            [
                shares_at(y) @ ((photos_moved_to(y) - x) ** 2).sum(axis=1)
                for x, y in zip(points, places, strict=True)
            ]
        )
        midway = map(photos_moved_to, (stops[1:] + stops[:-1]) / 2)
        reference = np.median([((at[i + 1] - at[i]) ** 2).sum() for i, at in enumerate(midway)]) / 2
        kept = np.isin(rows, photos) | (residuals < Parameters.threshold * reference)

    side = np.abs(places[family * ARC + ARC // 2, None] - stops).argmin(axis=1)
    targets, made = np.linspace(stops[0], stops[-1], _SYNTHESIZED), []
    for place in targets:
        sides = [(kept & (side == i), share) for i, share in enumerate(shares_at(place)) if share]
        pools = sides if setup.condition_2 else [(kept, 1.0)]
        weights = inverse_distance_weights(np.abs(places - place), pools, Parameters.sources)
        made.append(weights @ warped_to(place))
    faded = np.array([shares_at(place) for place in targets]) @ points[photos]
    coordinates = (places - stops[0]) / (stops[-1] - stops[0])
    return Outcome(points, photos, is_mirrored, near, coordinates, kept, np.array(made), faded)


def _families(photos: Floats, turns: Floats) -> Floats:
    """Each photo (n, 2) rotated by each angle (m,), then all of those mirrored: (2 n m, 2)."""
    arcs = np.outer(photos @ (1, 1j), np.exp(-1j * turns)).ravel()
    return np.concatenate([arcs, -arcs.conj()]).view(float).reshape(-1, 2)


def _learned(
    pairs: Pairs, start: Floats, family: Indices, points: Floats, photos: Indices
) -> tuple[Floats, Floats]:
    """Eq. 4's map, (N,), and Θ, (4,), from a start (N,) that is right within each family."""
    places, everyone = start[:, None], np.ones(len(start), bool)
    counted = np.ones(len(pairs.starts), bool)
    weights = (family[pairs.starts] == family[pairs.ends]).astype(float)
    for _ in range(_ROUNDS):
        theta = pairs.best_theta(places, weights)
        places = pairs.best_embedding(places, theta, weights + _ACROSS, everyone)
        weights = pairs.robust_weights(pairs.residuals(places, theta), counted)

    # As in `refined`, neighbouring photos are no closer on the map than their chord allows.
    speeds = np.linalg.norm(points[photos] @ theta.reshape(2, 2).T, axis=1)
    chords = np.linalg.norm(np.diff(points[photos], axis=0), axis=1) / (speeds.mean() + TINY)
    stops = np.append([0], np.maximum(np.diff(places[photos, 0]), chords + _LEAST_GAP).cumsum())
    places[: len(photos) * ARC, 0] += (stops - places[photos, 0]).repeat(ARC)
    mirrored = family >= len(photos)
    return pairs.best_embedding(places, theta, weights + _ACROSS, mirrored)[:, 0], theta[:, 0]
