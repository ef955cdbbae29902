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

from facesynth.base.arrays import Floats, Mask
from facesynth.base.imaging import resized
from facesynth.flow.costs import Lines, Pair

_DOUBLE_STEP = 2.5
"""What a change of two levels costs, in changes of one."""
_COUPLING = 0.3
"""How much a row is told of the columns' verdict."""
_WINDOW = cv2.getGaussianKernel(3, 0.7)
"""Over which costs are gathered."""


class Found(NamedTuple):
    """The result of a search."""

    distances: Floats
    """How far to go on from the start along the direction, in pixels, (height, width)."""
    cost: float
    """The mean mismatch there, where 1 is that of being two pixels off in a typical place."""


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
    height, count, _, width = costs.shape  # The third axis is the try.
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
