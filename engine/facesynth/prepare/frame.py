"""Bring photos to one frame."""

from collections.abc import Sequence
from statistics import median_high

import cv2
import numpy as np

from facesynth.arrays import Image


def common_frame(images: Sequence[Image]) -> list[Image]:
    """Scale the images to one longer side, and cut them to the middle that they all cover."""
    side = median_high(max(image.shape) for image in images)
    scaled = [_scaled(image, side) for image in images]
    height, width, _ = np.min([image.shape for image in scaled], axis=0)
    corners = [((image.shape[0] - height) // 2, (image.shape[1] - width) // 2) for image in scaled]
    return [i[y : y + height, x : x + width] for i, (y, x) in zip(scaled, corners, strict=True)]


def _scaled(image: Image, side: int) -> Image:
    scale = side / max(image.shape)
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(image, None, fx=scale, fy=scale, interpolation=method))
