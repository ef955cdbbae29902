"""Coarse optical flow between two small grey pictures, and robust fits of motions to it."""

from typing import NamedTuple

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image

STRIDE = 2
"""The flow is sampled at every second pixel."""

_NOISE = 3.0
"""Grey levels per pixel. A weaker gradient says little about the flow."""
_REWEIGHTINGS = 2
_CAUCHY_WIDTH = 1.5
"""In mean misfits. A point that is this far off has half of its weight."""
_RIDGE = 0.01
"""Holds a motion at 0 where the picture is too plain to show it."""


class NormalFlow(NamedTuple):
    """Flow along the gradient, the only part of it that a picture shows. Each is (points,)."""

    x: Floats
    y: Floats
    """Half-way along the flow, from -1 to 1 across the picture."""
    nx: Floats
    ny: Floats
    """The gradient's direction, shrunk towards 0 where it is weak."""
    along: Floats
    """The flow's product with (nx, ny), in the units of x and y."""

    @property
    def strength(self) -> Floats:
        return np.hypot(self.nx, self.ny)

    def affine_basis(self) -> Floats:
        """What `along` would be, (6, points), for a flow of (1, 0), (0, 1), (x, 0) ... (0, y)."""
        x, y, nx, ny, _ = self
        return np.array([nx, ny, nx * x, nx * y, ny * x, ny * y])

    def fit(self, basis: Floats, weights: Floats) -> Floats:
        """The amount of each motion of a basis (motions, points), by reweighted least squares."""
        trust, strength = weights, self.strength
        for _ in range(1 + _REWEIGHTINGS):
            weighted = basis * trust
            normal = weighted @ basis.T + _RIDGE * np.eye(len(basis))
            amounts = np.linalg.solve(normal, weighted @ self.along)
            misfit = self.along - amounts @ basis
            usual = np.abs(misfit) @ (weights * strength) / (weights @ strength**2 + _RIDGE)
            trust = weights / (1 + (misfit / (_CAUCHY_WIDTH * usual + 1e-3)) ** 2)
        return amounts


class Estimator:
    """Dense inverse search (Kroeger et al., ECCV 2016), for pictures of one shape."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._search = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
        self._search.setFinestScale(0)
        self._half_size = np.array(shape[::-1], np.float32) / 2
        rows, columns = (np.linspace(-1, 1, size, dtype=np.float32)[::STRIDE] for size in shape)
        self._x, self._y = (grid.ravel() for grid in np.meshgrid(columns, rows))

    def flow(self, first: Image, second: Image) -> NormalFlow:
        dense = self._search.calc(first, second, np.empty(0, np.float32))
        u, v = (dense[::STRIDE, ::STRIDE].reshape(-1, 2) / self._half_size).T
        sobel = np.array(cv2.spatialGradient(first), np.float32)
        gradient = sobel[:, ::STRIDE, ::STRIDE].reshape(2, -1) / 8
        nx, ny = gradient / np.sqrt(np.square(gradient).sum(axis=0) + _NOISE**2)
        return NormalFlow(self._x + u / 2, self._y + v / 2, nx, ny, nx * u + ny * v)
