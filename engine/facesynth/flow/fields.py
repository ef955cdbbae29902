"""Fields of displacements, (height, width, 2) as x and y in pixels, and moving pictures by them."""

from functools import lru_cache
from typing import cast

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import Picture, resized


@lru_cache(maxsize=16)
def pixel_grid(height: int, width: int) -> Floats:
    """Each pixel's own x and y."""
    grid = np.dstack(np.meshgrid(np.arange(width), np.arange(height))).astype(np.float32)
    grid.flags.writeable = False
    return grid


def warped(picture: Picture, field: Floats, how: int = cv2.INTER_LINEAR) -> Picture:
    """At each pixel p, the picture's value at p + field(p)."""
    where = pixel_grid(*field.shape[:2]) + field
    return cast(Picture, cv2.remap(picture, where, None, how, borderMode=cv2.BORDER_REPLICATE))


def inside(field: Floats) -> Floats:
    """1 where p + field(p) is in the frame, and 0 where it is not."""
    height, width = field.shape[:2]
    within = cv2.inRange(pixel_grid(height, width) + field, (-1, -1), (width, height))
    return within.astype(np.float32) / 255


def dis_flow(source: Image, target: Image, *, quick: bool = False) -> Floats:
    """Where each pixel of one grey picture is in the other (Kroeger et al.'s DIS)."""
    solver = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM)
    solver.setFinestScale(0)
    if quick:
        solver.setPatchStride(4)
        solver.setGradientDescentIterations(16)
        solver.setVariationalRefinementIterations(0)
    return cast(Floats, solver.calc(source, target, None))  # type: ignore[call-overload]


def rescaled(field: Floats, shape: tuple[int, ...]) -> Floats:
    """The same motion on a picture of another size."""
    if field.shape[:2] == shape[:2]:
        return field
    scale = np.diag([shape[1] / field.shape[1], shape[0] / field.shape[0]])
    return resized(cast(Floats, cv2.transform(field, scale)), shape)
