"""Photos that a program hands over: arrays, Pillow images, or the paths of picture files."""

import io
import os
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import PIL.Image
from numpy.typing import NDArray
from PIL.ImageFile import ImageFile

from facesynth.base.errors import FaceSynthError
from facesynth.base.photos import Loaded, Photo
from facesynth.inputs.levels import to_bytes, white_level
from facesynth.inputs.source import MAX_PHOTOS
from facesynth.inputs.stills import (
    Unreadable,
    capture_time,
    decoding,
    exif_time,
    read_still,
    working_pixels,
)

ImageLike = NDArray[Any] | PIL.Image.Image | str | os.PathLike[str]
"""An array is (height, width), or has 1, 3 or 4 channels last or first."""
Images = Iterable[ImageLike]

_CHANNELS = 1, 3, 4
_NOT_ARRAYS = PIL.Image.Image, str, os.PathLike


def photos_from_arrays(images: Images, most: int | None = MAX_PHOTOS) -> Loaded:
    """Take the images as photos named "0", "1" and so on. The images are left as they are."""
    _check_sequence(images)
    taken = islice(images, most and most + 1)
    # A generator may fill one array again and again.
    copy = isinstance(images, Iterator) or None
    given = [i if isinstance(i, _NOT_ARRAYS) else np.array(i, copy=copy) for i in taken]
    if not given:
        raise FaceSynthError("There are no images: give a sequence of them.")
    if most and len(given) > most:
        raise FaceSynthError(f"There are more images than the limit of {most}.")
    arrays = {i: _checked(i, each) for i, each in enumerate(given) if isinstance(each, np.ndarray)}
    white = white_level(arrays.values())
    in_bytes = (to_bytes(arrays[i], white) if i in arrays else x for i, x in enumerate(given))
    return Loaded(tuple(_photo(str(index), image) for index, image in enumerate(in_bytes)))


def _check_sequence(images: Images) -> None:
    shape: tuple[int, ...] = getattr(images, "shape", ())
    if isinstance(images, PIL.Image.Image) or (len(shape) == 3 and shape[2] in (3, 4)):
        raise FaceSynthError("That is one image: give a sequence of them.")
    if isinstance(images, str) or not isinstance(images, Iterable):
        raise FaceSynthError(f"Expected a sequence of images, not a {type(images).__name__}.")
    if len(shape) == 2:
        raise FaceSynthError(
            f"That is one image or a table, of shape {shape}: give a sequence of images, "
            "or image_shape if each row is one."
        )


def _photo(name: str, image: ImageLike) -> Photo:
    try:
        if isinstance(image, str | os.PathLike):
            return Photo(name, read_still(Path(image)), time=capture_time(Path(image)))
        with decoding(Path(f"Image {name}")):
            picture = (
                _reopened(image)
                if isinstance(image, PIL.Image.Image)
                else PIL.Image.fromarray(image)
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


def _checked(index: int, array: NDArray[Any]) -> NDArray[Any]:
    """As (height, width), or (height, width, channels) with 3 or 4."""
    given = array.shape
    if array.ndim == 3 and given[0] in _CHANNELS and given[2] not in _CHANNELS:
        array = np.moveaxis(array, 0, 2)
    if array.ndim not in (2, 3) or np.atleast_3d(array).shape[2] not in _CHANNELS or not array.size:
        raise FaceSynthError(
            f"Image {index} has shape {given}: expected (height, width) for grey, "
            "(height, width, 3) for RGB or (height, width, 4) for RGBA."
        )
    return array[..., 0] if array.shape[2:] == (1,) else array
