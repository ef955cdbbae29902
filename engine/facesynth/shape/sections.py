"""The head as a stack of level slices, one to each row of its silhouettes."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from facesynth.base.arrays import Floats, Mask
from facesynth.base.imaging import blurred_down

_RIDGE = 1.0
"""Holds the slices to circles on the axis where a small turn says little. A photo weighs 1."""
_ROW_BLUR = 1.5
"""Rows. Neighbouring slices are alike."""


@dataclass(frozen=True, eq=False)
class Sections:
    """How n photos show the slices. All are (n, height), and lengths are in pixels."""

    centres: Floats
    radii: Floats
    seen: Mask

    @classmethod
    def of(cls, masks: Mask) -> Self:
        widths = np.maximum(masks.sum(axis=2), 1)
        return cls(masks @ np.arange(masks.shape[2]) / widths, widths / 2, widths > 1)

    def outline_depths(self, pans: Floats, axes: Floats, width: int) -> Floats:
        """(n, height, width): along each row, the line through the depths of its two ends.

        The photos' `pans` are in radians, and their `axes` are columns. Where an outline is at
        e(θ), the surface that it grazes lies at the depth de/dθ. An ellipse's centre swings once
        in a full turn, and its width twice.
        """
        usual = (self.radii * self.seen).sum(axis=0) / np.maximum(self.seen.sum(axis=0), 1)
        middles = self._slopes(self.centres - axes[:, None], pans, 1)
        widenings = self._slopes(self.radii - usual, pans, 2) * self.seen
        across = ((np.arange(width) - self.centres[..., None]) / self.radii[..., None]).clip(-1, 1)
        return np.asarray(middles[..., None] + widenings[..., None] * across, np.float32)

    def _slopes(self, values: Floats, pans: Floats, harmonic: int) -> Floats:
        """d/dθ of the sinusoid that fits each row's values. Rows off the head follow its ends."""
        waves = np.array([np.sin(harmonic * pans), np.cos(harmonic * pans)])
        normal = np.einsum("ny,in,jn->yij", self.seen, waves, waves) + _RIDGE * np.eye(2)
        fitted = np.linalg.solve(normal, (waves @ (self.seen * values)).T[..., None])[..., 0]
        slopes = harmonic * (np.outer(waves[1], fitted[:, 0]) - np.outer(waves[0], fitted[:, 1]))
        counts = self.seen.sum(axis=0)
        first, last = np.flatnonzero(counts >= counts.max() / 2)[[0, -1]]
        rows = np.arange(len(counts)).clip(first, last)
        return blurred_down(slopes.T[rows], _ROW_BLUR).T
