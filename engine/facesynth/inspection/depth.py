"""A face coloured by the depth that was found for it."""

import cv2
import numpy as np

from facesynth.base.arrays import Image
from facesynth.base.imaging import as_bytes, cut, mixed, resized
from facesynth.base.photos import Box
from facesynth.core.faces import Face

_PICTURE_SHARE = 0.25
"""Enough of the face shows through to tell which part is which."""


def coloured_by_depth(face: Face, focus: Box) -> Image:
    """From black for the room, through purple and orange, to yellow for what is nearest."""
    if face.depth is None:
        return face.image
    levels = np.zeros(face.image.shape[:2], np.uint8)
    part = cut(levels, focus)
    part[:] = resized(as_bytes(255 * face.depth), part.shape)
    colours = cv2.cvtColor(cv2.applyColorMap(levels, cv2.COLORMAP_INFERNO), cv2.COLOR_BGR2RGB)
    return mixed(np.asarray(colours, np.uint8), face.image, _PICTURE_SHARE)
