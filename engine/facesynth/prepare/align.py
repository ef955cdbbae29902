"""Line photos up on what stands still in them.

Each photo's detail is fitted to the mean of the others' by Gauss-Newton steps, coarse to fine.
A pixel counts for less the more the photos disagree about it, which leaves the head out.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.imaging import Shape, blurred
from facesynth.base.progress import Report, counted
from facesynth.prepare.detail import Layers, Stack
from facesynth.prepare.frame import (
    Placement,
    about_their_mean,
    centre,
)
from facesynth.prepare.landmarks import first_guess

LEVELS = ((64, 18), (128, 10), (256, 3))
"""The longer side in pixels, and the number of steps taken at that size."""
NOISE = 0.45
"""Disagreement in detail that even a still background shows."""
STRIDE = 1.3
"""Noise in faint detail makes Gauss-Newton steps too short, so they are lengthened."""
TETHER = 1.5e4
"""Holds a photo near the first guess when it has little detail to go by."""


def align(greys: Sequence[Floats], resting: Sequence[Placement], report: Report) -> list[Placement]:
    """Place in each photo the frame of the mean camera."""
    placements = guesses = about_their_mean(first_guess(greys, resting, report))
    # The others come to meet each photo, so of two photos each goes half of the way.
    stride = STRIDE * (1 - 1 / len(greys))
    done, total = 0, sum(steps for _, steps in LEVELS)

    def steadying(doing: str, fraction: float) -> None:
        report("Steadying the photos", done / total)

    for side, steps in LEVELS:
        layers = Layers(greys, placements, side, steadying)
        for _ in range(steps):
            fit = _Fit(layers.stack(placements, steadying), layers.shape)
            moved = []
            for index in counted(range(len(greys)), "Fitting", steadying):
                drift = guesses[index].inverse().after(placements[index])
                across, down, grow, roll = stride * fit.step(index, drift)
                step = Placement(complex(1 + grow, roll), complex(across, down))
                moved.append(placements[index].after(step))
            placements = about_their_mean(moved)
            done += 1
    return placements


def surround(shape: Shape) -> Floats:
    """Weights by which the oval where a head usually is counts for little, whatever it shows."""
    rows, columns = np.indices(shape, dtype=np.float32)
    oval = np.hypot((columns / shape[1] - 0.5) / 0.4, (rows / shape[0] - 0.42) / 0.45)
    return np.asarray(np.clip(3 * oval - 2, 0.1, 1))


class _Fit:
    """The least-squares problem of moving one photo of a stack on to the others."""

    def __init__(self, stack: Stack, shape: Shape) -> None:
        self._stack, self._side = stack, max(shape)
        rows, columns = np.indices(shape, dtype=np.float32)
        self._x = (columns - centre(shape).real) / self._side
        self._y = (rows - centre(shape).imag) / self._side
        self._unrest = NOISE**2 + stack.variance() / 2
        self._surround = surround(shape)

    def step(self, index: int, drift: Placement) -> Floats:
        """The shift across and down, growth and roll, for a photo `drift` from its first guess."""
        others, shared = self._stack.others(index)
        error = self._stack.details[index] - others
        weight = self._surround * shared / np.square(self._unrest + blurred(error * error, 2) / 2)
        dx = cv2.Sobel(others, -1, 1, 0, scale=self._side / 8)
        dy = cv2.Sobel(others, -1, 0, 1, scale=self._side / 8)
        x, y = self._x, self._y
        slopes = np.array([dx, dy, dx * x + dy * y, dy * x - dx * y]).reshape(4, -1)
        weighted = slopes * weight.ravel()
        pull = np.array(
            [drift.shift.real, drift.shift.imag, drift.scale_roll.real - 1, drift.scale_roll.imag]
        )
        normal = weighted @ slopes.T + TETHER * np.eye(4)
        return -np.linalg.solve(normal, weighted @ error.ravel() + TETHER * pull)
