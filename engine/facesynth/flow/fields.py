"""Fields of displacements, (height, width, 2) as x and y in pixels, and moving pictures by them."""

import math
from functools import lru_cache
from typing import cast

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import Picture, resized

_BOTH_TRUE = np.ones(2, bool).view(np.uint16)[0]
"""Two flags side by side, read as one number, which is far quicker than `all` along them."""


@lru_cache(maxsize=16)
def pixel_grid(height: int, width: int) -> Floats:
    """Each pixel's own x and y."""
    grid = np.dstack(np.meshgrid(np.arange(width), np.arange(height))).astype(np.float32)
    grid.flags.writeable = False
    return grid


def warped(picture: Picture, field: Floats, how: int = cv2.INTER_LINEAR) -> Picture:
    """At each pixel p, the picture's value at p + field(p). The field is in single precision."""
    how |= cv2.WARP_RELATIVE_MAP
    return cast(Picture, cv2.remap(picture, field, None, how, borderMode=cv2.BORDER_REPLICATE))


def inside(field: Floats) -> Floats:
    """1 where p + field(p) is in the frame, and 0 where it is not."""
    low, high = _moves_within(*field.shape[:2])
    both = ((low <= field) & (field <= high)).view(np.uint16)[..., 0]
    return cast(Floats, (both == _BOTH_TRUE).astype(np.float32))


@lru_cache(maxsize=16)
def _moves_within(height: int, width: int) -> tuple[Floats, Floats]:
    """The least and the greatest displacement that keeps each pixel in the frame."""
    grid = pixel_grid(height, width)
    return -1 - grid, np.array([width, height], np.float32) - grid


def source_area(field: Floats) -> Floats:
    """The area that each pixel p is drawn from, in pixels and at most 1, (height, width).

    It is the Jacobian of p + field(p), and 0 where that folds over or leaves the frame.
    """
    (xx, yx), (xy, yy) = (cv2.split(cv2.Sobel(field, -1, dx, 1 - dx, scale=1 / 8)) for dx in (1, 0))
    return cast(Floats, ((1 + xx) * (1 + yy) - xy * yx).clip(0, 1) * inside(field))


def dis_flow(source: Image, target: Image, *, quick: bool = False) -> Floats:
    """Where each pixel of one grey picture is in the other (Kroeger et al.'s DIS)."""
    solver = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM)
    solver.setFinestScale(0)
    if quick:
        solver.setPatchStride(4)
        solver.setGradientDescentIterations(16)
        solver.setVariationalRefinementIterations(0)
    return cast(Floats, solver.calc(source, target, None))  # type: ignore[call-overload]


def rescaled(field: Floats, shape: tuple[int, ...]) -> Floats:
    """The same motion on a picture of another size."""
    if field.shape[:2] == shape[:2]:
        return field
    if field.shape[0] > shape[0]:
        return in_pixels_of(resized(field, shape), field.shape, shape)
    return resized(in_pixels_of(field, field.shape, shape), shape)


def in_pixels_of(moves: Floats, shape: tuple[int, ...], other: tuple[int, ...]) -> Floats:
    """Displacements in the pixels of a picture of one shape, in those of the `other`."""
    if shape[:2] == other[:2]:
        return moves
    return cast(Floats, cv2.transform(moves, np.diag([other[1] / shape[1], other[0] / shape[0]])))


def lengths(field: Floats) -> Floats:
    """Each displacement's length, (height, width)."""
    return np.abs(np.ascontiguousarray(field, np.float32).view(np.complex64)[..., 0])


def scaled(values: Floats, factors: Floats) -> Floats:
    """(height, width, channels) times (height, width), several times faster than broadcasting."""
    return values * cast(Floats, cv2.merge([factors] * values.shape[2]))


def consistency(there: Floats, back: Floats, tolerance: float) -> Floats:
    """From 0 to 1, how well `back` undoes `there`: 1/2 where it misses by `tolerance` pixels.

    It is 0 for a pixel that leaves the frame.
    """
    miss = lengths(there + warped(back, there)) / tolerance
    return np.asarray(inside(there) / (1 + miss * miss))


def side_of(shape: tuple[int, ...]) -> float:
    """The side of a square of as many pixels, by which lengths are made independent of size."""
    return math.sqrt(shape[0] * shape[1])
