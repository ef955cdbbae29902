"""The shape of the head, in centimetres from a point between the ears at the height of the eyes.

Only the half with x > 0 is modelled; the hair and the paint break the symmetry.
"""

import numpy as np

from facesynth.base.arrays import Floats
from facesynth.bust.clay import Grid, bump, curve, ellipsoid, join, length, ramp, trim
from facesynth.bust.mesh import Mesh, open_grid, symmetric_surface, ticks

EYE_X = 3.1
NECK_Z = -0.7
"""The base of the neck is round about this axis, so that it can turn within the collar."""


def sculpt() -> Mesh:
    """The bald head and its neck."""
    grid = open_grid(
        ticks({0.06: 0.12, 5: 0.15, 7: 0.11, 9.6: 0.11}),
        ticks({-18: 0.4, -12: 0.25, -8: 0.11, -3: 0.11, 0: 0.08, 2: 0.18, 11.8: 0.25}),
        ticks({-10.6: 0.3, -4.5: 0.26, -3: 0.11, 0.5: 0.14, 3: 0.3, 7: 0.16, 12.4: 0.15}),
    )
    solid = join(_skull(grid), _neck(grid), 0.75)
    solid = join(solid, _eye(grid), 0.45)
    solid = join(solid, _nose(grid), 0.3)
    solid = join(solid, _ear(grid), 0.3)
    return symmetric_surface(solid, grid)


def eyelids(x: Floats) -> tuple[Floats, Floats]:
    """The y of the upper and the lower lid's edge at each x, in centimetres."""
    upper = {1.2: -0.7, 1.7: -0.2, 2.2: 0.3, 3.0: 0.53, 3.8: 0.39, 4.5: -0.02, 5.1: -0.6}
    lower = {1.2: 0.0, 1.7: -0.22, 2.3: -0.36, 3.2: -0.48, 3.9: -0.37, 4.5: -0.04, 5.1: 0.5}
    return curve(x, upper), curve(x, lower)


def lips(x: Floats) -> tuple[Floats, Floats, Floats]:
    """The y of the lips' upper border, parting and lower border at each x, in centimetres."""
    upper = {0: -6.2, 0.55: -6.09, 1.5: -6.28, 2.55: -6.5, 3.2: -6.7}
    line = {0: -6.8, 0.75: -6.72, 1.5: -6.72, 2.1: -6.64, 2.55: -6.5, 3.2: -6.35}
    lower = {0: -7.72, 0.8: -7.66, 1.7: -7.26, 2.55: -6.52, 3.2: -6.0}
    return curve(x, upper), curve(x, line), curve(x, lower)


def _skull(grid: Grid) -> Floats:
    """A stack of rounded sections under a dome, cut off along the jaw."""
    x, y, z = grid
    width = curve(y, {-13: 3.3, -10: 4.8, -7.5: 5.95, -4.5: 6.6, -1.5: 7.05, 1: 7.1, 4: 7.4})
    front = curve(y, {-13: 7.6, -10: 8.5, -8.5: 8.8, -6.5: 9.3, -3: 9.05, 0: 9, 2: 9.35, 6: 9.4})
    back = curve(y, {-13: 3.0, -8: 5.2, -5: 7.0, -2: 8.8, 2: 9.7, 5: 9.7})
    squareness = curve(y, {-11: 1.75, -7: 1.85, -4.5: 2.1, -2: 2.5, 2: 2.6, 7: 2.3})

    depth = np.where(z > 0, (z - _relief(x, y) * ramp(z, 1, 6)) / front, -z / back)
    power = 2.1 + (squareness - 2.1) * ramp(z, -2, 2)
    section = (x / width) ** power + depth**power + (np.maximum(y - 1.8, 0) / 9.2) ** 2.4
    solid = (section ** (1 / power) - 1) * 7

    jaw = curve(z, {-9: -5, -3: -5.5, -1: -7.0, 1: -9.0, 4: -10.5, 7: -11.3, 10: -11.2})
    return trim(solid, (jaw + 0.018 * x**2 - y) * 0.85, 1.5)


def _relief(x: Floats, y: Floats) -> Floats:
    """How far the face stands in front of the plain skull."""
    socket = -1.3 * bump(x, 2.7, 1.9) * bump(y, 0.0, 1.3)
    socket -= 0.65 * bump(x, 4.7, 1.1) * bump(y, -0.1, 1.2)
    brow = 0.22 * bump(x, 2.9, 2.4) * bump(y, 1.9 - 0.05 * (x - 3) ** 2, 0.8)
    cheek = 0.42 * bump(x, 4.1, 1.8) * bump(y, -3.6 + 0.25 * x, 1.7)
    smile = 0.24 * bump(x, 0.9 - 0.42 * y, 1.0) * bump(y, -4.9, 1.6)
    chin = 0.75 * bump(x, 0, 2.2) * bump(y, -9.9, 1.3)
    relief: Floats = socket + brow + cheek + smile + chin + _mouth(x, y)
    return relief


