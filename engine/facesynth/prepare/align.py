"""Line photos up on what stands still in them.

Each photo's detail is fitted to the mean of the others' by Gauss-Newton steps, coarse to fine.
A pixel counts for less the more the photos disagree about it, which leaves the head out.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from facesynth.arrays import Floats
from facesynth.prepare.detail import Layers, blur
from facesynth.prepare.frame import Placement, Shape, centre
from facesynth.prepare.landmarks import first_guess
from facesynth.progress import Report

LEVELS = ((64, 18), (128, 10), (256, 3))
"""The longer side in pixels, and the number of steps taken at that size."""
NOISE = 0.3
"""Disagreement in detail that even a still background shows."""
STRIDE = 1.3
"""Noise in faint detail makes Gauss-Newton steps too short, so they are lengthened."""
DAMPING = 1000.0
"""Holds a photo where it is when it has no detail to go by."""


def align(greys: Sequence[Floats], report: Report) -> list[Placement]:
    """Place in each photo the frame of the mean camera."""
    placements = _about_their_mean(first_guess(greys, report))
    for side, steps in LEVELS:
        layers = Layers(greys, placements, side, report)
        for step in range(steps):
            moves = _steps(layers, placements, step / steps, report)
            placements = _about_their_mean(list(map(Placement.after, placements, moves)))
    return placements


def _steps(
    layers: Layers, placements: Sequence[Placement], done: float, report: Report
) -> list[Placement]:
    """For each photo, the small movement that brings it nearer to the others."""
    stack = layers.stack(placements)
    side, middle = max(layers.shape), centre(layers.shape)
    rows, columns = np.indices(layers.shape, dtype=np.float32)
    x, y = (columns - middle.real) / side, (rows - middle.imag) / side
    unrest = NOISE**2 + stack.variance() / 2
    surround = _surround(layers.shape)
    # The others come to meet each photo, so of two photos each goes half of the way.
    stride = STRIDE * (1 - 1 / len(placements))
    steps = []
    for index, own in enumerate(stack.details):
        report("Steadying the photos", done)
        others, shared = stack.others(index)
        error = own - others
        weight = surround * shared / np.square(unrest + blur(error * error, 2) / 2)
        dx = cv2.Sobel(others, -1, 1, 0, scale=side / 8)
        dy = cv2.Sobel(others, -1, 0, 1, scale=side / 8)
        slopes = np.array([dx, dy, dx * x + dy * y, dy * x - dx * y]).reshape(4, -1)
        weighted = slopes * weight.ravel()
        normal = weighted @ slopes.T + DAMPING * np.eye(4)
        across, down, grow, roll = -stride * np.linalg.solve(normal, weighted @ error.ravel())
        steps.append(Placement(complex(1 + grow, roll), complex(across, down)))
    return steps


def _surround(shape: Shape) -> Floats:
    """A weight that is low in the oval where a head usually is, and 1 outside it."""
    rows, columns = np.indices(shape, dtype=np.float32)
    radius = np.hypot((columns / shape[1] - 0.5) / 0.4, (rows / shape[0] - 0.42) / 0.45)
    return np.asarray(np.clip(3 * radius - 2, 0.1, 1))


def _about_their_mean(placements: Sequence[Placement]) -> list[Placement]:
    undo = Placement(*np.mean(placements, axis=0)).inverse()
    return [placement.after(undo) for placement in placements]
