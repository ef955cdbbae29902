"""Line photos up by congealing: each in turn is fitted to the mean of the others.

No photo is the reference and none is chained to a neighbour, so their order does not matter and
errors do not add up. The fit is Lucas and Kanade's: Gauss-Newton steps on a similarity.
"""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.progress import Report, counted
from facesynth.prepare.frame import Placement, about_their_mean, centre
from facesynth.prepare.overlay import Details, Overlay

Weigh = Callable[[Floats], Floats]
"""From one photo's error, (height, width, channels), to its pixels' weights, (height, width)."""

SETTLED = 0.03
"""Pixels. The fit ends once the photos move by less than this in a step, on average."""
DOING = "Steadying the photos"


def congeal(
    details: Details,
    start: Sequence[Placement],
    *,
    weighing: Callable[[Overlay], Weigh],
    prior: Sequence[Placement],
    stiffness: Floats,
    stride: float = 1.0,
    steps: int,
    report: Report,
) -> list[Placement]:
    """Place the mean camera's frame in each photo.

    It minimises Σ weight · (photo - mean of the others)² + Σ stiffness · (placement - prior)².
    `stiffness` is (4,): for shift across and down, scale and roll. `stride` lengthens each step.
    """
    side, placements = max(details.shape), list(start)
    rows, columns = np.indices(details.shape, dtype=np.float32)[..., None]
    x, y = (columns - centre(details.shape).real) / side, (rows - centre(details.shape).imag) / side
    # The others come to meet each photo, so of two photos each goes half of the way.
    stride *= 1 - 1 / len(placements)
    for _ in range(steps):
        overlay = details.overlaid(placements)
        weigh, moved = weighing(overlay), []
        for index, placement in enumerate(counted(placements, DOING, report)):
            others, shared = overlay.others(index)
            error = overlay.details[index] - others
            dx, dy = (_derivative(others, *axis, side) for axis in ((1, 0), (0, 1)))
            jacobian = np.array([dx, dy, dx * x + dy * y, dy * x - dx * y]).reshape(4, -1)
            weighted = jacobian * (shared * weigh(error)[..., None]).ravel()
            from_prior = _parameters(prior[index].inverse().after(placement))
            across, down, growth, roll = -stride * np.linalg.solve(
                weighted @ jacobian.T + np.diag(stiffness),
                weighted @ error.ravel() + stiffness * from_prior,
            )
            step = Placement(complex(1 + growth, roll), complex(across, down))
            moved.append(placement.after(step))
        before, placements = placements, about_their_mean(moved)
        if side * np.abs(np.subtract(placements, before)).mean() < SETTLED:
            break
    return placements


def _derivative(detail: Floats, across: int, down: int, side: int) -> Floats:
    """Per unit of the frame's length. Sobel's kernel has a gain of 8."""
    return np.atleast_3d(cv2.Sobel(detail, -1, across, down, scale=side / 8))


def _parameters(placement: Placement) -> Floats:
    """(4,): shift across and down, growth and roll, all zero if it moves nothing."""
    scale_roll, shift = placement
    return np.array([shift.real, shift.imag, scale_roll.real - 1, scale_roll.imag])
