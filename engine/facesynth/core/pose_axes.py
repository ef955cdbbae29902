"""A map's axes as pan and tilt in degrees, and how far its kept nods let the head go."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from facesynth.base.arrays import Floats
from facesynth.core.snapshot import Snapshot
from facesynth.core.transformations.nod import Nod
from facesynth.pose.layout import Layout, Location
from facesynth.shape.head import HeadShape

_LEAST_STEP = 0.01
"""Degrees. Along a path each photo lies this much beyond the last, whatever was measured."""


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
            return np.array(
                [(pan - pan_line[1]) / pan_line[0], (tilt - tilt_line[1]) / tilt_line[0]]
            )
        by_pan, period = self.pans.argsort(), 360 if self.layout.is_closed else None
        level = [np.interp(pan, self.pans[by_pan], x, period=period) for x in self.places[by_pan].T]
        return np.asarray(level + self.layout.across(np.array([level]))[0] * tilt * self.per_degree)

    @cached_property
    def pans(self) -> Floats:
        """(n,), made to run one way along the map's axis."""
        from scipy.optimize import isotonic_regression

        if not self.layout.is_path:
            return np.asarray(np.polyval(self._fitted_lines[0], self.places[:, 0]))
        order, pans = list(self.layout.order), self.head.pans.copy()
        way = 1 if pans[order[-1]] >= pans[order[0]] else -1
        rising = isotonic_regression(way * pans[order]).x + _LEAST_STEP * np.arange(len(order))
        pans[order] = way * rising
        return pans

    @cached_property
    def tilts(self) -> Floats:
        """(n,). They are 0 but on a sheet."""
        if self.layout.is_path:
            return self.head.tilts
        return np.asarray(np.polyval(self._fitted_lines[1], self.places[:, 1]))

    @cached_property
    def _fitted_lines(self) -> tuple[Floats, Floats]:
        """On a sheet, the slope and the intercept of pan against x, and of tilt against y."""
        x, y = self.places.T
        level = np.mean(self.head.tilts - y / self.per_degree)
        return np.polyfit(x, self.head.pans, 1), np.array([1 / self.per_degree, level])
