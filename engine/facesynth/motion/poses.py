"""Each photo's neighbours in pose, found from the pixels alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import pairwise

import numpy as np

from facesynth.arrays import Floats, Indices
from facesynth.motion.likeness import Likeness, compare
from facesynth.motion.route import shortest_loop, shortest_path
from facesynth.motion.sheet import geodesics, sheet_places
from facesynth.photos import PhotoSet
from facesynth.progress import Report, silent

Link = tuple[int, int]


class Layout(StrEnum):
    LINE = "line"
    """One turn, from end to end."""
    RING = "ring"
    """A full circle."""
    SHEET = "sheet"
    """Pan by tilt."""


@dataclass(frozen=True, eq=False)
class Poses:
    layout: Layout
    order: tuple[int, ...]
    """Every photo once, from looking left to looking right. On a sheet it winds."""
    places: Floats | None = None
    """On a sheet, each photo's pan and tilt as measured by motion, (n, 2)."""

    @property
    def stops(self) -> tuple[int, ...]:
        """The order, and on a ring the first photo again."""
        return (*self.order, self.order[0]) if self.layout is Layout.RING else self.order

    @cached_property
    def links(self) -> tuple[Link, ...]:
        """The pairs of photos that are neighbours."""
        if self.places is None:
            return tuple(pairwise(self.stops))
        from scipy.spatial import Delaunay

        corners = np.sort(Delaunay(self.places).simplices).tolist()
        return tuple(sorted({pair for a, b, c in corners for pair in ((a, b), (b, c), (a, c))}))


def find_poses(photos: PhotoSet, report: Report = silent) -> Poses:
    """Put the photos in pose order, and tell whether they form a line, a ring or a sheet."""
    images = photos.focused
    likeness = compare(images, report)
    loop = shortest_loop(likeness.costs)
    if _goes_round(loop, likeness):
        start = int(likeness.costs[np.roll(loop, 1), loop].argmax())
        return Poses(Layout.RING, _rightwards(np.roll(loop, -start), likeness))
    order, distances = shortest_path(likeness.costs), geodesics(likeness)
    # On a line, the path through all photos is no longer than the way from one end to the other.
    if len(order) >= 8 and distances.max() < 0.68 * distances[order[:-1], order[1:]].sum():
        places = sheet_places(images, likeness, distances, report)
        narrow, wide = np.linalg.eigvalsh(np.cov(places.T))
        if narrow > 0.25**2 * wide:
            return Poses(Layout.SHEET, _rightwards(_winding(places), likeness), places)
    return Poses(Layout.LINE, _rightwards(order, likeness))


def in_given_order(found: Poses, names: Sequence[str], given: Sequence[str]) -> Poses:
    """The user's order in place of the one found. A photo not in it follows its found neighbour."""
    order = [names.index(name) for name in dict.fromkeys(given) if name in names]
    if not order:
        return found
    for before, photo in pairwise((None, *found.order)):
        if photo is not None and photo not in order:
            order.insert(0 if before is None else order.index(before) + 1, photo)
    return Poses(Layout.RING if found.layout is Layout.RING else Layout.LINE, tuple(order))


def _rightwards(order: Indices, likeness: Likeness) -> tuple[int, ...]:
    travel = likeness.steps[order[:-1], order[1:], 0].sum()
    return tuple((order if travel >= 0 else order[::-1]).tolist())


def _goes_round(loop: Indices, likeness: Likeness) -> bool:
    """Whether the loop has no gap much wider than the rest, and the motion never turns back."""
    if len(loop) < 8:
        return False
    after = np.roll(loop, -1)
    gaps = np.sort(likeness.costs[loop, after])
    steps = likeness.steps[loop, after]
    onwards = steps @ steps.sum(axis=0) > 0
    return bool(
        gaps[-1] < 1.25 * gaps[-2] and gaps[-1] < 1.8 * np.median(gaps) and onwards.mean() > 0.8
    )


def _winding(places: Floats) -> Indices:
    """A path that runs along the rows, since a change of tilt is made to cost more."""
    return shortest_path(np.linalg.norm((places - places[:, None]) * (1, 2), axis=2))
