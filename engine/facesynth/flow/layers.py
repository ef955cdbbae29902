"""Moving pictures by their flows, and blending them by what each shows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, Self, cast

import cv2
import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.imaging import Picture, blurred, cut, resized
from facesynth.base.photos import Box
from facesynth.flow.fields import rescaled, source_area, warped

_UNSEEN = 0.06
"""The visibility of what a photo does not show. It decides where no photo shows anything."""


@dataclass(frozen=True, eq=False)
class Layer(Generic[Picture]):
    """One picture's part in a view. The fields cover its focus, at any size."""

    picture: Picture
    flow: Floats
    """From each pixel of the view to its source, (height, width, 2)."""
    weight: Floats
    """(height, width), above 0."""

    @classmethod
    def of(cls, picture: Picture, flow: Floats, share: float) -> Self:
        """Weighted by its share and by how well it shows each pixel of the view.

        That goes by the area of the picture that the pixel is drawn from. It is small on a side
        that is seen at a slant, and nothing where it is hidden.
        """
        visibility = blurred(np.sqrt(source_area(flow)), 1) + _UNSEEN
        return cls(picture, flow, float(share) * visibility)

    @classmethod
    def still(cls, picture: Picture, shape: tuple[int, ...]) -> Self:
        """A picture as it stands, with fields of that shape."""
        return cls(picture, np.zeros((*shape[:2], 2), np.float32), np.ones(shape[:2], np.float32))

    def moved_on(self, flow: Floats) -> Self:
        """In a second view, whose pixels this flow leads back to those of the first."""
        flow = rescaled(flow, self.weight.shape)
        return replace(self, flow=flow + warped(self.flow, flow), weight=warped(self.weight, flow))


def composite(layers: Sequence[Layer[Picture]], focus: Box, how: int = cv2.INTER_CUBIC) -> Picture:
    """The view that they make. Each picture is resampled once, by that interpolation."""
    first, *others = layers
    shape, total = first.picture.shape, first.weight
    view = warped(first.picture, _on_frame(first.flow, shape, focus), how)
    for layer in others:
        total = total + layer.weight
        part = _spread(layer.weight / total, shape, focus)
        moved = warped(layer.picture, _on_frame(layer.flow, shape, focus), how)
        view = cast(Picture, cv2.blendLinear(view, moved, 1 - part, part, view))
    return view


def _on_frame(field: Floats, shape: tuple[int, ...], focus: Box) -> Floats:
    """A field on the focus, scaled to a whole frame. Nothing outside the focus moves."""
    if focus == Box():
        return rescaled(field, shape)
    whole = np.zeros((*shape[:2], 2), np.float32)
    part = cut(whole, focus)
    part[:] = rescaled(field, part.shape)
    return whole


def _spread(values: Floats, shape: tuple[int, ...], focus: Box) -> Floats:
    """Values on the focus, scaled to a whole frame. Beyond the focus, those at its edge go on."""
    rows, columns = focus.slices(*shape[:2])
    part = resized(values, (rows.stop - rows.start, columns.stop - columns.start))
    if focus == Box():
        return part
    margins = rows.start, shape[0] - rows.stop, columns.start, shape[1] - columns.stop
    return cast(Floats, cv2.copyMakeBorder(part, *margins, cv2.BORDER_REPLICATE))
