"""Photos that a program hands over: arrays, Pillow images, or the paths of picture files."""

import io
import os
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import numpy as np
import PIL.Image
from PIL.ImageFile import ImageFile

from facesynth.base.arrays import Image
from facesynth.base.errors import FaceSynthError
from facesynth.base.photos import Loaded, Photo
from facesynth.inputs.source import MAX_PHOTOS
from facesynth.inputs.stills import (
    Unreadable,
    capture_time,
    decoding,
    exif_time,
    read_still,
    working_pixels,
)

ImageLike = Image | PIL.Image.Image | str | os.PathLike[str]
"""An array is `uint8`, and (height, width) or (height, width, channels) with 1, 3 or 4 channels."""


def photos_from_arrays(images: Iterable[ImageLike]) -> Loaded:
    """Take the images as photos named "0", "1" and so on. The images are left as they are."""
    if isinstance(images, PIL.Image.Image) or (
        isinstance(images, np.ndarray) and images.ndim == 3 and images.shape[2] in (3, 4)
    ):
        raise FaceSynthError("That is one image: give a sequence of them.")
    if isinstance(images, str) or not isinstance(images, Iterable):
        raise FaceSynthError(f"Expected a sequence of images, not a {type(images).__name__}.")
    given = list(islice(images, MAX_PHOTOS + 1))
    if not given:
        raise FaceSynthError("There are no images: give a sequence of them.")
    if len(given) > MAX_PHOTOS:
        raise FaceSynthError(f"There are more images than the limit of {MAX_PHOTOS}.")
    return Loaded(tuple(_photo(str(index), image) for index, image in enumerate(given)))


def _photo(name: str, image: ImageLike) -> Photo:
    try:
        if isinstance(image, str | os.PathLike):
            return Photo(name, read_still(Path(image)), time=capture_time(Path(image)))
        with decoding(Path(f"Image {name}")):
            picture = (
                _reopened(image) if isinstance(image, PIL.Image.Image) else _picture(name, image)
            )
            return Photo(name, working_pixels(picture), time=exif_time(picture))
    except Unreadable as reason:
        raise FaceSynthError(f"Cannot read image {name}: {reason}.") from reason


def _reopened(picture: PIL.Image.Image) -> PIL.Image.Image:
    """One that is not decoded yet is opened anew, to be decoded just as `read_still` would."""
    if not isinstance(picture, ImageFile) or not picture.tile:
        return picture
    if picture.fp is None:
        raise Unreadable("its file was closed before it was loaded")
    picture.fp.seek(0)
    reopened = PIL.Image.open(io.BytesIO(picture.fp.read()))
    reopened.seek(picture.tell())
    return reopened


def _picture(name: str, image: Image) -> PIL.Image.Image:
    array = np.asarray(image)
    if array.dtype != np.uint8:
        raise FaceSynthError(f"Image {name} holds {array.dtype}: convert it to uint8, 0 to 255.")
    if array.ndim < 2 or array.shape[2:] not in ((), (1,), (3,), (4,)) or array.size == 0:
        raise FaceSynthError(
            f"Image {name} has shape {array.shape}: expected (height, width) for grey, "
            "(height, width, 3) for RGB or (height, width, 4) for RGBA."
        )
    return PIL.Image.fromarray(array[..., 0] if array.shape[2:] == (1,) else array)
