"""The motion along a turn, and how much of it is the subject's own."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image, Mask
from facesynth.base.imaging import blurred
from facesynth.flow.fields import scaled, warped

_EDGE, _ABOVE_SHOULDERS = 3, 2 / 3
"""The background shows in a border this many pixels wide, down to this share of the height."""
_FOLLOWING = 0.15
"""A border that goes this share of the way with the middle is no background."""
_CLEAR_GAIN = 1.0
"""Levels of 255. Motion that explains a neighbourhood better by this much is half believed."""
_NEIGHBOURHOOD = 2.0
"""Pixels, the sigma of that neighbourhood."""
_LIGHTING = 4.0
"""Pixels. Changes slower than this are taken for light and shadow."""


@dataclass(frozen=True, eq=False)
class Sweep:
    """n photos in the order of their turn, and the m gaps between them. In a ring m is n."""

    images: Image
    """(n, height, width, 3)."""
    forward: Floats
    """(m, height, width, 2), the flow from photo k to the next."""
    backward: Floats
    """(m, height, width, 2), the flow from the next to photo k."""

    @property
    def is_closed(self) -> bool:
        return len(self.forward) == len(self.images)

    def flows_of(self, k: int) -> dict[int, Floats]:
        """The flows from photo k to its neighbours, under 1 for the next and -1 for the last."""
        flows = {1: self.forward[k]} if k < len(self.forward) else {}
        return flows | ({-1: self.backward[k - 1]} if k or self.is_closed else {})

    def neighbour(self, k: int, side: int) -> int:
        return (k + side) % len(self.images)

    @cached_property
    def details(self) -> list[Floats]:
        """The photos without light and shadow, in levels of 255."""
        return [image - blurred(image, _LIGHTING) for image in self.images.astype(np.float32)]

    @cached_property
    def fills_frame(self) -> bool:
        """Whether the border may be head too: it follows the middle, but falls behind."""
        across = self.forward[..., 0]
        _, height, width = across.shape
        middle = across[:, height // 3 : -height // 3, width // 3 : -width // 3]
        ahead = np.median(middle, axis=(1, 2)).sum()
        behind = np.median(across[:, _border((height, width))], axis=1).sum()
        return bool(_FOLLOWING * ahead**2 < behind * ahead < ahead**2)

    @cached_property
    def parallax(self) -> Floats:
        """(n, height, width, 2): how far each pixel moves against the background, along the turn.

        Flow on a bare wall is arbitrary, so it counts only as far as it explains the photos better
        than the background's motion does.
        """
        parallax = np.zeros((*self.images.shape[:3], 2), np.float32)
        for k, detail in enumerate(self.details):
            for side, flow in self.flows_of(k).items():
                other = self.details[self.neighbour(k, side)]
                slide = 0 * flow if self.fills_frame else _background_motion(detail, other, flow)
                gain = mismatch(detail, other, slide) - mismatch(detail, other, flow)
                gain = blurred(gain, _NEIGHBOURHOOD).clip(0) ** 2
                parallax[k] += scaled(flow - slide, side * gain / (gain + _CLEAR_GAIN**2))
        return parallax


def _background_motion(first: Floats, second: Floats, flow: Floats) -> Floats:
    """An even field: the median flow at the frame's border, if that clearly beats no motion."""
    border = _border(flow.shape[:2])
    still = np.zeros_like(flow)
    gain = mismatch(first, second, still) - mismatch(first, second, flow)
    return still + np.median(flow[border], axis=0) * (np.median(gain[border]) > _CLEAR_GAIN / 2)


def _border(shape: tuple[int, ...]) -> Mask:
    border = np.zeros(shape, bool)
    border[: round(_ABOVE_SHOULDERS * len(border))] = True
    border[_EDGE:, _EDGE:-_EDGE] = False
    return border


def mismatch(first: Floats, second: Floats, flow: Floats) -> Floats:
    """(height, width), the mean absolute difference in colour that is left after a flow."""
    difference = cv2.absdiff(first, warped(second, flow))
    return np.asarray(cv2.transform(difference, np.full((1, 3), 1 / 3)))
