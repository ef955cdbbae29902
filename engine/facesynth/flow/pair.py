"""The motion between two photos, from a wide coarse search down to a fraction of a pixel."""

import math
from typing import cast

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import Picture, as_bytes, blurred, lab, resized, shape_with
from facesynth.flow.fields import dis_flow, pixel_grid, rescaled
from facesynth.flow.salience import face_weights
from facesynth.flow.search import describe, search

PIXELS = 9000
"""The size of the fields."""
_SCOUT_PIXELS = 1200
_WIDE_PIXELS = 3000
_COARSE_PIXELS = 5000


def reduced(photo: Image) -> Image:
    """At the size of the fields, or at twice that if it is large."""
    height, width = shape_with(PIXELS, photo.shape)
    zoom = 2 if len(photo) >= 4 * height else 1
    return resized(photo, (zoom * height, zoom * width))


def moves_between(first: Image, second: Image, heading: float = 0, wide: bool = False) -> Floats:
    """The move m at each pixel p of the halfway view, so that first(p - m) = second(p + m).

    The photos are `reduced`. The head turns roughly along the line at `heading`, in radians
    anticlockwise from level. `wide` is another way, for photos too far apart to match in detail.
    """
    estimate = _wide_moves if wide else _close_moves
    height, width = first.shape[:2]
    zoom = round(math.sqrt(height * width / PIXELS))
    shape = height // zoom, width // zoom
    level = cv2.getRotationMatrix2D(((width - 1) / 2, (height - 1) / 2), -math.degrees(heading), 1)

    def turned(picture: Picture, how: int = cv2.INTER_LINEAR) -> Picture:
        if not heading:
            return picture
        size = width, height
        return cast(Picture, cv2.warpAffine(picture, level, size, None, how, cv2.BORDER_REPLICATE))

    a, b = turned(first), turned(second)
    moves = rescaled(estimate(resized(a, shape), resized(b, shape)), a.shape)
    if zoom > 1 and not wide:
        # In a large photo, a fraction of a pixel at the fields' size shows as a doubled outline.
        last = search(describe(a, 2), describe(b, 2), moves, range(-3, 4), 0.1, pool=4)
        moves[..., 0] += blurred(last, 2)
    moves = turned(moves, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    return rescaled(np.asarray(cv2.transform(moves, level[:, :2].T), np.float32), shape)


def _close_moves(first: Image, second: Image) -> Floats:
    small = [resized(image, shape_with(_COARSE_PIXELS, image.shape)) for image in (first, second)]
    a, b = (describe(image, 1.3) for image in small)
    moves = np.zeros((*a.shape[:2], 2), np.float32)
    moves[..., 1] = _drop(a, b)
    across = search(a, b, moves, _reach(a, b, moves), 0.3, prior=0.04 * _face_motion_prior(*small))
    moves[..., 0] = blurred(_fill_concavities(across, 9), 1.4)

    moves = rescaled(moves, first.shape)
    a, b = describe(first, 2), describe(second, 2)
    moves[..., 1] += blurred(_search_down(a, b, moves), 3)
    moves[..., 0] += blurred(search(a, b, moves, range(-3, 4), 0.2, pool=2), 1.7)
    return moves


def _wide_moves(first: Image, second: Image) -> Floats:
    """Search everything, forgive what one photo hides, and lean harder on where the face went."""
    small = [resized(image, shape_with(_WIDE_PIXELS, image.shape)) for image in (first, second)]
    a, b = (describe(image, 1.5) for image in small)
    moves = np.zeros((*a.shape[:2], 2), np.float32)
    moves[..., 1] = _drop(a, b)
    across = search(
        a, b, moves, _all_levels(a), 0.3, prior=0.06 * _face_motion_prior(*small), worst=1.5
    )
    moves[..., 0] = blurred(_fill_concavities(across, 7), 1.2)
    moves[..., 1] += blurred(_search_down(a, b, moves), 2)
    return rescaled(moves, first.shape)


def _face_motion_prior(first: Image, second: Image) -> Floats:
    """A bump on the middle of the face, up to 1, signed by the way in which the face went.

    The middle of a turning face moves furthest, and a search is tempted to leave it behind.
    """
    grid = pixel_grid(*first.shape[:2])
    colours = lab(first), lab(second)
    faces = np.array([blurred(face_weights(picture), 2) ** 2 for picture in colours])
    faces /= faces.sum(axis=(1, 2), keepdims=True)
    before, after = np.tensordot(faces, grid)
    squares = (grid - (before + after) / 2) ** 2
    spread = np.tensordot(faces.mean(axis=0), squares) * (0.7**2, 1.2**2) + 1e-6
    bump = np.exp(-(squares / spread).sum(axis=2) / 2)
    # The face is found by its colour, so in grey photos there is no telling.
    sure = np.tanh(after[0] - before[0]) * min(1.0, float(colours[0][..., 1].std()) / 3)
    return np.asarray(sure * bump, np.float32)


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


def _search_down(first: Floats, second: Floats, start: Floats) -> Floats:
    """What to add to the y of the moves. It is small and smooth."""
    swapped = np.dstack([start[..., 1], start[..., 0]])
    a, b, moves = (np.asarray(cv2.transpose(x), np.float32) for x in (first, second, swapped))
    return search(a, b, moves, range(-4, 5), 0.35, pool=2).T


def _fill_concavities(moves: Floats, size: int) -> Floats:
    """Fill dents: a head is convex, so no small part of it lags behind what surrounds it."""
    quarter = moves.shape[1] // 4
    way = 1 if moves[:, quarter:-quarter].mean() >= moves.mean() else -1
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (size, size))
    return way * np.asarray(cv2.morphologyEx(way * moves, cv2.MORPH_CLOSE, disc), np.float32)
