"""One unbroken field of moves between two photos, from wide searches down to narrow ones."""

import math
from typing import NamedTuple, Self

import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import blurred, resized, shape_with
from facesynth.flow.costs import Lines, Pair
from facesynth.flow.descriptors import DETAIL, Descriptors, describe
from facesynth.flow.epipolar import Matches, axes
from facesynth.flow.fields import pixel_grid, rescaled, side_of, warped
from facesynth.flow.search import search
from facesynth.flow.splatting import inverted


class _Pass(NamedTuple):
    """How firmly one search holds its field together."""

    stiffness: float
    blur: float
    """The sigma, in pixels, by which its result is smoothed."""
    pool: int = 1
    """The side of the squares of pixels that share one answer."""


_TRIAL_PIXELS, _PIXELS = 1200, 10_000
_FINEST = 0.6
"""Small photos are searched at this share of their pixels, which makes a large grid quicker."""
_TRIAL, _WIDE, _NARROW = _Pass(0.3, 0.7), _Pass(0.45, 1.8), _Pass(0.2, 1.6, 2)
_FIRST_ACROSS, _LAST_ACROSS = _Pass(0.6, 7, 2), _Pass(0.35, 3, 2)
_NEARBY = range(-4, 5)
"""The levels of the searches that only correct."""
_ACROSS = range(-10, 11)
"""Those of the first search across the lines, for a subject that leans in a still room."""
_SCALE = 1.3
"""Of the detail that is matched, in pixels."""

_ANGLES, _BESIDE = (0, 45, 90, 135), np.array([-20, 20])
"""The directions that are tried, in degrees, and how far to each side of the best."""
_UPRIGHT_COST = 0.07
"""Most turns are level. A vertical one must match this much better to be believed."""
_HEADROOM = 1.25
"""The wide search goes this many times as far as anything moved in the trial."""
_LEAD = 0.06
"""The most that a level gains by letting the middle of the subject lead."""
_MIDDLE = (0.7, 1.2)
"""The middle's width and height, over the spread of what changes."""


class _Trial(NamedTuple):
    cost: float
    angle: float
    distances: Floats


class Scales(NamedTuple):
    """A photo as it is searched."""

    tiny: Descriptors
    fine: Descriptors

    @classmethod
    def of(cls, image: Image) -> Self:
        sizes = _TRIAL_PIXELS, min(_PIXELS, round(_FINEST * image[..., 0].size))
        return cls(*(describe(image, shape_with(size, image.shape), _SCALE) for size in sizes))


def halfway_moves(
    first: Scales, second: Scales, matches: Matches, angle: float | None = None
) -> Floats:
    """The move m at each pixel p of the halfway view, so that first(p - m) = second(p + m).

    If the direction is roughly known, its `angle` in degrees spares trying the others.
    """
    tiny, pair = Pair(first.tiny, second.tiny), Pair(first.fine, second.fine)
    if angle is None:
        trial = _best_trial(tiny, matches, *_ANGLES)
        trial = min(trial, _best_trial(tiny, matches, *(trial.angle + _BESIDE)))
    else:
        nearest = _ANGLES[np.abs(np.sin(np.radians(np.subtract(_ANGLES, angle)))).argmin()]
        trial = _best_trial(tiny, matches, nearest, *(nearest + _BESIDE))
    (along, normal), shape = axes(trial.angle), pair.shape

    def step(
        start: Floats, way: Floats, how: _Pass, levels: range = _NEARBY, lead: Floats | None = None
    ) -> Floats:
        lines = [Lines(start, way)]
        (found,) = search(pair, lines, levels, how.stiffness, reward=lead, pool=how.pool)
        return _moves(blurred(found.distances, how.blur), way)

    (moves,) = matches.moves_across(normal[None], shape)
    rough = rescaled(_moves(blurred(trial.distances, _TRIAL.blur), along), shape)
    moves += step(moves + rough, normal, _FIRST_ACROSS, _ACROSS)
    levels = _reach(trial.distances * side_of(shape) / side_of(tiny.shape))
    moves += step(moves, along, _WIDE, levels, _lead(tiny, trial.distances))
    moves += step(moves, normal, _LAST_ACROSS)
    return moves + step(moves, along, _NARROW)


def trial_moves(first: Scales, second: Scales, matches: Matches) -> Floats:
    """`halfway_moves` between near photos, as far as the first trials tell."""
    pair = Pair(first.tiny, second.tiny)
    trial = _best_trial(pair, matches, *_ANGLES, reach=1 / 3)
    along, normal = axes(trial.angle)
    return matches.moves_across(normal[None], pair.shape)[0] + _moves(trial.distances, along)


def flows_from(moves: Floats) -> tuple[Floats, Floats]:
    """The same motion from each pixel of the first photo to the second, and from the second."""
    return 2 * warped(moves, inverted(-moves)), -2 * warped(moves, inverted(moves))


def _best_trial(pair: Pair, matches: Matches, *angles: float, reach: float = 1 / 2) -> _Trial:
    """The best of searches in these directions, as far as `reach` of the picture's side."""
    furthest = int(reach * side_of(pair.shape))
    directions, normals = np.swapaxes([axes(angle) for angle in angles], 0, 1)
    tries = list(map(Lines, matches.moves_across(normals, pair.shape), directions))
    found = search(pair, tries, range(-furthest, furthest + 1), _TRIAL.stiffness)
    return min(
        _Trial(cost + _UPRIGHT_COST * abs(float(lines.direction[1])), angle, distances)
        for angle, lines, (distances, cost) in zip(angles, tries, found, strict=True)
    )


def _reach(distances: Floats) -> range:
    """The levels worth searching, given those distances in a trial. Stray pixels do not count."""
    low, high = 2 * _HEADROOM * np.quantile(distances, [0.005, 0.995])
    return range(min(round(low), 0) + _NEARBY.start, max(round(high), 0) + _NEARBY.stop)


def _lead(pair: Pair, distances: Floats) -> Floats:
    """A reward for each level: a bump on the middle of what changes, signed by the way it went.

    The middle of a convex subject moves furthest, and a search is tempted to leave it behind.
    """
    first, second = (each.channels[1:-1, 1:-1, DETAIL] for each in (pair.first, pair.second))
    detail: Floats = np.abs(first.astype(np.float32) - second)
    change = blurred(resized(detail, distances.shape), 1) ** 2 + 1e-9
    change /= change.sum()
    grid = pixel_grid(*distances.shape)
    squares = (grid - np.tensordot(change, grid)) ** 2
    spread = np.tensordot(change, squares) * np.square(_MIDDLE) + 1e-6
    bump = np.exp(-(squares / spread).sum(axis=2) / 2)
    way = math.tanh(2 * (np.average(distances, weights=bump + 1e-9) - distances.mean()))
    return np.asarray(_LEAD * way * (bump - bump.mean()), np.float32)


def _moves(distances: Floats, direction: Floats) -> Floats:
    return np.dstack([distances * direction[0], distances * direction[1]])