def _mouth(x: Floats, y: Floats) -> Floats:
    upper, line, lower = lips(x)
    above = (y - line) / np.maximum(upper - line, 0.25)
    below = (line - y) / np.maximum(line - lower, 0.3)
    upper_lip = curve(above, {0: 0.3, 0.35: 0.58, 0.9: 0.72, 1.8: 0.46, 3: 0.3, 5: 0})
    lower_lip = curve(below, {0: 0.3, 0.22: 0.58, 0.55: 0.7, 1: 0.48, 1.6: 0.06, 2.2: 0})
    fullness = curve(x, {0: 1, 0.7: 0.96, 1.7: 0.62, 2.5: 0.1, 3: 0})
    philtrum = (0.06 * bump(x, 0.55, 0.3) - 0.08 * bump(x, 0, 0.35)) * bump(y, -5.7, 0.6)
    corner = -0.18 * bump(x, 2.65, 0.45) * bump(y, -6.5, 0.5)
    return np.where(y > line, upper_lip, lower_lip) * fullness + philtrum + corner


def _eye(grid: Grid) -> Floats:
    """The eyeball, thickened by the lids wherever they cover it."""
    x, y, _ = grid
    upper, lower = eyelids(x)
    lids = 0.2 * ramp(y - upper, -0.05, 0.16) + 0.11 * ramp(lower - y, -0.05, 0.16)
    return ellipsoid(grid, (EYE_X - 0.2, 0, 6.4), (1.7, 1.5, 1.65)) - lids


def _nose(grid: Grid) -> Floats:
    x, y, z = grid
    ridge = curve(
        y, {-5: 10.5, -3.5: 11.3, -2.4: 10.8, -1: 10.0, 0.4: 9.25, 1.5: 9.2, 3: 8.6, 5: 4}
    )
    spread = curve(y, {-4.5: 0.62, -3.4: 0.62, -1.5: 0.5, 0.3: 0.52, 2: 0.7})
    flank = np.hypot(x / spread, 1.1) - 1.1
    bridge = trim((z - ridge + flank) * 0.6, 6.5 - z, 0.3)
    bridge = trim(bridge, (-4.75 + 0.3 * (z - 9.6) + 0.3 * x**2 - y) * 0.9, 0.6)
    solid = join(bridge, ellipsoid(grid, (0, -3.55, 10.5), (0.85, 0.8, 0.92)), 0.25)
    solid = join(solid, ellipsoid(grid, (1.05, -3.92, 9.5), (0.72, 0.68, 0.92)), 0.2)
    return trim(solid, -ellipsoid(grid, (0.75, -4.58, 9.85), (0.33, 0.36, 0.5)), 0.15)


def _ear(grid: Grid) -> Floats:
    """A plate that leans away from the skull, with a rim, an inner fold and a bowl."""
    x, y, z = grid
    up = y + 1.7
    back = -0.9 - z - 0.22 * up
    radius = length(back / (1.7 + 0.11 * np.clip(up, -3, 2)), up / 2.95)
    out = (x - 7.7 - 0.42 * back - 0.13 * up) * 0.9
    rim = 0.3 * bump(radius, 0.86, 0.16) * ramp(up, -2.6, -1) * ramp(back + up, -1.4, 0)
    fold = 0.34 * bump(radius, 0.48, 0.15) * ramp(back + 0.4 * up, -0.6, 0.3)
    bowl = -0.95 * bump(back, -0.3, 0.62) * bump(up, -0.35, 0.85)
    lobe = 0.2 * bump(up, -2.3, 0.7)
    tragus = 0.45 * bump(back, -1.1, 0.35) * bump(up, -0.5, 0.5)
    root = 0.35 + 1.8 * ramp(length(back + 0.9, 0.7 * up), 2.4, 0.6)
    plate = trim(out - rim - fold - bowl - lobe - tragus, -out - root, 0.1)
    return trim(plate, (radius - 1) * 1.8, 0.45)


def _neck(grid: Grid) -> Floats:
    x, y, z = grid
    radius = curve(y, {-18: 5.5, -15: 5.25, -11: 4.9, -6: 5.05, 0: 5})
    bearing = np.arctan2(x, z - NECK_Z)
    tendon = 0.2 * bump(bearing, 0.35 + 0.115 * (y + 16), 0.3)
    throat = 0.45 * bump(bearing, 0, 0.25) * bump(y, -12.4, 1.1)
    girth = radius + (tendon + throat) * ramp(y, -15, -11)
    return trim(length(x, z - NECK_Z) - girth, y, 1)
