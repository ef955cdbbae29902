"""The horizontal move of every pixel between two pictures, found by searching, not by descent.

Coarse-to-fine optical flow follows a head's outline and loses the face, which moves further. Here
every move is costed at every pixel of the halfway view, and dynamic programming picks the smoothest
good field, as in semi-global stereo matching (Hirschmüller, 2008). Unlike there, the move may not
jump: it changes by at most one pixel per pixel, so neither picture folds, and no part of either can
be skipped. Without that rule, the cheapest way to match a nose is to leave it out.
"""

from typing import cast

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import blurred, lab, resized
from facesynth.flow.fields import warped

_WEIGHTS = np.array([[0.15, 0.25, 1.0, -0.5]], np.float32)
"""Of the channels of `describe`. The last is a reward: matched detail beats matched blankness."""
_CONTRAST = 4.0
"""Detail weaker than this, in CIELAB lightness, is not amplified."""
_DOUBLE_STEP = 2.5
"""What a change of two levels costs, in changes of one."""
_COUPLING = 0.3
"""How much a row is told of the columns' verdict."""


def describe(image: Image, scale: float) -> Floats:
    """Lightness, redness, detail finer than `scale` at an even contrast, and its strength."""
    lightness, redness, _ = np.moveaxis(lab(image), 2, 0)
    detail = lightness - blurred(lightness, scale)
    detail *= 2 * _CONTRAST / np.sqrt(blurred(detail**2, 3) + _CONTRAST**2)
    return np.asarray(cv2.merge([lightness, redness, detail, np.abs(detail)]), np.float32)


def search(
    first: Floats,
    second: Floats,
    start: Floats,
    levels: range,
    stiffness: float,
    *,
    prior: Floats | None = None,
    worst: float = np.inf,
    pool: int = 1,
) -> Floats:
    """What to add to the x of the moves `start`, between two described pictures.

    Level d is a move of d / 2 pixels each way. `stiffness` is the price of a change of one level
    between neighbouring pixels, where 1 is the cost of being two pixels off in a typical place.
    `prior` is a reward per level at each pixel, and no mismatch costs more than `worst`.
    Squares of `pool` pixels a side share one answer, which is quicker.
    """
    unit = np.mean([cv2.mean(cv2.absdiff(f[:, 2:], f[:, :-2])) for f in (first, second)], axis=0)
    costs = _costs(warped(first, -start), warped(second, start), levels, pool)
    costs /= float(unit[:3] @ _WEIGHTS[0, :3]) + 1e-6
    np.minimum(costs, worst, out=costs)
    if prior is not None:
        costs -= np.array(levels, np.float32)[:, None, None] * prior
    down = _COUPLING * messages(costs.transpose(1, 0, 2), stiffness).transpose(1, 0, 2)
    costs += down
    costs += messages(costs.transpose(2, 0, 1), stiffness).transpose(1, 2, 0)
    return resized((levels.start + _lowest(costs)) / 2, first.shape)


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


def _costs(first: Floats, second: Floats, levels: range, pool: int) -> Floats:
    """The mismatch of first(x - d / 2) and second(x + d / 2) at each level d: (level, y, x)."""
    height, width = first.shape[:2]
    margin = max(-levels.start, levels.stop) // 2 + 1
    # Negating one side's strength makes the absolute difference add the two.
    a, b = (
        _half_steps(first, margin),
        _half_steps(second * np.array([1, 1, 1, -1], np.float32), margin),
    )
    costs = np.empty((len(levels), height // pool, width // pool), np.float32)
    for cost, d in zip(costs, levels, strict=True):
        (i, half), j = divmod(2 * margin - d, 2), (2 * margin + d) // 2
        mismatch = cv2.absdiff(a[half][:, i : i + width], b[half][:, j : j + width])
        smooth = cast(Floats, cv2.GaussianBlur(cv2.transform(mismatch, _WEIGHTS), (3, 3), 0.7))
        whole = smooth[: len(cost) * pool, : cost.shape[1] * pool]
        cost[:] = resized(whole, cost.shape) if pool > 1 else whole
    # What has left the frame cannot be matched: it costs less than a guess, more than a match.
    columns = pool * np.arange(width // pool)
    to_edge = np.minimum(columns, columns[::-1])
    outside = 2 * to_edge < np.abs(levels)[:, None, None]
    np.copyto(costs, 0.7 * costs.mean(axis=0), where=outside)
    return costs


def _half_steps(picture: Floats, margin: int) -> list[Floats]:
    """The picture with a margin left and right, and the same half a pixel further on."""
    padded = cv2.copyMakeBorder(picture, 0, 0, margin, margin, cv2.BORDER_REPLICATE)
    halfway = cv2.filter2D(padded, -1, np.array([[-1, 9, 9, -1]]) / 16, anchor=(1, 0))
    return [np.asarray(padded), np.asarray(halfway)]


def _lowest(costs: Floats) -> Floats:
    """Where along the first axis the costs are least, to a fraction, by a parabola."""
    best = costs.argmin(axis=0).clip(1, len(costs) - 2)
    before, at, after = np.take_along_axis(costs, best + np.arange(-1, 2)[:, None, None], axis=0)
    fraction = (before - after) / (2 * np.maximum(before + after - 2 * at, 1e-6))
    return np.asarray(best + fraction.clip(-0.5, 0.5), np.float32)
