"""How well a photo can be pieced together from patches of others, wherever in a row they lie.

A new pose moves the same skin, hair and clothes about, so each of its patches has a match in some
other photo, even where no motion can be found. Another person's patches have none.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import band_passed, resized, shape_with, thumbnail

_PIXELS, _PATCHES = 8000, 500
_WEIGHTS = np.array([1, 9, 9, 15, 8, 1], np.float32)
"""Of a patch's tone, two colours, texture, row, and distance from the middle column. A head turns
sideways, so the last counts for little, and a profile matches its opposite."""
_SOURCES = 4
"""A photo is pieced together from this many, the most like it."""
_EXAMPLES = 6
"""Of the other photos, this many, the ends included, show how well a photo that belongs fits."""
_MIDDLE = 0.7
"""Patches count less beyond this share of the way to either side, where a background passes by."""
_LEAST_USUAL = 5.0
"""Photos of nearly one pose match so well that any other pose would look strange beside them."""


def unfamiliarity(photo: Image, others: Sequence[Image]) -> float:
    """The photo's misfit over the usual one, patch by patch: about 1 if it belongs.

    The others are in pose order.
    """
    patches = np.array([_patches(image) for image in (photo, *others)])
    light = np.median((patches - np.median(patches, axis=0))[..., :3], axis=1)
    patches[..., :3] -= light[:, None]
    own, *_ = patches = _WEIGHTS * (patches - patches.mean(axis=(0, 1)))
    rest = patches[1:]
    examples = np.linspace(0, len(rest) - 1, _EXAMPLES).round().astype(int)
    usual = np.mean([_misfit(rest[i], np.delete(rest, i, axis=0)) for i in examples], axis=0)
    ratios = _misfit(own, rest) / (usual + max(_LEAST_USUAL - usual.mean(), 1))
    aside = (own[:, -1] - own[:, -1].min()) / np.ptp(own[:, -1])
    # By the root, many patches that are a little off count above a few that are far off.
    return float(np.average(np.sqrt(ratios), weights=np.exp(-((aside / _MIDDLE) ** 2))) ** 2)


def _misfit(patches: Floats, photos: Floats) -> Floats:
    """The distance from each of (m, 6) patches to its best match in (n, m, 6)."""
    alike = np.square(photos - patches).sum(axis=(1, 2)).argsort()[:_SOURCES]
    pool = photos[alike].reshape(-1, patches.shape[1])
    squares = (np.square(pool).sum(axis=1) - 2 * patches @ pool.T).min(axis=1)
    return np.asarray(np.sqrt(np.maximum(squares + np.square(patches).sum(axis=1), 0)))


def _patches(image: Image) -> Floats:
    """A row for each patch, with the columns that `_WEIGHTS` lists."""
    small = thumbnail(image, shape_with(_PIXELS, image.shape)).astype(np.float32)
    # The square root spreads out dark tones, where hair and clothes differ.
    tones: Floats = np.asarray(cv2.cvtColor(16 * np.sqrt(small + 4) - 128, cv2.COLOR_RGB2YCrCb))
    shape = shape_with(_PATCHES, image.shape)
    texture = np.sqrt(resized(np.abs(band_passed(tones[..., 0], 0.6)), shape))
    row, column = np.indices(shape, dtype=np.float32)
    columns = resized(tones, shape), texture, row, np.abs(column - column.mean())
    return np.dstack(columns).reshape(texture.size, -1)
