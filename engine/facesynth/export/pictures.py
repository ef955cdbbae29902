"""Still pictures. They are written from bare pixels, so they carry no metadata."""

import math
from pathlib import Path

import cv2
import numpy as np

from facesynth.base.arrays import Image
from facesynth.base.imaging import resized
from facesynth.base.progress import Report, silent
from facesynth.export.animation import Animation
from facesynth.export.encoders import png_bytes
from facesynth.export.files import writing_file

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg")

_JPEG = (
    *(cv2.IMWRITE_JPEG_QUALITY, 95),
    *(cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444),
)
_SHEET_PIXELS = 16 * 10**6
_SHEET_ASPECT = 1.5
"""Width over height, as of a page on its side."""
_GUTTER = 6


def save_picture(image: Image, path: Path, *, overwrite: bool = False) -> None:
    """Write a face or a contact sheet as PNG or JPEG, by the path's suffix."""
    with writing_file(path, PICTURE_SUFFIXES, overwrite) as draft:
        draft.write_bytes(png_bytes(image) if draft.suffix == ".png" else _jpeg_bytes(image))


def contact_sheet(
    animation: Animation, columns: int | None = None, report: Report = silent
) -> Image:
    """The frames side by side on white, in reading order, shrunk to about 16 megapixels in all."""
    height, width = animation.shape
    count = animation.count
    columns = min(count, columns or math.ceil(math.sqrt(_SHEET_ASPECT * count * height / width)))
    rows = math.ceil(count / columns)
    scale = min(1, math.sqrt(_SHEET_PIXELS / (rows * columns * height * width)))
    height, width = max(1, round(height * scale)), max(1, round(width * scale))
    down, across = height + _GUTTER, width + _GUTTER
    sheet = np.full((rows * down + _GUTTER, columns * across + _GUTTER, 3), 255, np.uint8)
    for i, frame in enumerate(animation.frames(report)):
        top, left = _GUTTER + i // columns * down, _GUTTER + i % columns * across
        sheet[top : top + height, left : left + width] = resized(frame, (height, width))
    return sheet


def _jpeg_bytes(image: Image) -> bytes:
    return cv2.imencode(".jpg", cv2.cvtColor(image, cv2.COLOR_RGB2BGR), _JPEG)[1].tobytes()
