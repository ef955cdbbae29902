"""Colours that a HEIC or AVIF file states by the code points of ITU-T H.273, with no profile."""

import re
from typing import NamedTuple

import numpy as np
import PIL.Image
from PIL.ImageFile import ImageFile

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import as_bytes
from facesynth.inputs.tone_mapping import from_hlg, from_pq

_FROM_HDR = {16: from_pq, 18: from_hlg}
"""By transfer characteristic. Any other is taken for sRGB's curve."""

_SRGB = (0.640, 0.330), (0.300, 0.600), (0.150, 0.060)
_WIDE_GAMUTS = {
    9: ((0.708, 0.292), (0.170, 0.797), (0.131, 0.046)),  # BT.2020
    12: ((0.680, 0.320), (0.265, 0.690), (0.150, 0.060)),  # Display P3
}
"""The chromaticities (x, y) of red, green and blue. Other codes in use are close to sRGB's."""
_D65 = 0.3127, 0.3290

_BOX = re.compile(rb"colrnclx(..)(..)", re.DOTALL)
_HEADER_BYTES = 2**16


class Nclx(NamedTuple):
    primaries: int
    transfer: int


def stated_by(picture: PIL.Image.Image) -> Nclx | None:
    """The picture's code points. Pillow drops an AVIF's, so ask before it is decoded."""
    if stated := picture.info.get("nclx_profile"):
        return Nclx(stated["color_primaries"], stated["transfer_characteristics"])
    if picture.format == "AVIF" and isinstance(picture, ImageFile) and picture.tile and picture.fp:
        picture.fp.seek(0)
        if box := _BOX.search(picture.fp.read(_HEADER_BYTES)):
            return Nclx(int.from_bytes(box[1]), int.from_bytes(box[2]))
    return None


def to_srgb(pixels: Image, nclx: Nclx) -> Image:
    """Convert RGB (height, width, 3). HDR is tone-mapped as video is, from BT.2020's primaries."""
    if from_hdr := _FROM_HDR.get(nclx.transfer):
        return from_hdr(pixels.astype(np.uint16) * np.uint16(257))
    if nclx.primaries not in _WIDE_GAMUTS:
        return pixels
    matrix = np.linalg.solve(_to_xyz(_SRGB), _to_xyz(_WIDE_GAMUTS[nclx.primaries]))
    light = _srgb_light(np.linspace(0, 1, 256, dtype=np.float32))[pixels]
    return as_bytes(255 * _srgb_signal(light @ matrix.T.astype(np.float32)))


def _to_xyz(primaries: tuple[tuple[float, float], ...]) -> Floats:
    """The (3, 3) matrix from linear RGB to CIE XYZ, up to scale, that takes white to D65."""
    *colours, white = ([x, y, 1 - x - y] for x, y in (*primaries, _D65))
    columns = np.transpose(colours)
    return np.asarray(columns * np.linalg.solve(columns, white))


def _srgb_light(signal: Floats) -> Floats:
    """The curve of IEC 61966-2-1, from 0 to 1."""
    return np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)


def _srgb_signal(light: Floats) -> Floats:
    """The inverse of `_srgb_light`."""
    return np.where(light <= 0.0031308, 12.92 * light, 1.055 * light.clip(0) ** (1 / 2.4) - 0.055)
