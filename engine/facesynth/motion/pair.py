"""The motion between two photos, from a wide coarse search down to a fraction of a pixel."""

import math

import cv2
import numpy as np

from facesynth.arrays import Floats, Image
from facesynth.imaging import as_bytes, blurred, resized, shape_with
from facesynth.motion.fields import dis_flow, rescaled
from facesynth.motion.search import describe, search

PIXELS = 9000
"""The size of the fields."""
_SCOUT_PIXELS = 1200
_COARSE_PIXELS = 5000


def moves_between(first: Image, second: Image, heading: float = 0.0) -> Floats:
    """The move m at each pixel p of the halfway view, so that first(p - m) = second(p + m).

    The head turns roughly along the line at `heading`, in radians anticlockwise from level.
    """
    shape = shape_with(PIXELS, first.shape)
    a, b = resized(first, shape), resized(second, shape)
    if not heading:
        return _level_moves(a, b)
    level = cv2.getRotationMatrix2D(
        ((shape[1] - 1) / 2, (shape[0] - 1) / 2), -math.degrees(heading), 1
    )
    a, b = (cv2.warpAffine(x, level, shape[::-1], borderMode=cv2.BORDER_REPLICATE) for x in (a, b))
    back = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    moves = cv2.warpAffine(_level_moves(a, b), level, shape[::-1], None, back, cv2.BORDER_REPLICATE)
    return np.asarray(moves @ level[:, :2], np.float32)


def cautious_moves(first: Image, second: Image) -> Floats:
    """Another way, for photos too unlike to match in detail: follow only the broad shapes."""
    a, b = (describe(resized(x, shape_with(_SCOUT_PIXELS, x.shape)), 3) for x in (first, second))
    moves = np.zeros((*a.shape[:2], 2), np.float32)
    moves[..., 0] = blurred(_domed(search(a, b, moves, _all_levels(a), 0.6), 5), 1.2)
    moves[..., 1] = blurred(_search_down(a, b, moves, 4), 2)
    return rescaled(moves, shape_with(PIXELS, first.shape))


def _level_moves(first: Image, second: Image) -> Floats:
    shape = shape_with(_COARSE_PIXELS, first.shape)
    a, b = (describe(resized(image, shape), 1.3) for image in (first, second))
    moves = np.zeros((*shape, 2), np.float32)
    moves[..., 1] = _drop(a, b)
    moves[..., 0] = blurred(_domed(search(a, b, moves, _reach(a, b, moves), 0.3), 9), 1.4)

    moves = rescaled(moves, first.shape)
    a, b = describe(first, 2), describe(second, 2)
    moves[..., 1] += blurred(_search_down(a, b, moves, 4), 3)
    moves[..., 0] += blurred(search(a, b, moves, range(-3, 4), 0.4), 2)
    return moves


def _drop(first: Floats, second: Floats) -> float:
    """Half of how far the whole picture has slid down, which a level search could not follow."""
    flow = dis_flow(as_bytes(2.55 * first[..., 0]), as_bytes(2.55 * second[..., 0]), quick=True)
    return float(np.median(flow[..., 1])) / 2


def _reach(first: Floats, second: Floats, start: Floats) -> range:
    """The levels worth searching: half as far again as anything moves in a tiny trial."""
    a, b = (resized(x, shape_with(_SCOUT_PIXELS, x.shape)) for x in (first, second))
    found = search(a, b, rescaled(start, a.shape), _all_levels(a), 0.2)
    low, high = 3 * np.quantile(found, [0.005, 0.995]) * first.shape[1] / a.shape[1]
    return range(min(round(low), 0) - 4, max(round(high), 0) + 5)


def _all_levels(picture: Floats) -> range:
    half = picture.shape[1] // 2
    return range(-half, half + 1)


def _search_down(first: Floats, second: Floats, start: Floats, reach: int) -> Floats:
    """What to add to the y of the moves. It is small and smooth."""
    a, b, moves = (np.asarray(cv2.transpose(x)) for x in (first, second, start))
    return search(a, b, moves[..., ::-1], range(-reach, reach + 1), 0.7).T


def _domed(moves: Floats, size: int) -> Floats:
    """Fill dents: a head is convex, so no small part of it lags behind what surrounds it."""
    quarter = moves.shape[1] // 4
    way = 1 if moves[:, quarter:-quarter].mean() >= moves.mean() else -1
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (size, size))
    return way * np.asarray(cv2.morphologyEx(way * moves, cv2.MORPH_CLOSE, disc))
