"""Small conversions between sizes and depths, which every stage makes the same way."""

import math
from typing import TypeVar, cast

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.photos import Box

Picture = TypeVar("Picture", Image, Floats)
Shape = tuple[int, int]
"""Height and width."""

_FROM_BYTE_LAB = np.array([[100 / 255, 0, 0, 0], [0, 2, 0, -256], [0, 0, 2, -256]])


def shape_with(pixels: int, like: tuple[int, ...]) -> Shape:
    """The shape of about that many pixels that has the aspect ratio of `like`."""
    scale = math.sqrt(pixels / (like[0] * like[1]))
    return max(16, round(like[0] * scale)), max(16, round(like[1] * scale))


def shape_with_side(side: float, like: tuple[int, ...]) -> Shape:
    """The shape with `side` pixels on its longer side that has the aspect ratio of `like`."""
    scale = side / max(like[:2])
    return max(round(like[0] * scale), 1), max(round(like[1] * scale), 1)


def resized(picture: Picture, shape: tuple[int, ...]) -> Picture:
    """Shrink by averaging, or enlarge smoothly."""
    how = cv2.INTER_AREA if shape[0] < picture.shape[0] else cv2.INTER_LINEAR
    return cast(Picture, cv2.resize(picture, (shape[1], shape[0]), interpolation=how))


def sampled(values: Floats, shape: tuple[int, ...]) -> Floats:
    """`resized` for what is smooth and needs no averaging. It is several times as fast."""
    return (
        values if values.shape[:2] == shape[:2] else cast(Floats, cv2.resize(values, shape[1::-1]))
    )


def with_side(picture: Picture, side: float) -> Picture:
    """`resized` to that longer side. Enlarging is cubic, so the result is fit to be shown."""
    shape = shape_with_side(side, picture.shape)
    if side < max(picture.shape[:2]):
        return resized(picture, shape)
    return cast(Picture, cv2.resize(picture, shape[::-1], interpolation=cv2.INTER_CUBIC))


def thumbnail(picture: Picture, shape: Shape) -> Picture:
    """Nearly `resized`, for comparing photos, but by halving, which OpenCV does far faster."""
    height, width = shape
    factor = min(picture.shape[0] / height, picture.shape[1] / width)
    if factor > 2:
        times = 2 ** int(math.log2(factor))
        picture = cast(Picture, cv2.resize(picture, (times * width, times * height)))
        while (times := times // 2) > 1:
            picture = resized(picture, (times * height, times * width))
    return resized(picture, shape)


def cut(picture: Picture, box: Box) -> Picture:
    return picture[box.slices(*picture.shape[:2])]


def grey(image: Image) -> Floats:
    """Luma from 0 to 1."""
    return as_levels(grey_bytes(image))


def grey_bytes(image: Image) -> Image:
    """Luma from 0 to 255, (height, width). A large set is held so, at a quarter of the size."""
    return np.asarray(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY))


def as_levels(grey: Image) -> Floats:
    """`grey_bytes` from 0 to 1. Resizing comes after this, or faint detail would be rounded off."""
    return np.asarray(grey.astype(np.float32) / 255)


def as_bytes(values: Floats) -> Image:
    """Round values on the 0 to 255 scale, clipping those that have left it."""
    return cast(Image, cv2.addWeighted(values, 1, values, 0, 0, dtype=cv2.CV_8U))


def lab(image: Image) -> Floats:
    """CIELAB with the two colour axes doubled: light changes as a head turns, and colour less."""
    colours = cv2.cvtColor(image, cv2.COLOR_RGB2Lab).astype(np.float32)
    return cast(Floats, cv2.transform(colours, _FROM_BYTE_LAB))


def blurred(picture: Floats, sigma: float) -> Floats:
    return cast(Floats, cv2.GaussianBlur(picture, (0, 0), sigma, borderType=cv2.BORDER_REPLICATE))


def blurred_down(picture: Floats, sigma: float) -> Floats:
    """`blurred` along the first axis alone. Of an identity matrix, it is that blur's matrix."""
    blur = cv2.GaussianBlur(picture, (1, 0), 0, sigmaY=sigma, borderType=cv2.BORDER_REPLICATE)
    return cast(Floats, blur)


def band_passed(picture: Floats, sigma: float) -> Floats:
    """One octave of the picture, from `sigma` pixels up: a difference of Gaussians."""
    return blurred(picture, sigma) - blurred(picture, 2 * sigma)


def mixed(first: Picture, second: Picture, share: float) -> Picture:
    """A cross-fade with this share of the second picture."""
    return cast(Picture, cv2.addWeighted(first, 1 - share, second, share, 0))
