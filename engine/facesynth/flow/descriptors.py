"""What is compared when two pictures are matched. No colour counts for more than another."""

from collections.abc import Callable
from typing import NamedTuple, cast

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import Shape, blurred, lab, resized

_COLOUR_WEIGHTS = (0.1, 0.5, 0.25)
"""Of CIELAB's axes beside detail, which changes far less with the light as a subject turns."""
_CONTRAST = 2.0
"""Detail weaker than this, in CIELAB lightness, is noise, and is not amplified."""
_SURROUND = 3.0
"""The sigma, in field pixels, over which contrast is evened out."""
_ANTIALIAS = 0.35
"""The sigma, in field pixels, that keeps sampling at every second pixel from aliasing."""
_FLAT = (4 * _COLOUR_WEIGHTS[0]) ** 2
"""The variance of weighted lightness below which there is no edge."""
_EDGE_SCALE = 0.6
"""The scale of the gradient, over that of the detail."""


class Descriptors(NamedTuple):
    """A picture at twice a field's size, so that half a pixel of the field is no interpolation."""

    tones: Floats
    """Three colours and the detail, (2 height, 2 width, 4)."""
    edges: Floats
    """The gradient's x and y, a zero, and the strength of gradient and detail together."""


def describe(image: Image, shape: Shape, scale: float) -> Descriptors:
    """For a field of this shape, with detail finer than `scale` of its pixels."""
    lightness, *chroma = _channels(resized(image, (2 * shape[0], 2 * shape[1])))
    smooth = blurred(lightness, 2 * _EDGE_SCALE * scale)
    lightness = blurred(lightness, 2 * _ANTIALIAS)
    detail = lightness - blurred(lightness, 2 * scale)
    detail *= _evening_gain(detail * detail)
    across, down = (cast(Floats, cv2.Sobel(smooth, -1, dx, 1 - dx, scale=0.5)) for dx in (1, 0))
    energy = across * across + down * down
    gain = _evening_gain(energy)
    strength = np.abs(detail) + gain * np.sqrt(energy)
    edges = cv2.merge([gain * across, gain * down, np.zeros_like(gain), strength])
    return Descriptors(_tones([lightness, *chroma], detail), cast(Floats, edges))


def tones_of(image: Image, scale: float) -> Floats:
    """The `tones` alone, at the image's own size, with detail finer than `scale` pixels."""
    colours = _channels(image)
    detail = colours[0] - blurred(colours[0], scale)
    return _tones(colours, detail * _evening_gain(detail * detail))


def typical_difference(picture: Floats, step: int) -> Floats:
    """Channel by channel, the mean cost of being `step` pixels off, across or down."""
    across = cv2.mean(cv2.absdiff(picture[:, step:], picture[:, :-step]))
    down = cv2.mean(cv2.absdiff(picture[step:], picture[:-step]))
    return np.asarray(np.add(across, down) / 2 + 1e-6)


def edge_aware_mean(tones: Floats, window: int) -> Callable[[Floats], Floats]:
    """A mean over `window` pixels a side that does not cross the edges in these `tones`.

    It takes and gives (height, width). This is He, Sun and Tang's guided filter (2010).
    """
    guide = tones[..., 0].copy()

    def mean(values: Floats) -> Floats:
        return cast(Floats, cv2.blur(values, (window, window)))

    level = mean(guide)
    variance = mean(guide * guide) - level * level + _FLAT

    def filtered(values: Floats) -> Floats:
        usual = mean(values)
        slope = (mean(guide * values) - level * usual) / variance
        return mean(slope) * guide + mean(usual - slope * level)

    return filtered


def _channels(image: Image) -> list[Floats]:
    return cast(list[Floats], list(cv2.split(lab(image))))


def _tones(colours: list[Floats], detail: Floats) -> Floats:
    weighted = [weight * axis for weight, axis in zip(_COLOUR_WEIGHTS, colours, strict=True)]
    return cast(Floats, cv2.merge([*weighted, detail]))


def _evening_gain(energy: Floats) -> Floats:
    """The factor that brings a signal of this squared size to one contrast everywhere."""
    around = blurred(resized(energy, (len(energy) // 2, energy.shape[1] // 2)), _SURROUND)
    gain: Floats = 2 * _CONTRAST / np.sqrt(around + _CONTRAST**2)
    return resized(gain, energy.shape)
