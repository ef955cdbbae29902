"""Bring photos of mixed sizes and shapes to one scale, supposing that they share a centre."""

from collections import Counter
from collections.abc import Sequence

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import Shape, grey, shape_with_side, thumbnail, with_side
from facesynth.base.progress import Report, counted
from facesynth.prepare.frame import Placement
from facesynth.prepare.stacks import usual_side

SIDE = 48
"""The longer side, in pixels, at which photos are compared: only their framing matters."""


def centred(images: Sequence[Image], report: Report) -> list[Image]:
    """Scale the images alike, and cut them to the middle that they all cover."""
    if len({image.shape for image in images}) == 1:
        return list(images)
    zooms = [placement.scale for placement in at_rest(images)]
    side = usual_side([image for image, zoom in zip(images, zooms, strict=True) if zoom == 1])
    alike = [
        image if max(image.shape) == side / zoom else with_side(image, side / zoom)
        for image, zoom in zip(counted(images, "Framing the photos", report), zooms, strict=True)
    ]
    height, width = np.min([image.shape[:2] for image in alike], axis=0)
    corners = [((image.shape[0] - height) // 2, (image.shape[1] - width) // 2) for image in alike]
    return [i[y : y + height, x : x + width] for i, (y, x) in zip(alike, corners, strict=True)]


def at_rest(images: Sequence[Image]) -> list[Placement]:
    """Place the commonest shape of frame in each photo, as if the camera had not moved.

    A photo of another shape shares its longer side with that frame if the camera was turned, and
    its height or its width if it was cropped. The choice that looks most like the rest is taken.
    """
    shapes = [shape_with_side(SIDE, image.shape) for image in images]
    counts = Counter(shapes)
    if len(counts) == 1:
        return [Placement()] * len(images)
    frame = max(counts, key=lambda shape: (counts[shape], shape))
    common = [image for image, shape in zip(images, shapes, strict=True) if shape == frame]
    usual = np.mean([grey(thumbnail(image, frame)) for image in common], axis=0)

    def placement(image: Image, shape: Shape) -> Placement:
        if np.abs(np.subtract(shape, frame)).max() <= 1:
            return Placement(1.0)
        zooms = 1.0, *(_proportions(image) / _proportions(common[0])).tolist()
        return Placement(max(zooms, key=lambda zoom: _similarity(image, zoom, usual)))

    return list(map(placement, images, shapes))


def _proportions(image: Image) -> Floats:
    """Height and width, in units of the longer side."""
    return np.asarray(np.divide(image.shape[:2], max(image.shape)))


def _similarity(image: Image, zoom: float, usual: Floats) -> float:
    """The correlation of a photo with the usual one, over the middle that both cover."""
    small = grey(thumbnail(image, shape_with_side(SIDE / zoom, image.shape)))
    size = np.minimum(small.shape, usual.shape)[::-1].tolist()
    own, other = (
        cv2.getRectSubPix(picture, size, ((picture.shape[1] - 1) / 2, (picture.shape[0] - 1) / 2))
        for picture in (small, usual)
    )
    return float(cv2.matchTemplate(own, other, cv2.TM_CCOEFF_NORMED).item())
