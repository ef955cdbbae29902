"""Names for the kinds of array that cross module boundaries, and an even choice of indices."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Image: TypeAlias = NDArray[np.uint8]
"""An sRGB picture, (height, width, 3)."""

Floats: TypeAlias = NDArray[np.floating[Any]]
Indices: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]

TINY = 1e-30
"""Added to a divisor that may be 0. It changes no other, and fits single precision."""


def evenly_spread(count: int, most: int) -> Indices:
    """Up to `most` of the indices below `count`, at even steps from the first to the last."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)
