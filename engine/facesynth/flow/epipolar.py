"""The lines along which the points of a rigid subject move between two views.

Seen from afar, depth moves every point in one direction. What is left across that direction comes
from sliding, rolling and zooming, and is an affine function of the place in the halfway view
(Shapiro, Zisserman and Brady, 1995). Given that function, one number a pixel remains to be found.
"""

from functools import lru_cache
from typing import cast

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import Shape, blurred
from facesynth.flow.fields import consistency, pixel_grid, side_of

_DETAIL_SCALE = 1.5
_FAINT = 3.0
"""A match counts half where detail of `_DETAIL_SCALE` pixels has this many grey levels."""
_CHANGE = 8.0
"""Or where the pictures differ by this many. A still room says nothing of the subject's motion."""
_OUTLIER = 0.01
"""A match counts half if it misses the fit by this share of the picture's side."""
_RIDGE = np.diag(np.array([0.003, 0.003, 0], np.float32))
"""Keeps the slopes small where the matches lie close together."""
_REWEIGHTINGS = 5
_EVERY = np.s_[::2, ::2]


class Matches:
    """Rough matches between two pictures, in units of their side and about their middle."""

    def __init__(self, greys: tuple[Image, Image], flows: tuple[Floats, Floats]) -> None:
        """`flows` lead from the first grey picture to the second, and back."""
        shape = flows[0].shape[:2]
        places, moves, weights = [], [], []
        difference = blurred(cv2.absdiff(*greys).astype(np.float32), _DETAIL_SCALE)
        change = difference / (difference + _CHANGE)
        for grey, there, back, sign in zip(greys, flows, flows[::-1], (1, -1), strict=True):
            values = grey.astype(np.float32)
            detail = blurred(np.abs(values - blurred(values, _DETAIL_SCALE)), _DETAIL_SCALE)
            telling = change * detail / (detail + _FAINT)
            weights.append((telling * consistency(there, back, 1))[_EVERY])
            moves.append(sign * there[_EVERY] / 2 / side_of(shape))
            places.append(_centred(shape)[_EVERY] + sign * moves[-1])
        self._moves = np.reshape(moves, (-1, 2)).T.copy()
        self._weights = np.ravel(weights) + 1e-6
        x, y = np.reshape(places, (-1, 2)).T
        self._places = np.array([x, y, np.ones_like(x)])
        self._products = (self._places * self._places[:, None]).reshape(9, -1)

    def moves_across(self, normals: Floats, shape: Shape) -> list[Floats]:
        """For each unit normal (k, 2) to the lines, the moves along it in a field of this shape.

        They are fitted by iteratively reweighted least squares, with Cauchy's weights.
        """
        wanted, weights = normals @ self._moves, self._weights[None]
        for _ in range(_REWEIGHTINGS):
            shares = weights / weights.sum(axis=1, keepdims=True)
            squares = (shares @ self._products.T).reshape(-1, 3, 3) + _RIDGE
            sums = (shares * wanted) @ self._places.T
            affines = np.linalg.solve(squares, sums[..., None])[..., 0]
            weights = self._weights / (1 + ((wanted - affines @ self._places) / _OUTLIER) ** 2)
        matrices = side_of(shape) * normals[:, :, None] * affines[:, None]
        return [cast(Floats, cv2.transform(_centred(shape), matrix)) for matrix in matrices]


def axes(degrees: float) -> tuple[Floats, Floats]:
    """The unit direction at this angle anticlockwise from level, and its normal, as x and y."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([cos, -sin], np.float32), np.array([sin, cos], np.float32)


@lru_cache(maxsize=16)
def _centred(shape: tuple[int, ...]) -> Floats:
    middle = (np.array([shape[1], shape[0]], np.float32) - 1) / 2
    return (pixel_grid(*shape) - middle) / side_of(shape)
