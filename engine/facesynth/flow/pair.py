"""The motion between two photos, both ways."""

from typing import NamedTuple, cast

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import resized, shape_with
from facesynth.flow.descriptors import edge_aware_mean, tones_of
from facesynth.flow.epipolar import Matches
from facesynth.flow.fields import dis_flow, rescaled, warped
from facesynth.flow.halfway import flows_from, halfway_moves
from facesynth.flow.refinement import Contest, polished

STEPS_PER_PIXEL = 32
"""Flows are rounded this finely, and mismatches to whole levels, so that they are saved exactly."""
_ROUGH_PIXELS = 5000
"""The size of the optical flow that gives the geometry, and then competes with the search."""
_DETAIL_SCALE = 2.0
"""In pixels."""
_MISMATCH_WINDOW = 7
"""The side, in pixels, over which mismatch is averaged."""


class Correspondence(NamedTuple):
    """Where each pixel of one photo is in another."""

    flow: Floats
    """In pixels, (height, width, 2)."""
    mismatch: Floats
    """How its colour differs there, from 0 to 255, (height, width). Much, if it is hidden."""


def correspondences(first: Image, second: Image) -> tuple[Correspondence, Correspondence]:
    """From the first photo to the second, and back, at the photos' size."""
    images, shape = (first, second), first.shape
    greys = [cast(Image, cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)) for image in images]
    a, b = (resized(grey, shape_with(_ROUGH_PIXELS, shape)) for grey in greys)
    rough = dis_flow(a, b), dis_flow(b, a)
    searched = flows_from(halfway_moves(first, second, Matches((a, b), rough)))
    rivals = [rescaled(flow, shape) for flow in rough]
    tones = [tones_of(image, _DETAIL_SCALE) for image in images]

    def refined(i: int, j: int) -> Correspondence:
        contest = Contest(tones[i], tones[j])
        flow = contest.against(rescaled(searched[i], shape), rivals[i], rivals[j])
        flow = contest.among_neighbours(polished(greys[i], greys[j], flow))
        difference = cv2.absdiff(images[i], warped(images[j], flow)).astype(np.float32)
        mismatch = cast(Floats, cv2.transform(difference, np.full((1, 3), 1 / 3)))
        mismatch = edge_aware_mean(tones[i], _MISMATCH_WINDOW)(mismatch)
        return Correspondence(flow, mismatch.clip(0, 255).round())

    return refined(0, 1), refined(1, 0)


def rounded(flow: Floats) -> Floats:
    return (flow * STEPS_PER_PIXEL).round() / STEPS_PER_PIXEL
