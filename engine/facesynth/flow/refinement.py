"""Improving a flow that is roughly right: by a rival flow, region by region, and by descent."""

from typing import cast

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import blurred
from facesynth.flow.descriptors import typical_difference
from facesynth.flow.fields import inside, lengths, scaled, side_of, warped
from facesynth.flow.splatting import filled, weighted

_WORST = 2.5
"""No mismatch costs more than this many typical ones."""
_UNSEEN = 1.0
"""What it costs to leave the frame: less than a guess, more than a match."""
_RATIO, _MARGIN = 0.5, 0.05
"""A rival must cost less than this share of the flow's cost, by this margin. Taking every slight
gain would tear a face into patches that each match something."""
_REGION = 0.02
"""The sigma over which a rival is judged, as a share of the picture's side."""
_ROUND_TRIP, _ROUND_TRIP_COST = 0.02, 0.5
"""What a rival is charged if its reverse misses by this share of the side, or more."""
_NEARBY = 0.12
"""How far away a pixel looks for a better flow, as a share of the side."""
_WINDOW = 0.8
"""The sigma, in pixels, over which that flow is judged."""
_BLANK = 6.0
"""Patches wander on blank wall. Their word counts half where the Laplacian is this small."""
_RESIDUAL_BLUR = 2.0
"""The sigma, in pixels, that smooths the patches' corrections."""
_PATCH_STRIDE, _PATCH_STEPS, _PIXEL_STEPS = 4, 8, 2
"""About half of OpenCV's effort, since the flow is nearly right."""
_SMOOTHNESS = 40.0
"""Brox et al.'s alpha. It is above OpenCV's own, since shading changes over wide gaps."""
_SLIGHT = 0.01


def contested(source: Floats, target: Floats, flow: Floats, other: tuple[Floats, Floats]) -> Floats:
    """The flow, but where a rival matches plainly better. The pictures are `tones_of`.

    The first rival is the `other` estimate, there and back, which takes over whole regions. Then
    come the flows of pixels nearby, which bring a jump in the flow to the subject's outline.
    """
    (rival, reverse), side = other, side_of(source.shape)
    weights = np.ones(4, np.float32) / np.float32(typical_difference(source, 2).sum())
    height, width = shape = flow.shape[:2]

    def cost(field: Floats) -> Floats:
        difference = cv2.absdiff(source, warped(target, field)).reshape(-1, 4)
        seen = np.minimum(difference @ weights, _WORST).reshape(shape)
        return (seen - _UNSEEN) * inside(field) + _UNSEEN

    to_beat, winners = _RATIO * cost(flow) - _MARGIN, flow.copy()
    best = np.zeros(shape, np.float32)

    def challenge(rival: Floats, sigma: float, handicap: Floats | float = 0.0) -> None:
        gain = blurred(to_beat - cost(rival) - handicap, sigma)
        cv2.copyTo(rival, (gain > best).view(np.uint8), winners)
        np.maximum(best, gain, out=best)

    miss = lengths(rival + warped(reverse, rival)) / (_ROUND_TRIP * side)
    challenge(rival, _REGION * side, _ROUND_TRIP_COST * np.minimum(miss, 1))
    far = round(_NEARBY * side)
    padded = cast(Floats, cv2.copyMakeBorder(winners, far, far, far, far, cv2.BORDER_REPLICATE))
    for y, x in (far, 0), (far, 2 * far), (0, far), (2 * far, far):
        challenge(padded[y : y + height, x : x + width], _WINDOW)
    return cast(Floats, cv2.medianBlur(winners, 5))


def polished(source: Image, target: Image, flow: Floats) -> Floats:
    """To a fraction of a pixel, between grey pictures of the flow's size.

    Patches descend on what the flow leaves over (Kroeger et al., 2016), and then single pixels do
    (Brox et al., 2004).
    """
    patches = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_FAST)
    patches.setFinestScale(0)
    patches.setPatchStride(_PATCH_STRIDE)
    patches.setGradientDescentIterations(_PATCH_STEPS)
    patches.setVariationalRefinementIterations(0)
    left = patches.calc(source, warped(target, flow, cv2.INTER_CUBIC), None)  # type: ignore[call-overload]
    edges = np.abs(np.asarray(cv2.Laplacian(source, cv2.CV_32F, ksize=3)))
    evidence = blurred(edges, _RESIDUAL_BLUR) + _BLANK
    left = scaled(blurred(scaled(left, edges), _RESIDUAL_BLUR), 1 / evidence)
    flow = left + warped(flow, left)
    pixels = cv2.VariationalRefinement.create()
    pixels.setAlpha(_SMOOTHNESS)
    pixels.setFixedPointIterations(_PIXEL_STEPS)
    flow = cast(Floats, pixels.calc(source, target, flow))
    # Nothing was compared for what leaves the frame, so it goes as its neighbours do.
    return filled(weighted(flow, inside(flow)), _SLIGHT)
