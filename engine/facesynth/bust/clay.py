"""Modelling tools. A solid is a field that is negative inside and about the distance outside.

Lengths are in centimetres. Functions work element by element, on arrays that broadcast.
"""

from typing import TypeAlias

import cv2
import numpy as np
from scipy.interpolate import PchipInterpolator

from facesynth.base.arrays import Floats

Triple: TypeAlias = tuple[float, float, float]
Grid: TypeAlias = tuple[Floats, Floats, Floats]
"""x, y and z coordinates that broadcast against each other."""


def ramp(value: Floats, start: float, end: float) -> Floats:
    """Smoothstep, for any shape: ease from 0 at `start` to 1 at `end`, which may be the smaller."""
    t: Floats = np.clip((value - start) / (end - start), 0, 1)
    return t * t * (3 - 2 * t)


def bump(value: Floats, centre: Floats | float, width: Floats | float) -> Floats:
    """A Gaussian of height 1."""
    return np.exp(-np.minimum(np.square((value - centre) / width), 30))


def curve(value: Floats, knots: dict[float, float]) -> Floats:
    """A smooth curve through the knots, level beyond the first and the last."""
    places, heights = zip(*sorted(knots.items()), strict=True)
    spline = PchipInterpolator(places, heights)
    return spline(np.clip(value, places[0], places[-1])).astype(np.float32)


def length(*components: Floats) -> Floats:
    """The length of the vectors that have these components."""
    squares: Floats = sum((part * part for part in components[1:]), start=components[0] ** 2)
    return np.sqrt(squares)


def ellipsoid(grid: Grid, centre: Triple, radii: Triple) -> Floats:
    """The solid ellipsoid whose radii lie along x, y and z."""
    scaled = ((axis - c) / r for axis, c, r in zip(grid, centre, radii, strict=True))
    return (length(*scaled) - 1) * min(radii)


def join(a: Floats, b: Floats, fillet: float) -> Floats:
    """The union of two solids, with the crease between them filled in."""
    overlap = np.maximum(fillet - np.abs(a - b), 0)
    joined: Floats = np.minimum(a, b) - overlap * overlap * (0.25 / fillet)
    return joined


def trim(a: Floats, b: Floats, bevel: float) -> Floats:
    """The intersection of two solids, with its edge rounded off."""
    return -join(-a, -b, bevel)


def noise(size: int, grain: float, seed: int) -> Floats:
    """Smooth noise (size, size) of unit variance, with specks about `grain` pixels in radius."""
    white = np.random.default_rng(seed).standard_normal((size, size), dtype=np.float32)
    # A repeated edge, as in `imaging.blurred`, would make the noise far stronger along the border.
    smooth = np.asarray(cv2.GaussianBlur(white, (0, 0), grain), np.float32)
    return smooth / float(smooth.std())


def linear(colour: str) -> Floats:
    """The linear-light RGB, (3,), of a colour such as "#c89070"."""
    return (np.array(list(bytes.fromhex(colour[1:])), np.float32) / 255) ** 2.2


def mix(under: Floats, over: Floats, cover: Floats) -> Floats:
    """Lay one colour over another. Channels are on the last axis, which `cover` lacks."""
    return under + (over - under) * cover[..., None]
