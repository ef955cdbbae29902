"""Line photos up on their subject, for a camera that circles or follows it.

The fit is to outlines and patches of colour, and not to features of the surface. Those travel
round the subject as it turns, and following them would carry it out of the frame.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.imaging import blurred, resized
from facesynth.base.progress import Report
from facesynth.prepare.align import congeal
from facesynth.prepare.frame import Placement, centre
from facesynth.prepare.overlay import FLAT, POOLING, Details, Overlay

SIDE = 48
"""The longer side, in pixels, at which a head is a shape and its features hardly show."""
STEPS = 12
"""The most Gauss-Newton steps. Each moves a photo by up to about a pixel."""
STIFFNESS = np.array([0.5, 0.5, 2.0, 2.0])
"""Holds a photo near where it was taken. More so in scale and roll, which a turn can mimic."""
ON_WALL = 0.3
"""A patch whose fine detail agrees this well under the background's lock is background."""
REACH = 7
"""Pixels at `SIDE`. The subject's weights are widened by this, to take in outline and shoulders."""
CAPTION = 0.16, 0.36
"""The height and width of a corner that may hold a caption, as shares of the frame."""
SPREAD = 0.45, 0.3
"""How far from the middle a subject is framed: sigmas down and across, as shares of the frame."""


def subject_weights(coarse: Overlay, fine: Overlay) -> Floats:
    """(height, width), up to 1: what still moves near the middle once the background is locked.

    Both overlays are locked on it. The coarse one shows where shapes move, and the fine one
    takes out the wall beside them.
    """
    spread = cv2.dilate(without_captions(coarse.variance()), np.ones((REACH, REACH)))
    moving = blurred(np.asarray(spread), POOLING)
    moving *= resized(fine.variance(), moving.shape)
    weights = central_weights(moving.shape) * moving**2 + np.finfo(np.float32).tiny
    return np.asarray(weights / weights.max())


def without_captions(values: Floats) -> Floats:
    """(height, width), with zeros in the corners, where cameras stamp dates and logos."""
    down, across = (np.abs(np.linspace(-0.5, 0.5, size)) for size in values.shape)
    return np.asarray(values * ~np.outer(down > 0.5 - CAPTION[0], across > 0.5 - CAPTION[1]))


def central_weights(shape: tuple[int, ...]) -> Floats:
    """(height, width): 1 in the middle, where a camera that follows a subject keeps it."""
    down, across = (
        np.exp(-0.5 * (np.linspace(-0.5, 0.5, size, dtype=np.float32) / sigma) ** 2)
        for size, sigma in zip(shape, SPREAD, strict=True)
    )
    return np.outer(down, across)


def without_background(coarse: Details, fine: Overlay, placements: Sequence[Placement]) -> Details:
    """Each photo's coarse detail, less what the fine detail shows to be rigid background.

    `fine` is overlaid by these placements. A bold wall would otherwise capture a small subject.
    """
    masked = []
    for index, (own, placement) in enumerate(zip(coarse.each, placements, strict=True)):
        detail, others = fine.details[index][..., 0], fine.others(index)[0][..., 0]
        product, energy = (resized(detail * each, coarse.shape) for each in (others, detail))
        wall = (blurred(product, 1) / (blurred(energy, 1) + FLAT) / ON_WALL).clip(0, 1)
        in_photo = cv2.warpAffine(wall, placement.matrix(wall.shape, own.shape), own.shape[1::-1])
        masked.append(own * (1 - in_photo[..., None]))
    return Details(coarse.shape, masked)


def lock_subject(
    coarse: Details, resting: Sequence[Placement], weights: Floats, report: Report
) -> list[Placement]:
    """Place in each photo a frame in which the part under `weights` stays where it is."""
    shares = weights / weights.sum()
    return congeal(
        coarse,
        resting,
        weighing=lambda overlay: lambda error: shares,
        prior=resting,
        stiffness=STIFFNESS,
        steps=STEPS,
        report=report,
    )


def wander(placements: Sequence[Placement], locked: Sequence[Placement], weights: Floats) -> float:
    """How far the subject is from where `locked` holds it: RMS, in units of the longer side."""
    rows, columns = np.indices(weights.shape)
    points = (columns + 1j * rows - centre(weights.shape)) / max(weights.shape)
    gaps = np.subtract(placements, locked)
    squares = np.mean([np.abs(scale_roll * points + shift) ** 2 for scale_roll, shift in gaps], 0)
    return float(np.sqrt(np.average(squares, weights=weights)))
