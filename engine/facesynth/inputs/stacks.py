"""Stacks of images in NumPy's files. Nothing in them is unpickled."""

import math
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from facesynth.base.errors import FaceSynthError
from facesynth.base.photos import Loaded, Photo
from facesynth.inputs.arrays import photos_from_arrays
from facesynth.inputs.source import MAX_PHOTOS
from facesynth.inputs.stills import Unreadable, reason_for

_MOST_BYTES = 2 * 2**30
"""An `.npz` is unpacked whole. An `.npy` is mapped, and read an image at a time."""
_PREFERRED = "images"


def read_stack(path: Path, name: str) -> Loaded:
    """The images of an `.npy` or `.npz` file, named after it and their index."""
    try:
        stack = _stack_in(path)
    except (OSError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise Unreadable(reason_for(error)) from error
    except ValueError as error:
        raise Unreadable("it is damaged, or holds Python objects in place of numbers") from error
    if len(stack) > MAX_PHOTOS:
        raise Unreadable(f"it holds {len(stack):,} images and the limit is {MAX_PHOTOS}")
    try:
        photos = photos_from_arrays(stack).photos
    except FaceSynthError as refusal:
        cause = str(refusal)
        raise Unreadable(cause[0].lower() + cause[1:].removesuffix(".")) from refusal
    return Loaded(tuple(Photo(f"{name}[{photo.name}]", photo.pixels) for photo in photos))


def _stack_in(path: Path) -> NDArray[Any] | list[NDArray[Any]]:
    """One array of images, or arrays that are a colour image each."""
    if zipfile.is_zipfile(path):
        with np.load(path) as archive:
            if sum(each.file_size for each in archive.zip.infolist()) > _MOST_BYTES:
                raise Unreadable(f"it unpacks to over {_MOST_BYTES >> 30} GB: save it as .npy")
            names = [_PREFERRED] if _PREFERRED in archive else archive.files
            arrays = [np.asarray(archive[each]) for each in names]
    else:
        arrays = [np.load(path, mmap_mode="r")]
    found = [array for array in arrays if array.ndim > 2]
    if not found:
        largest = max((array.shape for array in arrays), key=math.prod, default=())
        raise Unreadable(
            f"its shape is {largest}: reshape it to (images, height, width), with or without "
            "an axis of channels"
        )
    if all(array.ndim == 3 and array.shape[2] in (3, 4) for array in found):
        return found
    if len(found) > 1:
        raise Unreadable(f"it holds {len(found)} stacks: name the one to use '{_PREFERRED}'")
    return found[0]
