"""Arrays of numbers of any type as bytes. Nothing says what white is, so their range tells it."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from facesynth.base.errors import FaceSynthError
from facesynth.inputs.pixels import white_above

_UNDERSHOOT = 0.2
"""Resampling rings below black by up to this share of white. Lower values mean another scale."""


def white_level(arrays: Iterable[NDArray[Any]]) -> float:
    """1, 255 or 65,535: one for all arrays that are not bytes, so that a dark one stays dark."""
    low = high = 0.0
    for array in arrays:
        if array.dtype.kind not in "buif":
            raise FaceSynthError(f"An image must hold real numbers, not {array.dtype}.")
        if array.dtype != np.uint8 and array.size:
            if not np.isfinite(array).all():
                raise FaceSynthError("An image holds NaN or infinity: fill those pixels in.")
            low, high = min(low, float(array.min())), max(high, float(array.max()))
    white = white_above(high)
    if low < -_UNDERSHOOT * min(white, high):
        raise FaceSynthError(
            f"The images run from {low:.3g} to {high:.3g}, which says neither black nor white: "
            "scale them to run from 0 to 1, or from 0 to 255."
        )
    return white


def to_bytes(array: NDArray[Any], white: float) -> NDArray[np.uint8]:
    """With `white` as 255. Bytes stay as they are."""
    if array.dtype == np.uint8:
        return array
    return np.asarray((array.astype(np.float32) * (255 / white)).clip(0, 255).round(), np.uint8)
