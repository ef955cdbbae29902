"""The motion between two photos, both ways."""

from typing import NamedTuple, Self, cast

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import grey_bytes, resized, shape_with
from facesynth.flow.descriptors import tones_of
from facesynth.flow.epipolar import Matches
from facesynth.flow.fields import dis_flow, rescaled, warped
from facesynth.flow.halfway import Scales, flows_from, halfway_moves, trial_moves
from facesynth.flow.refinement import contested, polished

STEPS_PER_PIXEL = 32
"""Flows are rounded this finely, and mismatches to whole levels, so that they are saved exactly."""
_ROUGH_PIXELS = 5000
"""The size of the optical flow that gives the geometry, and then competes with the search."""
_DETAIL_SCALE = 1.3
"""In pixels."""
_MISMATCH_WINDOW = 7
"""The side, in pixels, over which mismatch is averaged."""
_FLAT = 10.0
"""A spread of fewer grey levels than this is no edge."""


class Correspondence(NamedTuple):
    """Where each pixel of one photo is in another."""

    flow: Floats
    """In pixels, (height, width, 2)."""
    mismatch: Floats
    """How its colour differs there, from 0 to 255, (height, width). Much, if it is hidden."""


class View(NamedTuple):
    """A photo as it is matched. It is described once, however many links it has."""

    image: Image
    grey: Image
    rough: Image
    """Grey, at the size of the rough optical flow."""
    scales: Scales
    tones: Floats
    """At the size of the search."""

    @classmethod
    def of(cls, image: Image) -> Self:
        grey, scales = grey_bytes(image), Scales.of(image)
        rough = resized(grey, shape_with(_ROUGH_PIXELS, image.shape))
        tones = tones_of(resized(image, scales.fine.shape), _DETAIL_SCALE)
        return cls(image, grey, rough, scales, tones)


def correspondences(
    first: View, second: View, angle: float | None = None
) -> tuple[Correspondence, Correspondence]:
    """From the first photo to the second, and back, at the photos' size.

    `angle` is the rough direction of the turn, if known, in degrees anticlockwise from level.
    """
    greys = first.rough, second.rough
    rough = dis_flow(*greys), dis_flow(*greys[::-1])
    there, back = flows_from(
        halfway_moves(first.scales, second.scales, Matches(greys, rough), angle)
    )
    ahead, behind = (rescaled(flow, there.shape) for flow in rough)
    return (
        _refined(first, second, contested(first.tones, second.tones, there, (ahead, behind))),
        _refined(second, first, contested(second.tones, first.tones, back, (behind, ahead))),
    )


def rough_moves(first: View, second: View) -> Floats:
    """The moves on a tiny halfway view. Unlike an optical flow's, they do not lose the face."""
    greys = first.grey, second.grey
    rough = dis_flow(*greys, quick=True), dis_flow(*greys[::-1], quick=True)
    return trial_moves(first.scales, second.scales, Matches(greys, rough))


def _refined(source: View, target: View, flow: Floats) -> Correspondence:
    flow = polished(source.grey, target.grey, rescaled(flow, source.grey.shape))
    difference = cv2.absdiff(source.image, warped(target.image, flow)).astype(np.float32)
    mismatch = cast(Floats, cv2.transform(difference, np.full((1, 3), 1 / 3)))
    return Correspondence(flow, _edge_aware_mean(mismatch, source.grey).clip(0, 255).round())


def _edge_aware_mean(values: Floats, grey: Image) -> Floats:
    """A local mean that does not cross the picture's edges: He, Sun and Tang's guided filter."""

    def mean(plane: Floats) -> Floats:
        return cast(Floats, cv2.blur(plane, (_MISMATCH_WINDOW, _MISMATCH_WINDOW)))

    guide = grey.astype(np.float32)
    level, usual = mean(guide), mean(values)
    slope = (mean(guide * values) - level * usual) / (mean(guide * guide) - level**2 + _FLAT**2)
    return mean(slope) * guide + mean(usual - slope * level)


def rounded(flow: Floats) -> Floats:
    return (flow * STEPS_PER_PIXEL).round() / STEPS_PER_PIXEL
