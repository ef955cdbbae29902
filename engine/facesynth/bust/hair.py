"""Hair, parted on one side.

It is combed on a flat chart of the scalp, as seen from above with the sides folded outwards.
The chart's coordinates are radians from the top of the head, to the right and to the front.
"""

from functools import cache

import numpy as np

from facesynth.base.arrays import Floats
from facesynth.bust.clay import bump, curve, length, linear, mix, noise, ramp
from facesynth.bust.mesh import Mesh
from facesynth.bust.raster import look_up

_SIZE = 1024
_PER_RADIAN = 205
_PARTING = 0.42


def grow(head: Mesh) -> Mesh:
    """Raise the scalp into locks, fullest where they sweep across the forehead."""
    x, y, z = head.points
    u, v = _chart(head.points)
    locks = look_up(_combed(), *_texel(u, v))[:, 0]
    parting = bump(u, _PARTING, 0.11) * ramp(v, -0.7, -0.2)
    sweep = bump(u, -0.05, 0.6) * bump(v, 0.8, 0.5)
    body = (0.3 + 1.15 * ramp(y, -2, 7)) * (1 - 0.5 * parting) + 1.15 * sweep
    rise = ramp(_above_hairline(head.points), -0.5, 2.0) * body * (1 + 0.085 * locks)
    return Mesh(head.points * (1 + rise / length(x, y, z)), head.triangles)


def paint(points: Floats) -> tuple[Floats, Floats, Floats]:
    """The hair's colour (n, 3), cover (n,) and sheen (n,) over points (3, n) of the bald head."""
    locks, strands = look_up(_combed(), *_texel(*_chart(points))).T
    above = _above_hairline(points)
    cover = ramp(above + 0.15 * strands * ramp(above, -0.45, 0.1), -0.35, 0.35)
    tone = ramp(0.9 * strands + 0.45 * locks, -2.5, 3.0)
    return mix(linear("#20150f"), linear("#684730"), tone), cover, tone


def _above_hairline(points: Floats) -> Floats:
    x, y, z = points
    above: Floats = y - np.interp(np.degrees(np.arctan2(x, z)), *_hairline())
    return above.astype(np.float32)


@cache
def _hairline() -> tuple[Floats, Floats]:
    """The hairline's height at each bearing from the nose."""
    degrees = np.linspace(-180, 180, 721)
    forehead: dict[float, float] = {0: 6.3, 22: 6.3, 38: 5.9, 50: 4.3, 60: 2.6, 69: 0.8}
    ear: dict[float, float] = {76: -1.6, 82: -1.7, 87: 0.8, 98: 1.7, 111: 1.4, 121: -1.6}
    nape: dict[float, float] = {133: -4.8, 150: -6.5, 180: -6.9}
    fringe = 0.5 * bump(degrees, 28, 12) - 1.0 * bump(degrees, -28, 24)
    return degrees, curve(np.abs(degrees), {**forehead, **ear, **nape}) + fringe


def _chart(points: Floats) -> tuple[Floats, Floats]:
    x, y, z = points
    from_axis = length(x, z) + 1e-6
    scale = np.arctan2(from_axis, y) / from_axis
    return x * scale, z * scale


def _texel(u: Floats, v: Floats) -> tuple[Floats, Floats]:
    return u * _PER_RADIAN + _SIZE / 2, v * _PER_RADIAN + _SIZE / 2


@cache
def _combed() -> Floats:
    """Broad locks and fine strands, (row, column, 2): noise smeared along the lie of the hair."""
    steps = (np.arange(_SIZE, dtype=np.float32) - _SIZE / 2) / _PER_RADIAN
    u, v = np.meshgrid(steps, steps)
    right, forward = u - _PARTING * ramp(v, -1.4, -0.3), np.minimum(v + 0.5, 0)
    forward -= 0.5 * np.abs(right) * ramp(v, -1, 0.5) + 0.06 * noise(_SIZE, 16, seed=4) * right
    speed = (length(right, forward) + 1e-6) * _PER_RADIAN
    texture = np.dstack([noise(_SIZE, 4.5, seed=5), noise(_SIZE, 0.5, seed=6)])
    downstream = np.dstack(_texel(u + right / speed, v + forward / speed))
    for _ in range(6):  # Each pass doubles the length of the smear.
        texture = texture + _pull(texture, downstream)
        downstream = _pull(downstream, downstream)
    contrast: Floats = texture.std(axis=(0, 1))
    return np.clip(texture / contrast, -2.5, 2.5)


def _pull(texture: Floats, places: Floats) -> Floats:
    column, row = places.reshape(-1, 2).T
    return look_up(texture, column, row).reshape(texture.shape)
