"""Photos that vary in both pan and tilt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.geometry import nearest_on_segments
from facesynth.flow.morph import Link
from facesynth.pose.layout import Layout, Location, Locator

_FLAT = 0.5
"""An edge of the rim is its top or bottom if its normal is at least this upright."""


@dataclass(frozen=True, eq=False)
class Sheet(Layout):
    """Pan runs along x and tilt along y, cut into triangles of photos. The order winds."""

    name = "sheet"
    is_path = False

    poses: Floats
    """Each photo's pan and tilt as measured by motion, (n, 2), on a scale of their own."""

    @cached_property
    def links(self) -> tuple[Link, ...]:
        from scipy.spatial import Delaunay

        corners = np.sort(Delaunay(self.poses).simplices).tolist()
        return tuple(sorted({pair for a, b, c in corners for pair in ((a, b), (b, c), (a, c))}))

    def subset(self, photos: Sequence[int]) -> Self:
        return replace(super().subset(photos), poses=self.poses[list(photos)])

    def pan_of(self, photo: int) -> float:
        pans = self.poses[:, 0]
        return float((pans[photo] - pans.min()) / np.ptp(pans))

    def off_centre(self, photo: int, neighbours: Link) -> float:
        a, b = self.poses[list(neighbours)]
        return float(np.linalg.norm(self.poses[photo] - (a + b) / 2) / np.linalg.norm(a - b))

    def rim(self, way: int) -> Sequence[int]:
        from scipy.spatial import ConvexHull

        hull = ConvexHull(self.poses)
        corners = np.unique(hull.simplices[way * hull.equations[:, 1] > _FLAT])
        return list(corners[self.poses[corners, 0].argsort()].tolist())

    def lay_out(self, lengths: Floats) -> Floats:
        ends = self.poses[np.array(self.links)]
        drawn = np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1)
        return self.poses * float(np.median(lengths) / np.median(drawn))

    def across(self, points: Floats) -> Floats:
        return np.broadcast_to([0.0, 1.0], points.shape)

    def locator(self, places: Floats) -> Locator:
        from scipy.spatial import Delaunay

        triangles = Delaunay(places)

        def locate(point: Floats) -> Location:
            inside = int(triangles.find_simplex(point))
            if inside >= 0:
                corners = triangles.simplices[inside]
                shares = np.linalg.solve(np.vstack([places[corners].T, np.ones(3)]), [*point, 1])
            else:
                rim = triangles.convex_hull
                edge, part = nearest_on_segments(places[rim[:, 0]], places[rim[:, 1]], point)
                corners, shares = rim[edge], np.array([1 - part, part])
            offset = 0.0 if inside >= 0 else float(point[1] - shares @ places[corners, 1])
            return Location(dict(zip(corners.tolist(), shares.tolist(), strict=True)), offset)

        return locate
