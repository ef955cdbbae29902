"""Every pixel's move along one direction, found by searching and not by descent.

Coarse-to-fine optical flow follows a head's outline and loses the face, which moves further. Here
every move is costed at every pixel of the halfway view, and dynamic programming picks the smoothest
good field, as in semi-global stereo matching (Hirschmüller, 2008). Unlike there, the move may not
jump: it changes by at most one pixel per pixel, so neither picture folds, and no part of either can
be skipped. Without that rule, the cheapest way to match a nose is to leave it out.

A *move* m at pixel p of the halfway view says that first(p - m) = second(p + m).
"""

from collections.abc import Sequence
from typing import NamedTuple, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from facesynth.base.arrays import Floats, Image, Mask
from facesynth.base.imaging import resized
from facesynth.base.threads import even_slices
from facesynth.flow.descriptors import CHANNEL_WEIGHTS, RIM, STRENGTH, Descriptors
from facesynth.flow.fields import pixel_grid

_DOUBLE_STEP = 2.5
"""What a change of two levels costs, in changes of one."""
_COUPLING = 0.3
"""How much a row is told of the columns' verdict."""
_WINDOW = cv2.getGaussianKernel(3, 0.7)
"""Over which costs are gathered."""
_BATCH = 100_000
"""So many costs are worked out together, which spares calls and stays in the cache."""
_CENTRE = 1.25
"""Of the field's first pixel, among the descriptors. Being a quarter off a whole pixel, the two
ends of a move are rounded at different moves, which halves the error of their distance."""


class Lines(NamedTuple):
    """Where a search looks."""

    start: Floats
    """The moves at level 0, in pixels of the field, (height, width, 2)."""
    direction: Floats
    """A unit vector, (2,). Level d adds d / 2 pixels along it."""


class Found(NamedTuple):
    """The result of a search."""

    distances: Floats
    """How far to go on from the start along the direction, in pixels, (height, width)."""
    cost: float
    """The mean mismatch there, where 1 is that of being two pixels off in a typical place."""


