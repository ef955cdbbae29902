"""The paint on the head: skin, eyes, brows and lips, projected on from the front."""

from functools import cache

import cv2
import numpy as np

from facesynth.base.arrays import Floats
from facesynth.bust.clay import bump, curve, length, linear, mix, noise, ramp
from facesynth.bust.head import EYE_X, eyelids, lips
from facesynth.bust.raster import look_up

MARK = (4.3, -3.9)
"""The x and y of the mark on the cheek."""

_SKIN = linear("#d9a688")
_SIZE = 640
_PER_CM = 40
_TOP = 5.0


def paint(points: Floats, mark: bool) -> tuple[Floats, Floats]:
    """The linear colour, (n, 3), and the eyes' catchlight, (n,), at points (3, n) of the head."""
    x, y, z = points
    face = look_up(_face(), x * _PER_CM + _SIZE / 2, (_TOP - y) * _PER_CM)
    front = ramp(z, 1, 4)
    colour = mix(_SKIN, face[:, :3], front)
    colour = mix(colour, linear("#cf8570"), 0.45 * ramp(np.abs(x), 6.9, 8.2))
    colour *= look_up(_mottle(), np.arctan2(x, z) * 80 + 256, (y + 22) * 12)[:, None]
    if mark:
        spot = ramp(length(x - MARK[0], y - MARK[1]), 1.05, 0.85)
        colour = mix(colour, linear("#38201c"), spot * front)
    return colour, face[:, 3] * front


@cache
def _mottle() -> Floats:
    pores, blotches = noise(512, 0.6, seed=1), noise(512, 4, seed=2)
    mottle: Floats = 1 + 0.024 * pores + 0.014 * blotches
    return mottle


@cache
def _face() -> Floats:
    """Colour and catchlight, (row, column, 4)."""
    steps = np.arange(_SIZE, dtype=np.float32)
    across, y = (steps[None, :] - _SIZE / 2) / _PER_CM, _TOP - steps[:, None] / _PER_CM
    x = np.abs(across)
    flush = 0.36 * bump(x, 4.2, 2.1) * bump(y, -3.3, 2.0) + 0.4 * bump(x, 0, 1.5) * bump(y, -3.6, 1)
    colour = mix(_SKIN, linear("#d48672"), flush)
    freckles = ramp(noise(_SIZE, 2.2, seed=9), 1.6, 3.2) * bump(x, 2, 3.6) * bump(y, -2.5, 1.7)
    colour = mix(colour, linear("#a5694a"), 0.5 * freckles)
    shaven = ramp(y + 5.0 - 0.03 * x**2 + 1.6 * bump(x, 4.2, 1.6), 0.5, -1.2) * ramp(y, -11, -9.8)
    colour = mix(colour, linear("#937a6e"), shaven * (0.15 + 0.05 * noise(_SIZE, 0.8, seed=10)))
    nostril = ramp(length((x - 0.76) / 0.42, (y + 4.42) / 0.19), 1.2, 0.5)
    colour = mix(colour, linear("#5a3028"), 0.85 * nostril)
    colour = _paint_lips(colour, x, y)
    colour = _paint_eyes(colour, x, y)
    catchlight = 0.75 * ramp(length(np.abs(across + 0.2) - EYE_X, y - 0.27), 0.12, 0.05)
    return np.dstack([mix(colour, linear("#40291e"), _brows(x, y)), catchlight])


def _paint_lips(colour: Floats, x: Floats, y: Floats) -> Floats:
    upper, line, lower = lips(x)
    inside = ramp(upper - y, -0.08, 0.1) * ramp(y - lower, -0.1, 0.2)
    colour = mix(colour, linear("#ba756a"), 0.8 * inside)
    return mix(colour, linear("#572a26"), 0.9 * bump(y, line, 0.075) * ramp(x, 2.85, 2.45))


def _paint_eyes(colour: Floats, x: Floats, y: Floats) -> Floats:
    upper, lower = eyelids(x)
    span = ramp(x, 1.5, 2.0) * ramp(x, 4.8, 4.3)
    colour = mix(colour, linear("#b07c68"), 0.5 * bump(x, 2.9, 1.7) * bump(y, 0.1, 1.0))
    colour = mix(colour, linear("#7c4c3c"), 0.45 * span * bump(y, 0.9 * upper + 0.42, 0.08))

    across, up = x - EYE_X - 0.03, y - 0.13
    radius = length(across, up)
    fibres = np.sin(23 * np.arctan2(up, across))
    iris = mix(linear("#3d2816"), linear("#7d5530"), ramp(up + 0.07 * fibres, 0.3, -0.5))
    iris = mix(iris, linear("#20160f"), ramp(radius, 0.46, 0.6))
    iris = mix(iris, linear("#0a0808"), ramp(radius, 0.27, 0.21))
    eye = mix(linear("#dcd1c9"), linear("#cc9084"), ramp(np.abs(x - 3.2), 0.8, 1.5))
    eye = mix(eye, iris, ramp(radius, 0.64, 0.58))
    eye *= 1 - 0.55 * ramp(upper - y, 0.4, 0)[..., None]
    opening = ramp(upper - y, -0.02, 0.03) * ramp(y - lower, -0.03, 0.04)
    colour = mix(colour, eye, opening)

    colour = mix(colour, linear("#7c4c3c"), 0.55 * span * bump(y, lower - 0.06, 0.06))
    lashes = span * ramp(np.abs(y - upper - 0.04), 0.13, 0.05)
    return mix(colour, linear("#241612"), 0.96 * lashes)


def _brows(x: Floats, y: Floats) -> Floats:
    """How much of the skin the brows cover: a soft arch, and single hairs along it."""
    arch = {1: 1.45, 2.2: 1.72, 3.7: 1.85, 4.8: 1.6, 5.7: 1.1}
    half_width = {1: 0.33, 2.2: 0.34, 3.9: 0.28, 5.7: 0.08}
    rng = np.random.default_rng(3)
    root_x = rng.uniform(1.1, 5.3, 700)
    root_y = curve(root_x, arch) + curve(root_x, half_width) * rng.uniform(-1.1, 0.6, 700)
    angle = curve(root_x, {1: 1.3, 2: 0.55, 3.8: 0.1, 5.3: -0.55}) + rng.normal(0, 0.13, 700)
    side = rng.choice([-1, 1], 700)[:, None]
    columns = (root_x[:, None] + np.outer(np.cos(angle), [0, 0.4])) * side * _PER_CM + _SIZE / 2
    rows = (_TOP - root_y[:, None] - np.outer(np.sin(angle), [0, 0.4])) * _PER_CM
    hairs = np.zeros((_SIZE, _SIZE), np.uint8)
    strokes = list(np.dstack([columns, rows]).astype(np.int32))
    cv2.polylines(hairs, strokes, isClosed=False, color=255, lineType=cv2.LINE_AA)
    body = bump(y, curve(x, arch), curve(x, half_width)) * ramp(x, 0.9, 1.8) * ramp(x, 5.8, 5)
    return np.minimum(0.55 * body + 0.5 * hairs.astype(np.float32) / 255, 0.96)
