"""What each move costs at each pixel of the halfway view."""

from functools import lru_cache
from typing import NamedTuple, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from facesynth.base.arrays import Floats, Image, Mask
from facesynth.base.imaging import Shape
from facesynth.base.threads import even_slices
from facesynth.flow.descriptors import CHANNEL_WEIGHTS, RIM, STRENGTH, Descriptors
from facesynth.flow.fields import pixel_grid

_BATCH = 100_000
"""So many costs are worked out together, which spares calls and stays in the cache."""
_DITHER = np.array([[1, 5], [7, 3]], np.float32) / 8
"""Where in its four descriptors a pixel of the field lies. The ends of a move are rounded to whole
descriptors, and with these offsets the errors of neighbouring pixels cancel."""


class Lines(NamedTuple):
    """Where a search looks."""

    start: Floats
    """The moves at level 0, in pixels of the field, (height, width, 2)."""
    direction: Floats
    """A unit vector, (2,). Level d adds d / 2 pixels along it."""


class Pair:
    """Two pictures to search between."""

    def __init__(self, first: Descriptors, second: Descriptors) -> None:
        self.first, self.second, self.shape = first, second, first.shape
        # With one side's strength and rim negated, the absolute difference adds the two.
        negated = second.channels.copy()
        negated[..., STRENGTH] = -negated[..., STRENGTH]
        negated[..., RIM] = -negated[..., RIM]
        # OpenCV fetches four channels fastest, whatever their size.
        self._words = first.channels.view(np.uint16), negated.view(np.uint16)
        self._weights = CHANNEL_WEIGHTS * (2 / (first.typical + second.typical))

    def costs(self, lines: Lines, levels: range) -> tuple[Floats, Mask]:
        """Each level's mismatch, and whether either end is outside its frame.

        Both are (y, level, x).
        """
        # Places are in the descriptors' pixels, of which a level is one.
        centres, start = _centres(self.shape), 2 * lines.start
        height, width = centres.shape[:2]
        steps = np.outer(np.array(levels, np.float32), np.tile(lines.direction, width))
        here, there = ((centres + side * start).reshape(height, 1, -1) for side in (-1, 1))
        shape = height, len(levels), width
        costs, outside = np.empty(shape, np.float32), np.empty(shape, bool)
        for rows in even_slices(height, max(1, _BATCH // (len(levels) * width))):
            ends = map(_fetched, self._words, (here[rows] - steps, there[rows] + steps))
            differences = cv2.absdiff(*ends).reshape(-1, len(self._weights))
            np.dot(differences.astype(np.float32), self._weights, out=costs[rows].reshape(-1))
            np.not_equal(differences[:, RIM], 0, out=outside[rows].reshape(-1))
        return costs, outside


@lru_cache(maxsize=8)
def _centres(shape: Shape) -> Floats:
    """Each pixel of a field among the descriptors, which start with their rim."""
    rows, columns = np.indices(shape) % 2
    return np.asarray(2 * pixel_grid(*shape) + 1 + _DITHER[rows, columns, None])


def _fetched(words: NDArray[np.uint16], places: Floats) -> Image:
    """The descriptors nearest to places (rows, levels, 2 width), as bytes."""
    places = places.reshape(-1, places.shape[2] // 2, 2)
    found = cv2.remap(words, places, None, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
    return cast(Image, found.view(np.uint8).reshape(len(found), -1))