class Pair:
    """Two pictures to search between."""

    def __init__(self, first: Descriptors, second: Descriptors) -> None:
        self.first, self.second, self.shape = first, second, first.shape
        # With one side's strength and rim negated, the absolute difference adds the two.
        negated = second.channels.copy()
        negated[..., STRENGTH] = -negated[..., STRENGTH]
        negated[..., RIM] = -negated[..., RIM]
        # OpenCV fetches four channels fastest, whatever their size.
        self._words = first.channels.view(np.uint16), negated.view(np.uint16)
        self._weights = CHANNEL_WEIGHTS * (2 / (first.typical + second.typical))

    def costs(self, lines: Lines, levels: range) -> tuple[Floats, Mask]:
        """Each level's mismatch, and whether either end is outside its frame.

        Both are (y, level, x).
        """
        # Places are in the descriptors' pixels, of which a level is one.
        centres, start = 2 * pixel_grid(*self.shape) + _CENTRE, 2 * lines.start
        height, width = centres.shape[:2]
        steps = np.outer(np.array(levels, np.float32), np.tile(lines.direction, width))
        here, there = ((centres + side * start).reshape(height, 1, -1) for side in (-1, 1))
        shape = height, len(levels), width
        costs, outside = np.empty(shape, np.float32), np.empty(shape, bool)
        for rows in even_slices(height, max(1, _BATCH // (len(levels) * width))):
            ends = map(_fetched, self._words, (here[rows] - steps, there[rows] + steps))
            differences = cv2.absdiff(*ends).reshape(-1, len(self._weights))
            np.dot(differences.astype(np.float32), self._weights, out=costs[rows].reshape(-1))
            np.not_equal(differences[:, RIM], 0, out=outside[rows].reshape(-1))
        return costs, outside


def search(
    pair: Pair,
    tries: Sequence[Lines],
    levels: range,
    stiffness: float,
    *,
    reward: Floats | None = None,
    pool: int = 1,
) -> list[Found]:
    """Search along each of several sets of lines, which is quicker together than one by one.

    `stiffness` is the price of a change of one level between neighbouring answers, and `reward`,
    (height, width), is a gain for each level. Squares of `pool` pixels a side share one answer,
    which is quicker.
    """
    volumes = [_pooled(*pair.costs(lines, levels), pool) for lines in tries]
    costs, outside = (np.stack(parts, axis=2) for parts in zip(*volumes, strict=True))
    height, count, _, width = costs.shape
    if reward is not None:
        gains = np.array(levels, np.float32)[:, None, None]
        costs -= gains * resized(reward, (height, width))[:, None, None]
    # What has left the frame cannot be matched: it costs less than a guess, more than a match.
    unknown = (costs.min(axis=1, keepdims=True) + costs.mean(axis=1, keepdims=True)) / 2
    np.copyto(costs, unknown, where=outside)
    totals: Floats = messages(costs.reshape(height, count, -1), stiffness).reshape(costs.shape)
    totals *= _COUPLING
    totals += costs
    totals = np.ascontiguousarray(totals.transpose(3, 1, 2, 0)).reshape(width, count, -1)
    totals += messages(totals, stiffness)
    best = _lowest(totals).reshape(width, -1, height).transpose(2, 1, 0)  # (y, try, x)
    least = np.take_along_axis(costs, best.round().astype(int)[:, None], axis=1)
    return [
        Found(resized((levels.start + best[:, i]) / 2, pair.shape), float(least[:, 0, i].mean()))
        for i in range(len(tries))
    ]


def messages(costs: Floats, stiffness: float) -> Floats:
    """The least cost of the rest of each line, given a pixel's level.

    `costs` is (position along the line, level, line).
    """
    length, levels, lines = costs.shape
    both_ways = np.empty((length, levels, 2 * lines), np.float32)
    both_ways[..., :lines] = costs
    both_ways[..., lines:] = both_ways[::-1, :, :lines]
    heard = np.empty_like(both_ways)
    heard[0] = 0
    walled = np.full((levels + 4, 2 * lines), np.inf, np.float32)
    two_below, below, same, above, two_above = (walled[i : i + levels] for i in range(5))
    step, further = np.float32(stiffness), np.float32((_DOUBLE_STEP - 1) * stiffness)
    for i in range(1, length):
        np.add(both_ways[i - 1], heard[i - 1], out=same)
        best = np.minimum(two_below, two_above, out=heard[i])
        best += further
        np.minimum(best, below, out=best)
        np.minimum(best, above, out=best)
        best += step
        np.minimum(best, same, out=best)
    return heard[:, :, :lines] + heard[::-1, :, lines:]


def _fetched(words: NDArray[np.uint16], places: Floats) -> Image:
    """The descriptors nearest to places (rows, levels, 2 width), as bytes."""
    places = places.reshape(-1, places.shape[2] // 2, 2)
    found = cv2.remap(words, places, None, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
    return cast(Image, found.view(np.uint8).reshape(len(found), -1))


def _pooled(costs: Floats, outside: Mask, pool: int) -> tuple[Floats, Mask]:
    """Costs (y, level, x) over a window, and for squares of `pool` pixels a side."""
    height, count, width = costs.shape
    costs = cast(Floats, cv2.filter2D(costs.reshape(height, -1), -1, _WINDOW))
    costs = cast(Floats, cv2.filter2D(costs.reshape(-1, width), -1, _WINDOW.T))
    rows, columns = height // pool, width // pool
    whole = costs.reshape(height, count, width)[: pool * rows, :, : pool * columns]
    costs = resized(whole.reshape(pool * rows, -1), (rows, count * columns))
    return costs.reshape(rows, count, columns), outside[pool - 1 :: pool, :, pool - 1 :: pool]


def _lowest(costs: Floats) -> Floats:
    """Where along the second of three axes the costs are least, to a fraction, by a parabola."""
    length, levels, lines = costs.shape
    best = costs.argmin(axis=1).clip(1, levels - 2)
    flat = (np.arange(length)[:, None] * levels + best) * lines + np.arange(lines)
    before, at, after = (costs.take(flat + side * lines) for side in (-1, 0, 1))
    fraction = (before - after) / (2 * np.maximum(before + after - 2 * at, 1e-6))
    return np.asarray(best + fraction.clip(-0.5, 0.5), np.float32)
