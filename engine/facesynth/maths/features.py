"""Section 3.2's features: how much the patch around a pixel resembles each cluster of patches."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from facesynth.base.arrays import Floats

_PATCHES_PER_CENTRE = 30
"""k-means sees this many random patches for each centre, not all of the millions."""
_MOST_PICTURES = 200
"""The patches come from at most this many pictures, since each is copied to pad it."""
_KMEANS_ROUNDS = 10
"""The centres need only cover the kinds of patch, not converge."""
_WIDTH_DIVISOR = 3
"""Section 4: h is a third of the largest distance."""
_LEAST_SQUARED_DISTANCE = 1e-6
"""Keeps h above 0 for blank pictures."""


@dataclass(frozen=True, eq=False)
class Basis:
    """Radial basis functions on patches: F_tn = exp(-||p_t - μ_n||² / 2h²)."""

    centres: Floats
    """μ, (f, s, s)."""
    width: float
    """h, in the units of the pictures."""

    def features(self, pictures: Floats, stride: int = 1) -> Floats:
        """F for each of (n, height, width), on every `stride`-th row and column: (n, pixels, f)."""
        windows = subsampled(_windows(pictures, self.centres.shape[1]), stride)
        if stride == 1:  # Whole rows of the picture can then be copied at once, which is quicker.
            patches = windows.transpose(3, 4, 0, 1, 2).reshape(self.centres[0].size, -1).T
        else:
            patches = windows.reshape(-1, self.centres[0].size)
        exponent = _squared_distances(patches, self.centres.reshape(len(self.centres), -1))
        exponent *= -0.5 / self.width**2
        cv2.exp(exponent, exponent)  # Several times quicker than numpy's.
        return exponent.reshape(len(pictures), -1, len(self.centres))


def subsampled(pictures: Floats, stride: int) -> Floats:
    """Every `stride`-th row and column of (n, height, width, ...), as a view."""
    return pictures[:, stride // 2 :: stride, stride // 2 :: stride]


def fit_basis(pictures: Floats, side: int, count: int, seed: int) -> Basis:
    """The basis of at most `count` k-means centres of patches from (n, height, width).

    A patch is `side` pixels square. h comes from the largest distance of a patch to a centre.
    """
    rng = np.random.default_rng(seed)
    some = pictures[rng.permutation(len(pictures))[:_MOST_PICTURES]]
    where = rng.integers(some.shape, size=(_PATCHES_PER_CENTRE * count, 3))
    patches = _windows(some, side)[tuple(where.T)].reshape(len(where), -1)
    # Flat backdrops repeat one patch, and k-means cannot have more centres than distinct points.
    patches = patches[np.unique(patches.round(2).sum(axis=1), return_index=True)[1]]
    if len(patches) == 1:  # OpenCV would take one row for many points.
        patches = patches.repeat(2, axis=0)
    cv2.setRNGSeed(seed)
    rounds = cv2.TERM_CRITERIA_MAX_ITER, _KMEANS_ROUNDS, 0
    _, _, centres = cv2.kmeans(
        patches.astype(np.float32), min(count, len(patches)), None, rounds, 1, cv2.KMEANS_PP_CENTERS
    )
    centres = centres.reshape(-1, side**2)
    largest = float(
        np.sqrt(_squared_distances(patches, centres).max().clip(_LEAST_SQUARED_DISTANCE))
    )
    return Basis(centres.reshape(-1, side, side), largest / _WIDTH_DIVISOR)


def _windows(pictures: Floats, side: int) -> Floats:
    """A view of the patch around every pixel: (n, height, width, side, side)."""
    margins = (side // 2, (side - 1) // 2)
    padded = np.pad(pictures, ((0, 0), margins, margins), mode="edge")
    return sliding_window_view(padded, (side, side), axis=(1, 2))


def _squared_distances(patches: Floats, centres: Floats) -> Floats:
    squared: Floats = patches @ (-2 * centres.T)
    squared += np.einsum("ij,ij->i", patches, patches)[:, None]
    squared += np.einsum("ij,ij->i", centres, centres)
    return squared
