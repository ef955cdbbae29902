"""One unbroken field of moves between two photos, from wide searches down to narrow ones."""

import math
from typing import NamedTuple

import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import Shape, blurred, resized, shape_with
from facesynth.flow.descriptors import Descriptors, describe
from facesynth.flow.epipolar import Matches, axes
from facesynth.flow.fields import pixel_grid, rescaled, side_of, warped
from facesynth.flow.search import search
from facesynth.flow.splatting import inverted

Pair = tuple[Descriptors, Descriptors]


class _Pass(NamedTuple):
    """How firmly one search holds its field together."""

    stiffness: float
    blur: float
    """The sigma, in pixels, by which its result is smoothed."""


_TRIAL_PIXELS, _PIXELS = 1200, 10_000
_FINEST = 0.6
"""Small photos are searched at this share of their pixels, which makes a large grid quicker."""
_TRIAL, _WIDE, _NARROW = _Pass(0.3, 0.7), _Pass(0.45, 1.8), _Pass(0.2, 1.6)
_FIRST_ACROSS, _LAST_ACROSS = _Pass(0.6, 7), _Pass(0.35, 3)
_NEARBY = range(-4, 5)
"""The levels of the searches that only correct."""
_ACROSS = range(-10, 11)
"""Those of the first search across the lines, for a subject that leans in a still room."""
_SCALE = 1.3
"""Of the detail that is matched, in pixels."""

_ANGLES, _ANGLE_STEP = (0, 45, 90, 135), 20
"""The directions that are tried, in degrees, and how far to each side of the best."""
_UPRIGHT_COST = 0.07
"""Most turns are level. A vertical one must match this much better to be believed."""
_HEADROOM = 1.5
"""The wide search goes this many times as far as anything moved in the trial."""
_LEAD = 0.06
"""The most that a level gains by letting the middle of the subject lead."""
_MIDDLE = (0.7, 1.2)
"""The middle's width and height, over the spread of what changes."""


class _Trial(NamedTuple):
    cost: float
    angle: float
    distances: Floats


def halfway_moves(first: Image, second: Image, matches: Matches) -> Floats:
    """The move m at each pixel p of the halfway view, so that first(p - m) = second(p + m)."""

    def described(pixels: int) -> tuple[Pair, Shape]:
        shape = shape_with(pixels, first.shape)
        return (describe(first, shape, _SCALE), describe(second, shape, _SCALE)), shape

    tiny, tiny_shape = described(_TRIAL_PIXELS)
    trial = _best_trial(tiny, tiny_shape, matches)
    along, normal = axes(trial.angle)
    pair, shape = described(min(_PIXELS, round(_FINEST * first[..., 0].size)))

    def step(
        start: Floats, way: Floats, how: _Pass, levels: range = _NEARBY, lead: Floats | None = None
    ) -> Floats:
        pool = 1 if how is _WIDE else 2
        found = search(pair, start, way, levels, how.stiffness, reward=lead, pool=pool)
        return _moves(blurred(found.distances, how.blur), way)

    moves = matches.moves_across(normal, shape)
    rough = rescaled(_moves(blurred(trial.distances, _TRIAL.blur), along), shape)
    moves += step(moves + rough, normal, _FIRST_ACROSS, _ACROSS)
    levels = _reach(trial.distances * side_of(shape) / side_of(tiny_shape))
    moves += step(moves, along, _WIDE, levels, resized(_lead(tiny, trial.distances), shape))
    moves += step(moves, normal, _LAST_ACROSS)
    return moves + step(moves, along, _NARROW)


def flows_from(moves: Floats) -> tuple[Floats, Floats]:
    """The same motion from each pixel of the first photo to the second, and from the second."""
    return 2 * warped(moves, inverted(-moves)), -2 * warped(moves, inverted(moves))


def _best_trial(pair: Pair, shape: Shape, matches: Matches) -> _Trial:
    """Search everything in several directions, and keep that which explains the photos best."""
    furthest = int(side_of(shape) / 2)

    def tried(angle: float) -> _Trial:
        along, normal = axes(angle)
        start, levels = matches.moves_across(normal, shape), range(-furthest, furthest + 1)
        distances, cost = search(pair, start, along, levels, _TRIAL.stiffness)
        return _Trial(cost + _UPRIGHT_COST * abs(float(along[1])), angle, distances)

    best = min(map(tried, _ANGLES))
    return min(best, tried(best.angle - _ANGLE_STEP), tried(best.angle + _ANGLE_STEP))


def _reach(distances: Floats) -> range:
    """The levels worth searching, given those distances in a trial. Stray pixels do not count."""
    low, high = 2 * _HEADROOM * np.quantile(distances, [0.005, 0.995])
    return range(min(round(low), 0) + _NEARBY.start, max(round(high), 0) + _NEARBY.stop)


def _lead(pair: Pair, distances: Floats) -> Floats:
    """A reward for each level: a bump on the middle of what changes, signed by the way it went.

    The middle of a convex subject moves furthest, and a search is tempted to leave it behind.
    """
    detail: Floats = np.abs(pair[0].tones[..., 3] - pair[1].tones[..., 3])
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
