"""Condition 1 for a turn: how plainly its two photos would double in the blend."""

from functools import partial
from typing import cast

import cv2
import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.imaging import blurred, resized, shape_with
from facesynth.core.samples import Samples
from facesynth.flow.fields import inside, rescaled, warped
from facesynth.flow.morph import Link

_PIXELS = 9000
_FEATURES = 1, 4
"""The σs in pixels between which eyes, noses and mouths lie."""
_BLACK = 0.1
"""Added to grey before its logarithm is taken, by which a dark face counts as a light one does."""
_CHANGE_POWER = 0.75
"""A face that fills the frame changes more, and a ghost in it shows less for its size."""
_USUAL = 4.2e-3
"""Ghosting of twice this starts to show, on real heads."""


def ghosting(samples: Samples, link: Link) -> Floats:
    """At each pixel of a link's halfway view, in multiples of the reference, (height, width).

    It is the squared difference of the moved photos' features where both show them, times the
    squared strain of the motion, over the photos' own difference. Light and expression differ
    without strain, and do no harm.
    """
    assert samples.motion
    shape = shape_with(_PIXELS, samples.shape)
    halfway = samples.motion.backward_flows(dict.fromkeys(link, 0.5), shape)
    flows = [rescaled(halfway[photo], shape) for photo in link]
    pictures = [np.log(resized(samples.picture(photo), shape) + _BLACK) for photo in link]

    difference = warped(pictures[0], flows[0]) - warped(pictures[1], flows[1])
    features = blurred(difference, _FEATURES[0]) - blurred(difference, _FEATURES[1])
    seen = inside(flows[0]) * inside(flows[1])
    areas = [(1 + xx) * (1 + yy) - xy * yx for xx, xy, yx, yy in map(_jacobian, flows)]
    shown_by_both = seen * blurred(np.minimum(*areas).clip(0, 1), 1)

    xx, xy, yx, yy = _jacobian(blurred(flows[1] - flows[0], 1.5))
    strain = xx**2 + yy**2 + (xy + yx) ** 2 / 2
    change = pictures[0] - pictures[1]
    mean_strain = np.average(strain, weights=seen * blurred(np.abs(change), 5) + 1e-9)
    reference = _USUAL * np.mean(change**2) ** _CHANGE_POWER + 1e-9
    return np.asarray(features**2 * shown_by_both * mean_strain / reference)


def _jacobian(field: Floats) -> list[Floats]:
    """The slopes of the x component along x and along y, then those of the y component."""
    slope = partial(cv2.Sobel, ddepth=-1, ksize=1, scale=0.5, borderType=cv2.BORDER_REPLICATE)
    return [
        cast(Floats, slope(part, dx=dx, dy=1 - dx)) for part in cv2.split(field) for dx in (1, 0)
    ]
