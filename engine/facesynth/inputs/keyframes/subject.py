"""Cropping a clip's frames to its subject: whatever moves against the edge of the frame.

That holds for a head before a still or a shaking camera, for a turntable, and for a camera that
circles a sitter, where it is the background that moves.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import blurred, resized, shape_with_side
from facesynth.inputs.keyframes.normal_flow import STRIDE, Estimator, NormalFlow

CROP_RADII = 2.0
"""A crop reaches this many of the subject's radii from its centre."""

_SIDE, _LEAST_SIDE = 96, 32
"""Pixels, at which the subject is looked for. The flow's patches need the second."""
_PAIRS = 32
_EDGE, _SHOULDERS = 0.8, 0.4
"""The edge lies this far from the centre towards the top and the sides, and ends this far down."""
_FOOT_WEIGHT = 0.1
"""What lies below counts a little: before a plain wall, only the shoulders show a shake."""
_CENTRAL_SIGMA = 0.63
"""People put their subject near the middle. In half-widths and half-heights of the frame."""
_SHARE_OF_PEAK = 0.3
"""Less motion than this is the background's."""


def cropped(greys: Sequence[Image]) -> list[Image]:
    """The same square of two or more frames: about where the subject usually is."""
    height, width = greys[0].shape
    motion = _usual_motion(greys)
    mass = resized((motion - _SHARE_OF_PEAK * motion.max()).clip(1e-6), (height, width))
    m = cv2.moments(mass)
    centre = m["m10"] / m["m00"], m["m01"] / m["m00"]
    radius = 2 * (m["mu20"] * m["mu02"]) ** 0.25 / m["m00"] ** 0.5  # Of a disc with these moments.
    side = max(round(2 * CROP_RADII * radius), _LEAST_SIDE)
    return [np.asarray(cv2.getRectSubPix(grey, (side, side), centre), np.uint8) for grey in greys]


def _usual_motion(greys: Sequence[Image]) -> Floats:
    """A small map of the motion against the edge, in which no one moment counts for much."""
    shape = tuple(max(size, _LEAST_SIDE) for size in shape_with_side(_SIDE, greys[0].shape))
    estimator = Estimator(shape)
    maps = []
    for index in np.unique(np.linspace(0, len(greys) - 2, _PAIRS).astype(int)):
        first, second = (resized(grey, shape) for grey in greys[index : index + 2])
        maps.append(_against_edge(estimator.flow(first, second)))
    amounts = np.mean(maps, axis=1)
    usual = (1 / (amounts + np.median(amounts) + 1e-9)) @ np.array(maps)
    return blurred(usual.reshape(first[::STRIDE, ::STRIDE].shape), 1)


def _against_edge(flow: NormalFlow) -> Floats:
    basis = flow.affine_basis()
    is_edge = ((np.abs(flow.x) > _EDGE) & (flow.y < _SHOULDERS)) | (flow.y < -_EDGE)
    weights = np.where(is_edge, 1, _FOOT_WEIGHT * (flow.y > _SHOULDERS))
    own = np.abs(flow.along - flow.fit(basis, weights) @ basis) * flow.strength
    return np.asarray(own * np.exp(-(flow.x**2 + flow.y**2) / (2 * _CENTRAL_SIGMA**2)))
