"""Every pixel's move along one direction, found by searching and not by descent.

Coarse-to-fine optical flow follows a head's outline and loses the face, which moves further. Here
every move is costed at every pixel of the halfway view, and dynamic programming picks the smoothest
good field, as in semi-global stereo matching (Hirschmüller, 2008). Unlike there, the move may not
jump: it changes by at most one pixel per pixel, so neither picture folds, and no part of either can
be skipped. Without that rule, the cheapest way to match a nose is to leave it out.

A *move* m at pixel p of the halfway view says that first(p - m) = second(p + m).
"""

from typing import NamedTuple, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from facesynth.base.arrays import Floats
from facesynth.base.imaging import resized
from facesynth.base.threads import even_slices
from facesynth.flow.descriptors import Descriptors, typical_difference
from facesynth.flow.fields import pixel_grid

_DETAIL_REWARD = 0.7
"""Matched detail beats matched blankness by this share of its strength."""
_DOUBLE_STEP = 2.5
"""What a change of two levels costs, in changes of one."""
_COUPLING = 0.3
"""How much a row is told of the columns' verdict."""
_WINDOW = 0.7
"""The sigma, in pixels, over which costs are pooled."""
_BATCH_PIXELS = 30_000
"""Levels are costed together up to this size, which spares calls and stays in the cache."""


class Found(NamedTuple):
    """The result of a search."""

    distances: Floats
    """How far to go on from the start along the direction, in pixels, (height, width)."""
    cost: float
    """The mean mismatch there, where 1 is that of being two pixels off in a typical place."""


def search(
    pair: tuple[Descriptors, Descriptors],
    start: Floats,
    direction: Floats,
    levels: range,
    stiffness: float,
    *,
    reward: Floats | None = None,
    pool: int = 1,
) -> Found:
    """Search from the moves `start`, (height, width, 2), along a unit `direction`, (2,).

    Level d adds d / 2 pixels to the move. `stiffness` is the price of a change of one level between
    neighbouring pixels, and `reward`, (height, width), is a gain for each level. Squares of `pool`
    pixels a side share one answer, which is quicker.
    """
    costs, outside = _costs(pair, start, direction, levels, pool)
    if reward is not None:
        costs -= np.array(levels, np.float32)[:, None, None] * reward
    # What has left the frame cannot be matched: it costs less than a guess, more than a match.
    np.copyto(costs, (costs.min(axis=0) + costs.mean(axis=0)) / 2, where=outside)
    totals = costs + _COUPLING * messages(costs.transpose(1, 0, 2), stiffness).transpose(1, 0, 2)
    totals += messages(totals.transpose(2, 0, 1), stiffness).transpose(1, 2, 0)
    best = _lowest(totals)
    cost = np.take_along_axis(costs, best.round().astype(int)[None], axis=0).mean()
    return Found(resized((levels.start + best) / 2, start.shape), float(cost))


def messages(costs: Floats, stiffness: float) -> Floats:
    """The least cost of the rest of each line, given a pixel's level.

    `costs` is (position along the line, level, line).
    """
    length, levels, lines = costs.shape
    both_ways = np.empty((length, levels, 2 * lines), np.float32)
    both_ways[..., :lines] = costs
    both_ways[..., lines:] = both_ways[::-1, :, :lines]
    heard = np.zeros_like(both_ways)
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


def _costs(
    pair: tuple[Descriptors, Descriptors],
    start: Floats,
    direction: Floats,
    levels: range,
    pool: int,
) -> tuple[Floats, NDArray[np.bool_]]:
    """Each level's mismatch, and whether either end is outside its frame: both (level, y, x)."""
    (first, second), (height, width) = pair, start.shape[:2]
    unit = sum(
        typical_difference(each.tones, 4).sum() + typical_difference(each.edges, 4)[:2].sum()
        for each in pair
    ) / len(pair)
    weights = np.array([[1, 1, 1, 1], [1, 1, 0, -_DETAIL_REWARD]]) / unit
    # Negating one side's strength makes the absolute difference add the two.
    negated = cast(Floats, cv2.transform(second.edges, np.diag([1.0, 1, 1, -1])))
    compared = (first.tones, second.tones, weights[:1]), (first.edges, negated, weights[1:])

    # Places are in the descriptors' pixels, of which a level is one. Levels are stacked downwards.
    centres, step = 2 * pixel_grid(height, width) + 0.5, np.tile(direction, (height, width, 1))
    shape = len(levels), height // pool, width // pool
    costs, outside = np.empty(shape, np.float32), np.empty(shape, bool)
    for batch in even_slices(len(levels), max(1, _BATCH_PIXELS // (height * width))):
        moves = 2 * start + np.array(levels[batch], np.float32)[:, None, None, None] * step
        here, there = ((centres + side * moves).reshape(-1, width, 2) for side in (-1, 1))
        tones, edges = (
            cv2.transform(cv2.absdiff(_sampled(a, here), _sampled(b, there)), weight)
            for a, b, weight in compared
        )
        mismatches = cast(Floats, cv2.add(tones, edges)).reshape(-1, height, width)
        for cost, mismatch in zip(costs[batch], mismatches, strict=True):
            smooth = cast(Floats, cv2.GaussianBlur(mismatch, (3, 3), _WINDOW))
            cost[:] = resized(smooth[: pool * shape[1], : pool * shape[2]], cost.shape)
        seen = [cv2.inRange(end, (-1, -1), (2 * width, 2 * height)) for end in (here, there)]
        lost = (np.minimum(*seen) == 0).reshape(-1, height, width)
        outside[batch] = lost[:, pool - 1 :: pool, pool - 1 :: pool]
    return costs, outside


def _sampled(picture: Floats, places: Floats) -> Floats:
    sampled = cv2.remap(picture, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return cast(Floats, sampled)


def _lowest(costs: Floats) -> Floats:
    """Where along the first axis the costs are least, to a fraction, by a parabola."""
    best = costs.argmin(axis=0).clip(1, len(costs) - 2)
    before, at, after = np.take_along_axis(costs, best + np.arange(-1, 2)[:, None, None], axis=0)
    fraction = (before - after) / (2 * np.maximum(before + after - 2 * at, 1e-6))
    return np.asarray(best + fraction.clip(-0.5, 0.5), np.float32)
