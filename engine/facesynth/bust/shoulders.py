"""The figure's shoulders, in a knitted jumper. They stay still while the head turns."""

from functools import cache

import numpy as np

from facesynth.base.arrays import Floats
from facesynth.bust.clay import curve, join, length, linear, noise, ramp, trim
from facesynth.bust.head import NECK_Z
from facesynth.bust.mesh import Mesh, open_grid, symmetric_surface, ticks
from facesynth.bust.raster import look_up


def sculpt() -> Mesh:
    """The chest and the collar, with a hole for the neck."""
    grid = x, y, z = open_grid(
        ticks({0.12: 0.24, 7: 0.24, 10: 0.4, 19: 0.45}),
        ticks({-23: 0.4, -17: 0.22, -11: 0.22}),
        ticks({-12: 0.5, -2: 0.3, 11: 0.28}),
    )
    slope = curve(x, {0: -12.4, 5: -13.4, 9: -15.5, 14: -17.2, 17: -18.2, 20: -20.5})
    chest = (length((z + 1.8) / 11.5, np.maximum(y - slope + 13, 0) / 13) - 1) * 11
    chest += 0.11 * np.sin(1.5 * (y - 0.75 * x)) * ramp(x, 4, 9) * ramp(z, 1, 5)  # Soft folds.
    from_axis = length(x, z - NECK_Z)
    collar = trim(from_axis - 5.85 - 0.3 * _below_collar(y, z), -_below_collar(y, z), 0.5)
    solid = join(trim(chest, 0.9 - _below_collar(y, z), 0.6), collar, 0.35)
    return symmetric_surface(trim(solid, 4.8 - from_axis, 0.3), grid)


def paint(points: Floats) -> Floats:
    """The linear colour, (n, 3), at points (3, n) of the jumper."""
    x, y, z = points
    collar = ramp(length(x, z - NECK_Z), 6.9, 6.6)
    ribs = 0.16 * collar * np.sin(84 * np.arctan2(x, z - NECK_Z))
    wool = look_up(_wool(), (x + 19) * 13, (y - 0.5 * z + 30) * 13)
    return np.outer(wool + ribs - 0.12 * collar, linear("#35596b"))


def _below_collar(y: Floats, z: Floats) -> Floats:
    return -13.0 - 0.24 * z - y


@cache
def _wool() -> Floats:
    return 1 + 0.09 * noise(512, 0.6, seed=7)
