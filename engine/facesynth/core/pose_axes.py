"""A map's axes as pan and tilt in degrees, and how far its kept nods let the head go."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from facesynth.base.arrays import Floats
from facesynth.core.snapshot import Snapshot
from facesynth.core.transformations.nod import Nod
from facesynth.pose.layout import Layout, Location, Locator
from facesynth.shape.head import HeadShape

_LEAST_STEP = 0.01
"""Degrees. Along a path each photo lies this much beyond the last, whatever was measured."""
_LOOK_PAN, _LOOK_TILT = 45.0, 15.0
"""Degrees. Looking around goes at most this far each way, beyond any real tilts."""
_LOOK_POINTS = 120


@dataclass(frozen=True, eq=False)
class PoseAxes:
    """Of a map of n photos that has nods. All angles are estimates, in degrees."""

    layout: Layout
    head: HeadShape
    places: Floats
    """(n, 2), the photos' on the map."""
    per_degree: float
    """The distance on the map that a degree of nodding takes."""
    reach: Floats
    """(n, 2): each photo's lowest and highest kept nod, or 0."""

    @classmethod
    def of(cls, state: Snapshot) -> Self | None:
        samples, layout = state.samples, state.samples.views.layout
        rows = np.flatnonzero(samples.kinds == Nod.kind)
        if not (samples.head and len(rows) and np.isfinite(state.embedding).all()):
            return None
        places, photos = state.embedding[: len(layout.order)], samples.photo_of[rows]
        nods = np.array([samples.recipes[i].nod for i in rows])
        lengths = np.linalg.norm(state.embedding[rows] - places[photos], axis=1)
        reach = np.zeros((len(places), 2))
        np.minimum.at(reach[:, 0], photos, nods * state.kept[rows])
        np.maximum.at(reach[:, 1], photos, nods * state.kept[rows])
        if layout.is_path:  # Of many photos only some are nodded, and those between follow them.
            order = np.array(layout.order)
            nodded = np.flatnonzero(np.isin(order, photos))
            for limits in reach.T:
                limits[order] = np.interp(np.arange(len(order)), nodded, limits[order[nodded]])
        return cls(layout, samples.head, places, float(np.median(lengths / abs(nods))), reach)

    def bounded(self, point: Floats) -> Floats:
        """The point (2,), brought back to the kept nods if it lies beyond them."""
        location = self._locate(point)
        excess = location.offset - self.nod_at(location) * self.per_degree
        if np.isclose(excess, 0):
            return point
        level = np.array([list(location.shares.values())]) @ self.places[list(location.shares)]
        return np.asarray(point - self.layout.across(level)[0] * excess)

    def bands(self) -> list[Floats]:
        """Below the photos and above them, the outline (m, 2) of what the kept nods reach."""
        bands = []
        for way, limits in zip((-1, 1), self.reach.T, strict=True):
            rim = list(self.layout.stops if self.layout.is_path else self.layout.rim(way))
            steps = self.layout.across(self.places[rim]) * limits[rim, None] * self.per_degree
            bands.append(np.vstack([self.places[rim], (self.places[rim] + steps)[::-1]]))
        return bands

    def look_around(self) -> Floats:
        """A closed path (m, 2) on which the face goes round, or on a ring rises and falls."""
        phases = np.linspace(0, 2 * np.pi, _LOOK_POINTS, endpoint=False)
        low, high = np.median(self.reach, axis=0).clip(-_LOOK_TILT, _LOOK_TILT)
        low, high = low + self.tilts.min(), high + self.tilts.max()
        if self.layout.is_closed:
            pans, waves = np.degrees(phases), np.sin(2 * phases)
        else:
            left, right = np.quantile(self.pans, [0.05, 0.95])
            swing = min((right - left) / 2, _LOOK_PAN)
            pans = np.clip(0, left + swing, right - swing) + swing * np.sin(phases)
            waves = np.cos(phases)
        tilts = (high + low) / 2 + (high - low) / 2 * waves
        points = [self.bounded(self.point_at(*pose)) for pose in zip(pans, tilts, strict=True)]
        return np.array([*points, points[0]])

    def nod_at(self, location: Location) -> float:
        """The nod of the face there. Beyond the kept nods it goes no further."""
        low, high = np.dot(list(location.shares.values()), self.reach[list(location.shares)])
        return float(np.clip(location.offset / self.per_degree, low, high))

    def pose_at(self, location: Location) -> tuple[float, float]:
        """The pan and the tilt of the face there."""
        photos, shares = list(location.shares), np.array(list(location.shares.values()))
        pans = np.unwrap(self.pans[photos], period=360)
        return float(shares @ pans), float(shares @ self.tilts[photos]) + self.nod_at(location)

    def point_at(self, pan: float, tilt: float) -> Floats:
        """The point (2,) of a pose, which may lie beyond the kept nods."""
        if not self.layout.is_path:
            pan_line, tilt_line = self._fitted_lines
            pan = float(np.clip(pan, self.pans.min(), self.pans.max()))
            return np.array(
                [(pan - pan_line[1]) / pan_line[0], (tilt - tilt_line[1]) / tilt_line[0]]
            )
        by_pan, period = self.pans.argsort(), 360 if self.layout.is_closed else None
        level = [np.interp(pan, self.pans[by_pan], x, period=period) for x in self.places[by_pan].T]
        return np.asarray(level + self.layout.across(np.array([level]))[0] * tilt * self.per_degree)

    @cached_property
    def pans(self) -> Floats:
        """(n,), made to run one way along the map's axis."""
        if not self.layout.is_path:
            return np.asarray(np.polyval(self._fitted_lines[0], self.places[:, 0]))
        order, pans = list(self.layout.order), self.head.pans.copy()
        way = 1 if pans[order[-1]] >= pans[order[0]] else -1
        along = way * pans[order]
        above, below = np.maximum.accumulate(along), np.minimum.accumulate(along[::-1])[::-1]
        pans[order] = way * ((above + below) / 2 + _LEAST_STEP * np.arange(len(order)))
        return pans

    @cached_property
    def tilts(self) -> Floats:
        """(n,). They are 0 but on a sheet."""
        if self.layout.is_path:
            return self.head.tilts
        return np.asarray(np.polyval(self._fitted_lines[1], self.places[:, 1]))

    @cached_property
    def _locate(self) -> Locator:
        return self.layout.locator(self.places)

    @cached_property
    def _fitted_lines(self) -> tuple[Floats, Floats]:
        """On a sheet, the slope and the intercept of pan against x, and of tilt against y."""
        x, y = self.places.T
        level = np.mean(self.head.tilts - y / self.per_degree)
        return np.polyfit(x, self.head.pans, 1), np.array([1 / self.per_degree, level])
