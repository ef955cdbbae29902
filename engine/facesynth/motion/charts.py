"""The three shapes of map: where photos go on each, and which photos a point lies between."""

from typing import Protocol

import numpy as np

from facesynth.arrays import Floats
from facesynth.geometry import nearest_on_segments
from facesynth.motion.poses import Layout, Poses


class Chart(Protocol):
    """Continuous in the point, and exact at the photos' places."""

    def __init__(self, poses: Poses, places: Floats) -> None: ...

    @staticmethod
    def lay_out(poses: Poses, lengths: Floats) -> Floats:
        """The photos' places, given the length of each link."""

    def across(self, points: Floats) -> Floats:
        """At each point, the direction and rate at which a sideways offset moves a sample."""

    def locate(self, point: Floats) -> tuple[dict[int, float], float]:
        """The photos' shares of a point, and how far it is off their path."""


class Line:
    """Pose along x. For a chain of links, this is exactly what Isomap gives."""

    def __init__(self, poses: Poses, places: Floats) -> None:
        self._order = poses.order
        self._stops = places[list(poses.order), 0]

    @staticmethod
    def lay_out(poses: Poses, lengths: Floats) -> Floats:
        places = np.zeros((len(poses.order), 2))
        places[list(poses.order[1:]), 0] = np.cumsum(lengths)
        return places - (lengths.sum() / 2, 0)

    def across(self, points: Floats) -> Floats:
        return np.broadcast_to([0.0, 1.0], points.shape)

    def locate(self, point: Floats) -> tuple[dict[int, float], float]:
        position = float(np.interp(point[0], self._stops, np.arange(len(self._stops))))
        gap = min(int(position), len(self._order) - 2)
        part = position - gap
        return {self._order[gap]: 1 - part, self._order[gap + 1]: part}, float(point[1])


class Ring:
    """Pose around the origin, anticlockwise from the left."""

    def __init__(self, poses: Poses, places: Floats) -> None:
        self._stops = poses.stops
        self._corners = places[list(poses.stops)]

    @staticmethod
    def lay_out(poses: Poses, lengths: Floats) -> Floats:
        angles = 2 * np.pi * (np.cumsum(lengths) - lengths) / lengths.sum()
        places = np.empty((len(poses.order), 2))
        places[list(poses.order)] = -np.column_stack([np.cos(angles), np.sin(angles)])
        return places * float(lengths.sum() / (2 * np.pi))

    def across(self, points: Floats) -> Floats:
        return np.asarray(points / np.linalg.norm(points, axis=1, keepdims=True))

    def locate(self, point: Floats) -> tuple[dict[int, float], float]:
        angles = np.arctan2(self._corners[:-1, 1], self._corners[:-1, 0])
        gap = int(((np.arctan2(point[1], point[0]) - angles) % (2 * np.pi)).argmin())
        ends = self._corners[gap : gap + 2]
        amounts = np.linalg.lstsq(ends.T, point)[0].clip(0) + 1e-12
        shares = amounts / amounts.sum()
        offset = np.linalg.norm(point) - np.linalg.norm(shares @ ends)
        return dict(zip(self._stops[gap : gap + 2], shares.tolist(), strict=True)), float(offset)


class Sheet:
    """Pan along x and tilt along y, cut into triangles of photos."""

    def __init__(self, poses: Poses, places: Floats) -> None:
        from scipy.spatial import Delaunay

        self._places = places
        self._triangles = Delaunay(places)

    @staticmethod
    def lay_out(poses: Poses, lengths: Floats) -> Floats:
        assert poses.places is not None
        ends = poses.places[np.array(poses.links)]
        drawn = np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1)
        return poses.places * float(np.median(lengths) / np.median(drawn))

    def across(self, points: Floats) -> Floats:
        # Both axes are taken. Offsets are drawn small, to keep each family beside its photo.
        return np.broadcast_to([0.25, 0.0], points.shape)

    def locate(self, point: Floats) -> tuple[dict[int, float], float]:
        inside = int(self._triangles.find_simplex(point))
        if inside >= 0:
            corners = self._triangles.simplices[inside]
            shares = np.linalg.solve(np.vstack([self._places[corners].T, np.ones(3)]), [*point, 1])
        else:
            rim = self._triangles.convex_hull
            edge, part = nearest_on_segments(
                self._places[rim[:, 0]], self._places[rim[:, 1]], point
            )
            corners, shares = rim[edge], np.array([1 - part, part])
        return dict(zip(corners.tolist(), shares.tolist(), strict=True)), 0.0


CHARTS: dict[Layout, type[Chart]] = {Layout.LINE: Line, Layout.RING: Ring, Layout.SHEET: Sheet}
