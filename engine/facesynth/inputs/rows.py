"""Images as the rows of a table, which is how scikit-learn holds them."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Self

import cv2
import numpy as np
from numpy.typing import NDArray

from facesynth.base.arrays import Floats, Image
from facesynth.base.errors import FaceSynthError
from facesynth.base.imaging import resized
from facesynth.inputs.levels import to_bytes, white_level


@dataclass(frozen=True)
class RowFormat:
    shape: tuple[int, ...]
    """(height, width), or (height, width, channels) with 1 or 3."""
    white: float

    @classmethod
    def read(cls, rows: Iterable[Any], shape: Any) -> tuple[Self, NDArray[np.uint8]]:
        """The format of these rows, and their images."""
        sides = tuple(shape) if isinstance(shape, Iterable) else ()
        are_sizes = all(isinstance(side, Integral) and int(side) > 0 for side in sides)
        if not are_sizes or len(sides) < 2 or sides[2:] not in ((), (1,), (3,)):
            raise FaceSynthError(
                f"image_shape must be (height, width) or (height, width, 3), not {shape!r}."
            )
        table = _table(rows, sides)
        found = cls(sides, 255 if table.dtype == np.uint8 else white_level([table]))
        return found, found.images_of(table)

    @property
    def length(self) -> int:
        return math.prod(self.shape)

    def images_of(self, rows: Iterable[Any]) -> NDArray[np.uint8]:
        """(n, length) as (n, *shape). The rows may be on another scale than this format's."""
        table = _table(rows, self.shape)
        return to_bytes(table, white_level([table])).reshape(-1, *self.shape)

    def rows_of(self, faces: Iterable[Image]) -> Floats:
        """RGB faces of any size as (m, length), from 0 to `white`."""
        sized = [resized(face, self.shape) for face in faces]
        if self.shape[2:] != (3,):
            sized = [np.asarray(cv2.cvtColor(face, cv2.COLOR_RGB2GRAY)) for face in sized]
        return np.reshape(sized, (-1, self.length)) * (self.white / 255)


def _table(rows: Iterable[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    wanted = f"image_shape {shape} needs a table with rows of {math.prod(shape)} numbers"
    try:
        table = np.asarray([*map(np.array, rows)] if isinstance(rows, Iterator) else rows)
    except ValueError:
        raise FaceSynthError(f"{wanted}, and these differ in length.") from None
    if table.shape[1:] != (math.prod(shape),):
        raise FaceSynthError(f"{wanted}, not one of shape {table.shape}.")
    return table
