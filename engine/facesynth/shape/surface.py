"""The head as one view shows it, and how a nod moves its pixels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self, cast

import cv2
import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.imaging import Picture, blurred, cut, resized
from facesynth.base.photos import Box
from facesynth.flow.fields import rescaled, warped
from facesynth.flow.layers import Layer, composite
from facesynth.flow.splatting import inverted

_OCCLUSION = 3.0
"""Where pixels land on each other, one that is a radius nearer weighs e to this power more."""
_SEAM = 0.8
"""Pixels of blur on the field. Without it an outline frays where the head moves over the room."""
_NEAREST = 3.5
"""Nearness and cover together, at the tip of a nose."""
_ABOVE_FRAME = 0.2
"""A crown sinks by at most this share of the height."""
_TOP_LIGHT = 0.1
"""Most light comes from above: a face brightens by this share of the sine of its tilt."""


class Nodding(NamedTuple):
    """What a nod does to a picture, on a small field that covers its focus."""

    flow: Floats
    """From each pixel of the nodded view to its source, (height, width, 2), in pixels."""
    gain: Floats
    """The factor on its brightness, (height, width)."""

    def apply(
        self, layers: Sequence[Layer[Picture]], focus: Box, how: int = cv2.INTER_CUBIC
    ) -> Picture:
        """The nodded view, where these layers make the level one."""
        view = composite([layer.moved_on(self.flow) for layer in layers], focus, how)
        part = cut(view, focus)
        gains = resized(cast(Floats, cv2.merge([self.gain] * part[0, 0].size)), part.shape)
        cv2.multiply(part, gains, part, dtype=cv2.CV_8U if part.dtype == np.uint8 else cv2.CV_32F)
        return view


@dataclass(frozen=True, eq=False)
class Surface:
    """Every array is (height, width). Lengths are in its pixels, from the pivot of the nod."""

    pan: float
    """In radians, from facing the camera towards the picture's right."""
    distance: float
    """To the camera."""
    ahead: Floats
    """In the direction in which the head faces."""
    above: Floats
    bend: Floats
    """The share of a nod that is taken part in: 1 on the head, falling to 0 down the neck."""
    cover: Floats
    """1 on the subject, falling to 0 just outside it, so that the room stays."""
    nearness: Floats
    """The depth towards the camera in radii of the head, plus 1. It is 0 for the room."""

    @property
    def on_head(self) -> Floats:
        return self.bend * np.minimum(self.nearness, 1)

    @property
    def relief(self) -> Floats:
        """The head's nearness, from 0 to 1, for display."""
        return (self.nearness * self.bend / (_NEAREST - 1)).clip(0, 1)

    def warped(self, flow: Floats) -> Self:
        """As seen in a view whose pixels this flow leads back to these."""
        flow = rescaled(flow, self.bend.shape)
        return type(self)(
            self.pan, self.distance, *(warped(values, flow) for values in self._arrays)
        )

    @classmethod
    def blend(cls, surfaces: Sequence[Self], shares: Sequence[float]) -> Self:
        pan = float(np.dot([surface.pan for surface in surfaces], shares))
        arrays = np.tensordot(np.array(shares, np.float32), [s._arrays for s in surfaces], 1)
        return cls(pan, surfaces[0].distance, *arrays)

    def tilted(self, tilt: float) -> Self:
        """The same pixels, for a head that is raised by this many radians more."""
        angle = float(tilt) * self.bend
        sine, cosine = np.sin(angle), np.cos(angle)
        ahead = self.ahead * cosine - self.above * sine
        return replace(self, ahead=ahead, above=self.above * cosine + self.ahead * sine)

    def nodding(self, tilt: float) -> Nodding:
        """A turn by that many radians about the head's own left-right axis.

        From the front that moves a pixel up in proportion to its depth. In profile it is a
        rotation in the plane of the picture. What comes nearer the camera also grows a little.
        """
        angle, (rows, columns) = float(tilt) * self.bend, self.bend.shape
        sine, fall = np.sin(angle) * self.cover, (1 - np.cos(angle)) * self.cover
        back = self.ahead * fall + self.above * sine
        growth = back * float(-np.cos(self.pan) / self.distance)
        x, y = _off_centre(columns), _off_centre(rows)[:, None]
        across = growth * x - back * float(np.sin(self.pan))
        down = growth * y + self.above * fall - self.ahead * sine
        # Where the crown sinks from the frame's edge, what is above the frame must follow it in.
        extra = round(_ABOVE_FRAME * rows)
        moves, priority = (
            cast(Floats, cv2.copyMakeBorder(each, extra, 0, 0, 0, cv2.BORDER_REPLICATE))
            for each in (cv2.merge([across, down]), self._priority)
        )
        flow = blurred(inverted(moves, priority)[extra:], _SEAM)
        return Nodding(flow, 1 + _TOP_LIGHT * float(np.sin(tilt)) * warped(self.on_head, flow))

    @cached_property
    def _priority(self) -> Floats:
        behind = (_NEAREST - self.nearness - self.cover).clip(0, _NEAREST - 0.5)
        return np.asarray(np.exp(-_OCCLUSION * behind))

    @property
    def _arrays(self) -> tuple[Floats, ...]:
        return self.ahead, self.above, self.bend, self.cover, self.nearness


def _off_centre(count: int) -> Floats:
    return np.arange(count, dtype=np.float32) - count / 2
