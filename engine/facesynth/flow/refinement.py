"""Improving a flow that is roughly right: by rival flows, region by region, and by descent."""

from collections.abc import Callable, Iterable
from typing import cast

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import blurred
from facesynth.flow.descriptors import edge_aware_mean, typical_difference
from facesynth.flow.fields import inside, lengths, scaled, side_of, warped
from facesynth.flow.splatting import filled

_WORST = 2.5
"""No mismatch costs more than this many typical ones."""
_RATIO, _MARGIN = 0.5, 0.05
"""A rival must cost less than this share of the flow's cost, by this margin. Taking every slight
gain would tear a face into patches that each match something."""
_REGION = 0.02
"""The sigma over which a whole rival field is judged, as a share of the picture's side."""
_ROUND_TRIP, _ROUND_TRIP_COST = 0.02, 0.5
"""What a rival is charged if its reverse misses by this share of the side, or more."""
_OFFSETS = (0.06, 0.025)
"""How far away a pixel looks for a better flow, as shares of the side."""
_WINDOW = 3
"""The side, in pixels, over which a neighbour's flow is judged."""
_BLANK = 6.0
"""Patches wander on blank wall. Their word counts half where the Laplacian is this small."""
_RESIDUAL_BLUR = 2.0
"""The sigma, in pixels, that smooths the patches' corrections."""
_SMOOTHNESS = 35.0
"""Brox et al.'s alpha. It is above OpenCV's own, since shading changes over wide gaps."""
_SLIGHT = 0.01


class Contest:
    """Lets rivals take over the regions of a flow where they match plainly better."""

    def __init__(self, source: Floats, target: Floats) -> None:
        """Both are `tones_of` a picture, (height, width, 4)."""
        self._source, self._target = source, target
        self._weights = np.ones((1, 4)) / typical_difference(source, 4).sum()
        self._side = side_of(source.shape)

    def against(self, flow: Floats, rival: Floats, reverse: Floats) -> Floats:
        """With another estimate, whose `reverse` leads from the target back to the source."""
        miss = lengths(rival + warped(reverse, rival)) / (_ROUND_TRIP * self._side)
        rivals = [(rival, _ROUND_TRIP_COST * np.minimum(miss, 1))]
        return self._winners(flow, rivals, lambda gain: blurred(gain, _REGION * self._side))

    def among_neighbours(self, flow: Floats) -> Floats:
        """With the flow of pixels nearby, which brings its jumps to the subject's outline."""
        pooled = edge_aware_mean(self._source, _WINDOW)
        for offset in _OFFSETS:
            far = round(offset * self._side)
            padded = np.asarray(cv2.copyMakeBorder(flow, *[far] * 4, cv2.BORDER_REPLICATE))  # type: ignore[call-overload]
            corners = (far, 0), (far, 2 * far), (0, far), (2 * far, far)
            rivals = (padded[y : y + len(flow), x : x + flow.shape[1]] for y, x in corners)
            flow = self._winners(flow, ((rival, 0.0) for rival in rivals), pooled)
        return flow

    def _winners(
        self,
        flow: Floats,
        rivals: Iterable[tuple[Floats, Floats | float]],
        pooled: Callable[[Floats], Floats],
    ) -> Floats:
        to_beat, seen = _RATIO * self._cost(flow) - _MARGIN, inside(flow)
        winners, best = flow.copy(), np.full(flow.shape[:2], 1e-3, np.float32)
        for rival, handicap in rivals:
            gain = pooled((to_beat - self._cost(rival) - handicap) * seen * inside(rival))
            cv2.copyTo(rival, (gain > best).view(np.uint8), winners)
            np.maximum(best, gain, out=best)
        return cast(Floats, cv2.medianBlur(winners, 5))

    def _cost(self, flow: Floats) -> Floats:
        difference = cv2.absdiff(self._source, warped(self._target, flow))
        return np.minimum(cast(Floats, cv2.transform(difference, self._weights)), _WORST)


def polished(source: Image, target: Image, flow: Floats) -> Floats:
    """To a fraction of a pixel, between grey pictures of the flow's size.

    Patches descend on what the flow leaves over (Kroeger et al., 2016), and then single pixels do
    (Brox et al., 2004).
    """
    patches = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_FAST)
    patches.setFinestScale(0)
    patches.setVariationalRefinementIterations(0)
    left = patches.calc(source, warped(target, flow, cv2.INTER_CUBIC), None)  # type: ignore[call-overload]
    edges = np.abs(np.asarray(cv2.Laplacian(source, cv2.CV_32F, ksize=3)))
    evidence = blurred(edges, _RESIDUAL_BLUR) + _BLANK
    left = scaled(blurred(scaled(left, edges), _RESIDUAL_BLUR), 1 / evidence)
    flow = left + warped(flow, left)
    pixels = cv2.VariationalRefinement.create()
    pixels.setAlpha(_SMOOTHNESS)
    flow = cast(Floats, pixels.calc(source, target, flow))
    # Nothing was compared for what leaves the frame, so it goes as its neighbours do.
    seen = inside(flow)
    return filled(scaled(flow, seen), seen, _SLIGHT)
