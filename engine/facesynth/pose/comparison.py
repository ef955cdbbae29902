"""Which way the head moved between two photos."""

import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.pose.graph import link_views


def step_between(first: Image, second: Image) -> Floats:
    """The mean motion from one photo to another, (2,), rightwards and upwards."""
    return np.asarray(link_views([first, second]).steps[0, 1])
