"""Where in a picture the subject's motion shows."""

import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.imaging import blurred


def face_weights(colours: Floats) -> Floats:
    """Where motion counts: skin of every shade is reddish, and without colour, detail will do."""
    lightness, redness = colours[..., 0], colours[..., 1]
    detail = blurred(np.abs(lightness - blurred(lightness, 2)), 1.5)
    weights = np.maximum(redness - np.median(redness), 0) ** 2 + 0.2 * detail + 1e-6
    return np.asarray(weights / weights.sum())
