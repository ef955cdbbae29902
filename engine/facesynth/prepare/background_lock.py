"""Line photos up on their background: whatever is rigid, away from the middle of the frame."""

from collections.abc import Sequence

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import Shape, blurred
from facesynth.base.progress import Report
from facesynth.prepare.align import Weigh, congeal
from facesynth.prepare.frame import Placement, about_their_mean
from facesynth.prepare.overlay import POOLING, Details, Overlay

SIDE = 256
"""The longer side, in pixels, of the finest fit. It is good to a small fraction of a pixel."""
LEVELS = ((SIDE // 4, 18), (SIDE // 2, 10), (SIDE, 3))
"""Coarse to fine: the longer side in pixels, and the most steps taken at that size."""
NOISE = 0.45
"""Disagreement in detail that even a still background shows."""
STRIDE = 1.3
"""Noise in faint detail makes Gauss-Newton steps too short, so they are lengthened."""
STIFFNESS = np.full(4, 1.5e4)
"""Holds a photo near the first guess when it has little detail to go by."""
HEAD_CENTRE, HEAD_RADII = (0.5, 0.42), (0.4, 0.45)
"""The oval where a head usually is: across and down, as shares of the frame."""
HEAD_WEIGHT, HEAD_EDGE = 0.1, 1 / 3
"""What a pixel in that oval counts for, and the share of its radius over which that rises to 1."""


def lock_background(
    greys: Sequence[Image], guesses: Sequence[Placement], report: Report
) -> list[Placement]:
    """Place the mean camera's frame in each of the photos, in grey, near a guess for each."""
    placements = guesses = about_their_mean(guesses)
    for side, steps in LEVELS:
        placements = congeal(
            Details.fine(greys, placements, side, report),
            placements,
            weighing=_robust_weights,
            prior=guesses,
            stiffness=STIFFNESS,
            stride=STRIDE,
            steps=steps,
            report=report,
        )
    return placements


def repetition(detail: Floats) -> float:
    """The background's highest autocorrelation beyond its central peak: near 1 for even bricks.

    `detail` is one photo's, (height, width, 1). A straight line only draws the central peak out.
    """
    height, width = detail.shape[:2]
    wall = detail[..., 0] * background_prior((height, width))
    power = np.abs(np.fft.rfft2(wall)) ** 2
    alike = np.fft.fftshift(np.fft.irfft2(power, wall.shape)) / (np.square(wall).sum() + 1)
    _, peaks = cv2.connectedComponents((alike > 0).astype(np.uint8), connectivity=4)
    return float(alike[peaks != peaks[height // 2, width // 2]].max(initial=0))


def _robust_weights(overlay: Overlay) -> Weigh:
    """Geman-McClure weights, on the mean of the photo's own squared error and everyone's."""
    expected = NOISE**2 + overlay.variance() / 2
    prior = background_prior((expected.shape[0], expected.shape[1]))
    return lambda error: prior / np.square(expected + blurred(error[..., 0] ** 2, POOLING) / 2)


def background_prior(shape: Shape) -> Floats:
    """(height, width), up to 1: how likely each pixel is to be no part of a head."""
    rows, columns = np.indices(shape, dtype=np.float32)
    (x, y), (across, down) = HEAD_CENTRE, HEAD_RADII
    radius = np.hypot((columns / shape[1] - x) / across, (rows / shape[0] - y) / down)
    return np.asarray(np.clip(1 + (radius - 1) / HEAD_EDGE, HEAD_WEIGHT, 1))
