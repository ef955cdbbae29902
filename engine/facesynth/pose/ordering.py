"""Each photo's neighbours in pose, found from the pixels alone."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from facesynth.base.arrays import Floats, Indices
from facesynth.base.photos import PhotoSet
from facesynth.base.progress import Report, silent
from facesynth.pose.comparison import Comparison, compare
from facesynth.pose.layout import Layout
from facesynth.pose.layouts.line import Line
from facesynth.pose.layouts.ring import Ring
from facesynth.pose.layouts.sheet import Sheet
from facesynth.pose.pan_tilt import geodesics, sheet_places
from facesynth.pose.tours import shortest_loop, shortest_path


def find_layout(photos: PhotoSet, report: Report = silent) -> Layout:
    """Put the photos in pose order, and tell whether they form a line, a ring or a sheet."""
    images = photos.focused
    comparison = compare(images, report)
    loop = shortest_loop(comparison.costs)
    if _goes_round(loop, comparison):
        start = int(comparison.costs[np.roll(loop, 1), loop].argmax())
        return Ring(_rightwards(np.roll(loop, -start), comparison))
    order, distances = shortest_path(comparison.costs), geodesics(comparison)
    # On a line, the path through all photos is no longer than the way from one end to the other.
    if len(order) >= 8 and distances.max() < 0.68 * distances[order[:-1], order[1:]].sum():
        places = sheet_places(images, comparison, distances, report)
        narrow, wide = np.linalg.eigvalsh(np.cov(places.T))
        if narrow > 0.25**2 * wide:
            return Sheet(_rightwards(_winding(places), comparison), places)
    return Line(_rightwards(order, comparison))


def in_given_order(found: Layout, names: Sequence[str], given: Sequence[str]) -> Layout:
    """The user's order in place of the one found. A photo not in it follows its found neighbour."""
    order = [names.index(name) for name in dict.fromkeys(given) if name in names]
    if not order:
        return found
    for before, photo in pairwise((None, *found.order)):
        if photo is not None and photo not in order:
            order.insert(0 if before is None else order.index(before) + 1, photo)
    return (Ring if found.is_closed else Line)(tuple(order))


def _rightwards(order: Indices, comparison: Comparison) -> tuple[int, ...]:
    travel = comparison.steps[order[:-1], order[1:], 0].sum()
    return tuple((order if travel >= 0 else order[::-1]).tolist())


def _goes_round(loop: Indices, comparison: Comparison) -> bool:
    """Whether the loop has no gap much wider than the rest, and the motion never turns back."""
    if len(loop) < 8:
        return False
    after = np.roll(loop, -1)
    gaps = np.sort(comparison.costs[loop, after])
    steps = comparison.steps[loop, after]
    onwards = steps @ steps.sum(axis=0) > 0
    return bool(
        gaps[-1] < 1.25 * gaps[-2] and gaps[-1] < 1.8 * np.median(gaps) and onwards.mean() > 0.8
    )


def _winding(places: Floats) -> Indices:
    """A path that runs along the rows, since a change of tilt is made to cost more."""
    return shortest_path(np.linalg.norm((places - places[:, None]) * (1, 2), axis=2))
