"""The fine detail of photos, in which a faint mark on a wall counts as much as a collar."""

from collections.abc import Sequence

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Mask
from facesynth.base.imaging import band_passed, blurred, shape_with_side, with_side
from facesynth.base.progress import Report, counted
from facesynth.base.threads import thread_map
from facesynth.prepare.frame import (
    Placement,
)

_OUTSIDE = 1e4
"""Marks what lies beyond a photo. Detail itself stays within ±3."""


def detail(levels: Floats) -> Floats:
    """A band of fine detail over its local contrast. Exposure has almost no effect on it.

    Strong contrast is turned down a little further, since it is most often the head's.
    """
    fine = band_passed(levels, 0.8)
    energy = blurred(fine * fine, 1.2)
    return np.asarray(fine / (np.sqrt(energy + 0.05**2) * (energy + 1) ** 0.1))


class Stack:
    """The photos' detail in one frame, and zero where a photo does not reach."""

    def __init__(self, details: Sequence[Floats], covered: Sequence[Mask]) -> None:
        self.details, self.covered = details, covered
        self.total, self.count = np.zeros_like(details[0]), np.zeros_like(details[0])
        for own, inside in zip(details, covered, strict=True):
            self.total += own
            self.count += inside

    def others(self, index: int) -> tuple[Floats, Mask]:
        """The mean of the other photos, and where it can be compared with this one."""
        count = self.count - self.covered[index]
        mean = (self.total - self.details[index]) / np.maximum(count, 1)
        return mean, self.covered[index] & (count > 0)

    def agreement(self, index: int) -> float:
        """The mean correlation of this photo's detail with another's, away from the edges."""
        others, shared = self.others(index)
        own = (self.details[index] * shared)[2:-2, 2:-2]
        return float((own * others[2:-2, 2:-2]).sum() / ((own * own).sum() + 1))

    def variance(self) -> Floats:
        """How much the photos disagree around each pixel."""
        scatter = sum(own * own for own in self.details) - self.total**2 / np.maximum(self.count, 1)
        return blurred(scatter, 2) / np.maximum(blurred(self.count, 2) - 1, 0.1)


class Layers:
    """The photos' detail at one scale, ready to be laid over one another."""

    def __init__(
        self, greys: Sequence[Floats], placements: Sequence[Placement], side: int, report: Report
    ) -> None:
        height, width = np.median([shape_with_side(side, levels.shape) for levels in greys], axis=0)
        self.shape = shape_with_side(side, (round(height), round(width)))
        self._details = thread_map(
            lambda i: detail(with_side(greys[i], side / placements[i].scale)),
            range(len(greys)),
            "Looking for detail",
            report,
        )

    def stack(self, placements: Sequence[Placement], report: Report) -> Stack:
        details, covered = [], []
        for own, placement in zip(
            counted(self._details, "Overlaying the photos", report), placements, strict=True
        ):
            matrix = placement.matrix(self.shape, own.shape)
            flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            laid = cv2.warpAffine(own, matrix, self.shape[::-1], flags=flags, borderValue=_OUTSIDE)
            covered.append(laid < 3)
            details.append(np.asarray(laid * covered[-1], dtype=np.float32))
        return Stack(details, covered)
