"""Reading picture files, upright and at working size."""

import struct
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
import PIL.Image
import pillow_heif
from PIL import ExifTags, PngImagePlugin

from facesynth.base.arrays import Image
from facesynth.base.errors import FaceSynthError
from facesynth.inputs.names import printable
from facesynth.inputs.pixels import as_shown, eight_bit, fitted
from facesynth.inputs.source import MAX_MEGAPIXELS

pillow_heif.register_heif_opener()
PIL.Image.MAX_IMAGE_PIXELS = MAX_MEGAPIXELS * 10**6
# An editor's history can run to megabytes of XMP. Pillow's limit on all the text together stays.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY

_FORMATS = ("JPEG", "PNG", "AVIF", "HEIF", "WEBP", "TIFF", "BMP", "PPM", "GIF")
_ANIMATED_FORMATS = ("GIF", "PNG", "WEBP", "AVIF")
_TIFF_SIGNATURES = (b"II*\0", b"MM\0*")
_DAMAGE = (
    *(OSError, EOFError, SyntaxError, ValueError, TypeError),
    *(LookupError, RuntimeError, struct.error),
)

_DRAFT_SHARE = 0.95
"""A JPEG may be decoded this much short of working size: a quarter of 12 megapixels just is."""

_LARGE_PIXELS = 30 * 10**6
_one_large_at_a_time = threading.Lock()

_TO_UPRIGHT = {  # EXIF orientation: whether to mirror, then quarter turns anticlockwise.
    2: (True, 0),
    3: (False, 2),
    4: (True, 2),
    5: (True, 1),
    6: (False, 3),
    7: (True, 3),
    8: (False, 1),
}


class Unreadable(Exception):
    """A file must be skipped. The message is a clause: "it is damaged or incomplete"."""


@contextmanager
def opened(path: Path) -> Iterator[PIL.Image.Image]:
    """The picture with only its header read."""
    with ExitStack() as stack:
        with decoding(path):
            # Given a path, Pillow maps an uncompressed TIFF and scrambles it if it is rotated.
            file = stack.enter_context(path.open("rb"))
            picture = stack.enter_context(_identified(file, path))
        _check_size(picture.size, path)
        yield picture


@contextmanager
def decoding(path: Path) -> Iterator[None]:
    """Turn whatever Pillow raises over a bad file into `Unreadable`."""
    try:
        yield
    except PIL.Image.DecompressionBombError:
        raise _too_large(path) from None
    except PIL.UnidentifiedImageError as error:
        raise Unreadable("it is not a picture in a format that FaceSynth reads") from error
    except _DAMAGE as error:
        raise Unreadable(reason_for(error)) from error


def reason_for(error: Exception) -> str:
    """Why a file failed to open or decode, as a clause."""
    if isinstance(error, PermissionError):
        return "you have no permission to read it"
    if isinstance(error, FileNotFoundError):
        return "it is missing"
    return "it is damaged or incomplete"


def is_animated(path: Path) -> bool:
    """Whether the file is an animation. An MPO's, HEIC's or TIFF's further pictures are not one."""
    with opened(path) as picture, decoding(path):
        return picture.format in _ANIMATED_FORMATS and getattr(picture, "is_animated", False)


def read_still(path: Path) -> Image:
    """The file's main picture as a viewer shows it, at working size."""
    with opened(path) as picture, decoding(path):
        return working_pixels(picture)


def working_pixels(picture: PIL.Image.Image) -> Image:
    """Decode the picture, upright and at working size, as (height, width, 3)."""
    width, height = size = fitted(picture.size)
    if picture.format in ("JPEG", "MPO"):
        picture.draft(None, (round(width * _DRAFT_SHARE), round(height * _DRAFT_SHARE)))
    is_large = picture.width * picture.height > _LARGE_PIXELS
    with _one_large_at_a_time if is_large else nullcontext():
        return upright(as_shown(picture, size), picture)


def capture_time(path: Path) -> float | None:
    """The `exif_time` of a file, or None if it cannot be read."""
    with suppress(Unreadable), opened(path) as picture:
        return exif_time(picture)
    return None


def exif_time(picture: PIL.Image.Image) -> float | None:
    """When the shutter opened, in seconds from 1970 on the camera's clock, if the EXIF says."""
    try:
        # PNG's own `getexif` would decode every pixel in search of tags that follow them.
        tags = PIL.Image.Image.getexif(picture).get_ifd(ExifTags.IFD.Exif)
        taken = str(tags[ExifTags.Base.DateTimeOriginal]).strip("\0 ")
        second = datetime.strptime(taken, "%Y:%m:%d %H:%M:%S").replace(tzinfo=UTC).timestamp()
    except _DAMAGE:
        return None
    decimals = str(tags.get(ExifTags.Base.SubsecTimeOriginal, "")).strip("\0 ")
    return second + (float(f"0.{decimals}") if decimals.isdecimal() else 0)


def upright(pixels: Image, decoded: PIL.Image.Image) -> Image:
    """Turn as the EXIF says. Decoding comes first: TIFF's and HEIC's do it and clear the tag."""
    mirror, turns = _TO_UPRIGHT.get(_orientation(decoded), (False, 0))
    return np.ascontiguousarray(np.rot90(pixels[:, ::-1] if mirror else pixels, turns))


def _orientation(picture: PIL.Image.Image) -> int:
    try:
        return int(picture.getexif().get(ExifTags.Base.Orientation, 1))
    except _DAMAGE:
        return 1


def _identified(file: BinaryIO, path: Path) -> PIL.Image.Image:
    try:
        return PIL.Image.open(file, formats=_FORMATS)
    except PIL.UnidentifiedImageError:
        file.seek(0)
        if file.read(4) not in _TIFF_SIGNATURES:
            raise
        return _float_colour_tiff(file, path)


def _float_colour_tiff(file: BinaryIO, path: Path) -> PIL.Image.Image:
    """Pillow has no mode for these, so OpenCV decodes them."""
    file.seek(0)
    tags = PIL.Image.Exif()
    tags.load_from_fp(file)
    if ExifTags.Base.SampleFormat not in tags:
        raise ValueError("not a TIFF of floats")
    _check_size(
        (tags.get(ExifTags.Base.ImageWidth, 0), tags.get(ExifTags.Base.ImageLength, 0)), path
    )
    values = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_UNCHANGED)
    if values is None:
        raise ValueError("undecodable TIFF")
    return PIL.Image.fromarray(cv2.cvtColor(eight_bit(values), cv2.COLOR_BGRA2RGBA))


def _check_size(size: tuple[int, int], path: Path) -> None:
    if size[0] * size[1] > MAX_MEGAPIXELS * 10**6:
        raise _too_large(path)


def _too_large(path: Path) -> FaceSynthError:
    return FaceSynthError(
        f"{printable(path.name)} is over the limit of {MAX_MEGAPIXELS} megapixels: "
        "reduce it or leave it out."
    )
