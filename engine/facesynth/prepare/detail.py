"""Photos as detail: one band of frequencies over its local contrast.

Exposure has almost no effect on detail, and a faint mark on a wall counts as much as a collar.
Detail is (height, width, channels), and stays within a few units of zero.
"""

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import band_passed, blurred, lab

FINEST = 0.8
"""Sigmas are in pixels. Anything finer than this one is mostly noise."""
FINE_CONTRAST_SIGMA = 1.2
FINE_NOISE = 0.05
"""Grey levels, of 255. A bare wall's detail is a fraction of a level, and must still count."""
DAMPING = 0.1
"""Strong contrast is most often the head's, so it is turned down by this power of its energy."""
COARSEST, COARSE_CONTRAST_SIGMA = 4.0, 2.0
COARSE_NOISE = 3.0
"""CIELAB units. Shading on a wall is weaker than this, and an outline is stronger."""


def fine_detail(levels: Floats) -> Floats:
    """One octave of (height, width) grey levels from 0 to 1. It coincides only on what is rigid."""
    band = 255 * band_passed(levels, FINEST)
    energy = blurred(band * band, FINE_CONTRAST_SIGMA)
    return np.asarray(band / (np.sqrt(energy + FINE_NOISE**2) * (energy + 1) ** DAMPING))[..., None]


def oblique_part(detail: Floats) -> Floats:
    """Fine detail at half its size, less all that runs straight across or down.

    The mixed derivative is zero for any f(x) + g(y), and so along the edges of JPEG's blocks.
    """
    mixed = cv2.Sobel(cv2.pyrDown(detail), -1, 1, 1)
    return np.asarray(mixed / (mixed.std() + FINE_NOISE))[..., None]


def upright_part(detail: Floats) -> Floats:
    """Fine detail less what runs straight across, which neither a pan nor a turn displaces."""
    return np.asarray(cv2.Sobel(detail, -1, 1, 0, scale=1 / 8), np.float32)[..., None]


def coarse_detail(image: Image) -> Floats:
    """Outlines and patches of colour. In a small picture they outlast a turn of the subject."""
    colours = lab(image)
    band = blurred(colours, FINEST) - blurred(colours, COARSEST)
    energy = blurred(channel_sum(band * band), COARSE_CONTRAST_SIGMA)
    return np.asarray(band / np.sqrt(energy + COARSE_NOISE**2)[..., None])


def channel_sum(values: Floats) -> Floats:
    """(height, width, channels) to (height, width). NumPy is slow along so short an axis."""
    return np.asarray(cv2.transform(values, np.ones((1, values.shape[2]))))
