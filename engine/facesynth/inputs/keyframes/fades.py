"""Finding the frames of a clip that belong to a fade, from or to any plain colour."""

import numpy as np

from facesynth.base.arrays import Floats, Mask

_FAINT = 1 / 3
"""A frame with less than this share of the clip's usual contrast is well into a fade."""


def faded(contrasts: Floats) -> Mask:
    """Which frames are faded, given the standard deviation of each one's levels, (frames,).

    A fade lasts from a faint frame for as long as the contrast rises at half its mean pace or more.
    """
    is_faint = contrasts < _FAINT * np.quantile(contrasts, 0.75)
    return is_faint | _rising(contrasts, is_faint) | _rising(contrasts[::-1], is_faint[::-1])[::-1]


def _rising(contrasts: Floats, is_faint: Mask) -> Mask:
    rises = np.diff(contrasts, append=0)
    is_fading = np.zeros(len(contrasts), bool)
    run: list[float] = []
    for index, rise in enumerate(rises):
        is_fading[index] = rise > 0 and (is_faint[index] or (run and rise > np.mean(run) / 2))
        run = [*run, rise] if is_fading[index] else []
    return is_fading
