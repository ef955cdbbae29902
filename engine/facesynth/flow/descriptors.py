"""What is compared when two pictures are matched. No colour counts for more than another."""

from typing import NamedTuple, cast

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import Picture, Shape, as_bytes, blurred, lab, resized

_COLOUR_WEIGHTS = (0.1, 0.5, 0.25)
"""Of CIELAB's axes beside detail, which changes far less with the light as a subject turns."""
_CONTRAST = 2.0
"""Detail weaker than this, in CIELAB lightness, is noise, and is not amplified."""
_SURROUND = 3.0
"""The sigma, in field pixels, over which contrast is evened out."""
_ANTIALIAS = 0.35
"""The sigma, in field pixels, that keeps sampling at every second pixel from aliasing."""
_EDGE_SCALE = 0.6
"""The scale of the gradient, over that of the detail."""
_DETAIL_REWARD = 0.7
"""Matched detail beats matched blankness by this share of its strength."""
_STEPS = 6
"""Of a byte, to a unit of detail. Evened out, detail stays within 20 units."""
_BYTE_LIGHTNESS = 100 / 255

DETAIL, STRENGTH, RIM = 3, 6, 7
"""Channels of `Descriptors`."""
CHANNEL_WEIGHTS = np.array(
    [
        *np.multiply(_COLOUR_WEIGHTS, (_BYTE_LIGHTNESS, 2, 2)),
        *np.divide((1, 1, 1, -_DETAIL_REWARD, 0), _STEPS),
    ],
    np.float32,
)
"""What a difference of 1 costs in each."""


class Descriptors(NamedTuple):
    """A picture at twice a field's size, so that half a pixel of the field is no interpolation."""

    channels: Image
    """(2 height + 2, 2 width + 2, 8), about a zero of 128: three colours, the detail, the
    gradient's x and y, the strength of gradient and detail together, and a mark on the rim that
    stands for all outside the frame. Bytes are compared several times as fast as floats."""
    typical: float
    """The cost, by `CHANNEL_WEIGHTS`, of being two of the field's pixels off in a typical place."""

    @property
    def shape(self) -> Shape:
        """That of the field."""
        return len(self.channels) // 2 - 1, self.channels.shape[1] // 2 - 1


def describe(image: Image, shape: Shape, scale: float) -> Descriptors:
    """For a field of this shape, with detail finer than `scale` of its pixels."""
    colours = cv2.cvtColor(resized(image, (2 * shape[0], 2 * shape[1])), cv2.COLOR_RGB2Lab)
    lightness, *chroma = cv2.split(colours)
    lightness = lightness.astype(np.float32) * _BYTE_LIGHTNESS
    smooth = blurred(lightness, 2 * _EDGE_SCALE * scale)
    lightness = blurred(lightness, 2 * _ANTIALIAS)
    detail = lightness - blurred(lightness, 2 * scale)
    detail *= _evening_gain(detail * detail)
    across, down = (cast(Floats, cv2.Sobel(smooth, -1, dx, 1 - dx, scale=0.5)) for dx in (1, 0))
    energy = across * across + down * down
    gain = _evening_gain(energy)
    strength = np.abs(detail) + gain * np.sqrt(energy)
    signed = (as_bytes(_STEPS * x + 128) for x in (detail, gain * across, gain * down, strength))
    planes = [as_bytes(lightness / _BYTE_LIGHTNESS), *cast(list[Image], chroma), *signed]
    differences = [typical_difference(plane, 4)[0] for plane in planes[:STRENGTH]]
    framed = [cv2.copyMakeBorder(plane, 1, 1, 1, 1, cv2.BORDER_REPLICATE) for plane in planes]
    rim = np.pad(np.full_like(planes[0], 128), 1, constant_values=255)
    channels = cast(Image, cv2.merge([*framed, rim]))
    return Descriptors(channels, float(CHANNEL_WEIGHTS[:STRENGTH] @ differences))


def tones_of(image: Image, scale: float) -> Floats:
    """Three colours and the detail finer than `scale` pixels, (height, width, 4)."""
    colours = cast(list[Floats], cv2.split(lab(image)))
    detail = colours[0] - blurred(colours[0], scale)
    weighted = [weight * axis for weight, axis in zip(_COLOUR_WEIGHTS, colours, strict=True)]
    return cast(Floats, cv2.merge([*weighted, detail * _evening_gain(detail * detail)]))


def typical_difference(picture: Picture, step: int) -> Floats:
    """Channel by channel, the mean cost of being `step` pixels off, across or down."""
    across = cv2.mean(cv2.absdiff(picture[:, step:], picture[:, :-step]))
    down = cv2.mean(cv2.absdiff(picture[step:], picture[:-step]))
    return np.asarray(np.add(across, down) / 2 + 1e-6)


def _evening_gain(energy: Floats) -> Floats:
    """The factor that brings a signal of this squared size to one contrast everywhere."""
    around = blurred(resized(energy, (len(energy) // 2, energy.shape[1] // 2)), _SURROUND)
    gain: Floats = 2 * _CONTRAST / np.sqrt(around + _CONTRAST**2)
    return resized(gain, energy.shape)
