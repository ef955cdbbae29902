"""From a picture in any mode, depth and colour space to small 8-bit sRGB."""

import io
from contextlib import suppress
from typing import Any

import numpy as np
import PIL.Image
from numpy.typing import NDArray
from PIL import ImageCms

from facesynth.base.arrays import Image
from facesynth.base.photos import WORKING_SIDE
from facesynth.inputs import nclx

_BACKDROP = "white"


def fitted(size: tuple[int, int], side: int = WORKING_SIDE) -> tuple[int, int]:
    """The size, reduced in proportion until neither side is longer than `side`."""
    scale = min(1.0, side / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def as_shown(picture: PIL.Image.Image, size: tuple[int, int]) -> Image:
    """What a viewer shows of the picture at that width and height."""
    profile = picture.info.get("icc_profile") or nclx.stated_by(picture)
    picture = _with_plain_channels(picture)
    if size != picture.size:
        picture = picture.resize(size, PIL.Image.Resampling.BICUBIC, reducing_gap=2.0)
    if not picture.has_transparency_data:
        return np.array(_in_srgb(picture, profile))
    shown = PIL.Image.new("RGB", size, _BACKDROP)
    colours = _in_srgb(picture.convert(picture.mode.removesuffix("A")), profile)
    shown.paste(colours, mask=picture.getchannel("A"))
    return np.array(shown)


def eight_bit(values: NDArray[Any]) -> NDArray[np.uint8]:
    """Scale deep samples. Floats and 32-bit integers state no white, so their range tells it."""
    levels = np.nan_to_num(values.astype(np.float32), copy=False, posinf=0, neginf=0)
    if values.dtype.kind == "u" and values.dtype.itemsize <= 2:
        white = np.iinfo(values.dtype).max
    else:
        white = white_above(levels.max())
    levels *= 255 / white
    return levels.clip(0, 255, out=levels).round(out=levels).astype(np.uint8)


def white_above(peak: float) -> int:
    """The usual value of white for samples that reach this peak. Highlights may overshoot it."""
    return next((top for top in (1, 255, 65535) if peak / 2 <= top), 2**31)


def _with_plain_channels(picture: PIL.Image.Image) -> PIL.Image.Image:
    """The picture in a mode whose channels can be averaged: L, LA, RGB, RGBA or CMYK."""
    if picture.mode.startswith(("I", "F")):
        values = np.asarray(picture)
        is_16_bit = picture.format == "PPM" and picture.mode == "I"
        return PIL.Image.fromarray(eight_bit(values.astype(np.uint16) if is_16_bit else values))
    mode = {"1": "L", "L": "L", "LA": "L", "CMYK": "CMYK"}.get(picture.mode, "RGB")
    if picture.has_transparency_data:
        mode += "A"
    return picture if picture.mode == mode else picture.convert(mode)


def _in_srgb(picture: PIL.Image.Image, profile: bytes | nclx.Nclx | None) -> PIL.Image.Image:
    if isinstance(profile, nclx.Nclx):
        return PIL.Image.fromarray(nclx.to_srgb(np.asarray(picture.convert("RGB")), profile))
    if profile:
        with suppress(ImageCms.PyCMSError):  # Viewers, too, ignore a profile that does not fit.
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(
                picture, io.BytesIO(profile), srgb, outputMode="RGB"
            )
            picture = converted or picture
    return picture if picture.mode == "RGB" else picture.convert("RGB")
