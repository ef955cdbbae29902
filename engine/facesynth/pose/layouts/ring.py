"""A full circle, as on a turntable."""

import numpy as np

from facesynth.base.arrays import TINY, Floats
from facesynth.pose.layout import Layout, Location, Locator

_HUB = 0.25
"""All poses meet at the centre. A point within this share of the radius is ambiguous."""


class Ring(Layout):
    """Pose runs around the origin, anticlockwise from the left."""

    name = "ring"
    is_closed = True

    def lay_out(self, lengths: Floats) -> Floats:
        angles = 2 * np.pi * (np.cumsum(lengths) - lengths) / lengths.sum()
        places = np.empty((len(self.order), 2))
        places[list(self.order)] = -np.column_stack([np.cos(angles), np.sin(angles)])
        return places * float(lengths.sum() / (2 * np.pi))

    def across(self, points: Floats) -> Floats:
        return np.asarray(points / (np.linalg.norm(points, axis=1, keepdims=True) + TINY))

    def locator(self, places: Floats) -> Locator:
        stops = self.stops
        corners = places[list(stops)]
        angles = np.arctan2(corners[:-1, 1], corners[:-1, 0])
        hub = _HUB * np.linalg.norm(places[0]) + TINY

        def locate(point: Floats) -> Location:
            gap = int(((np.arctan2(point[1], point[0]) - angles) % (2 * np.pi)).argmin())
            ends = corners[gap : gap + 2]
            amounts = np.linalg.lstsq(ends.T, point)[0].clip(0) + 1e-12
            shares, radius = amounts / amounts.sum(), np.linalg.norm(point)
            return Location(
                dict(zip(stops[gap : gap + 2], shares.tolist(), strict=True)),
                offset=float(radius - np.linalg.norm(shares @ ends)),
                ambiguity=max(0.0, 1 - float(radius / hub)),
            )

        return locate
