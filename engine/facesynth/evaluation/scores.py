"""How far a guess is from the truth."""

import math
from dataclasses import dataclass

import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import grey, resized, shape_with

_ROUNDING_MSE = 1 / 12
"""The variance of rounding to whole grey levels."""


@dataclass(frozen=True, eq=False)
class Guess:
    """A method's face, measured over the whole frame in grey (0 to 255) at the learning size."""

    image: Image
    difference: Floats
    """The guess less the truth, (height, width)."""
    mse: float
    psnr: float
    """In decibels. It stops at that of rounding to whole grey levels, so that it stays finite."""
    ssim: float


def scored(image: Image, truth: Image, pixels: int) -> Guess:
    """Compare two pictures of any size at about this many pixels. SSIM is Wang et al.'s (2004)."""
    from skimage.metrics import structural_similarity

    shape = shape_with(pixels, truth.shape)
    made, real = (255 * resized(grey(i), shape).astype(float) for i in (image, truth))
    mse = float(np.mean((made - real) ** 2))
    psnr = 10 * math.log10(255**2 / max(mse, _ROUNDING_MSE))
    ssim = float(structural_similarity(made, real, data_range=255))
    return Guess(image, made - real, mse, psnr, ssim)
