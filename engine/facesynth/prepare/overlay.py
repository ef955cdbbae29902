"""The photos' detail laid over one another, to see how well it coincides."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image, Mask
from facesynth.base.imaging import Shape, as_levels, blurred, shape_with_side, with_side
from facesynth.base.progress import Report, counted
from facesynth.prepare.detail import channel_sum, coarse_detail, fine_detail
from facesynth.prepare.frame import Placement

POOLING = 2.0
"""The sigma, in pixels, over which disagreement is averaged: about one feature of the detail."""
_OUTSIDE, _LARGEST_DETAIL = 1e12, 10
"""Marks what lies beyond a photo, so that one warp also tells which pixels it covers."""
FLAT = 0.1
"""Detail with less energy than this is a flat patch, on which photos agree about nothing."""
_INNER = np.s_[2:-2, 2:-2]
"""Photos have the same edges, such as a dark line from the sensor, wherever the camera points."""
_DOING = "Looking for detail"


class Overlay:
    """Each photo's detail in one frame, (height, width, channels): zero where it does not reach."""

    def __init__(self, details: Sequence[Floats], covered: Sequence[Mask]) -> None:
        self.details, self._covered = details, covered
        self._total, self._count = np.zeros_like(details[0]), np.zeros_like(details[0])
        for own, inside in zip(details, covered, strict=True):
            self._total += own
            self._count += inside

    def others(self, index: int) -> tuple[Floats, Floats]:
        """The mean of the other photos, and 1 where it can be compared with this one, or else 0."""
        count = self._count - self._covered[index]
        mean = (self._total - self.details[index]) / np.maximum(count, 1)
        return mean, np.minimum(self._covered[index], count)

    @cached_property
    def agreement(self) -> float:
        """The mean correlation between two photos."""
        return float(self.agreements().mean())

    def agreements(self, weights: Floats | None = None) -> Floats:
        """(photos,): the mean correlation of each with another, under (height, width) weights."""
        found = []
        for index, own in enumerate(self.details):
            others, shared = self.others(index)
            weighted = (own * shared if weights is None else own * weights[..., None])[_INNER]
            found.append((weighted * others[_INNER]).sum() / ((weighted * own[_INNER]).sum() + 1))
        return np.array(found)

    def local_agreement(self, sigma: float) -> Floats:
        """(height, width): the mean correlation between photos, within `sigma` of each pixel."""
        photos, squares = len(self.details), channel_sum(self._squares)
        products = (channel_sum(self._total**2) - squares) / (photos - 1)
        return np.asarray(blurred(products, sigma) / (blurred(squares, sigma) + FLAT * photos))

    def variance(self) -> Floats:
        """(height, width): how much the photos disagree around each pixel."""
        scatter = channel_sum(self._squares - self._total**2 / np.maximum(self._count, 1))
        freedom = blurred(np.maximum(self._count[..., 0] - 1, 0), POOLING)
        return np.asarray(blurred(scatter, POOLING) / np.maximum(freedom, 1))

    @cached_property
    def _squares(self) -> Floats:
        return np.asarray(sum(own * own for own in self.details))


@dataclass(frozen=True, eq=False)
class Details:
    """Each photo's detail, at the scale of a frame of this shape."""

    shape: Shape
    each: Sequence[Floats]

    @classmethod
    def fine(
        cls, greys: Sequence[Image], placements: Sequence[Placement], side: int, report: Report
    ) -> Self:
        """For a frame of the photos' usual proportions, with `side` pixels on its longer side."""
        placed = zip(counted(greys, _DOING, report), placements, strict=True)
        each = [fine_detail(with_side(as_levels(grey), side / at.scale)) for grey, at in placed]
        return cls(_usual_shape(greys, side), each)

    @classmethod
    def coarse(
        cls, images: Sequence[Image], placements: Sequence[Placement], side: int, report: Report
    ) -> Self:
        placed = zip(counted(images, _DOING, report), placements, strict=True)
        each = [coarse_detail(with_side(image, side / at.scale)) for image, at in placed]
        return cls(_usual_shape(images, side), each)

    def filtered(self, part: Callable[[Floats], Floats]) -> Self:
        """That part of each photo's detail, which may have another scale."""
        each = [part(own) for own in self.each]
        scale = max(each[0].shape) / max(self.each[0].shape)
        return type(self)(shape_with_side(scale * max(self.shape), self.shape), each)

    def overlaid(self, placements: Sequence[Placement]) -> Overlay:
        flags, beyond = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (_OUTSIDE,) * 3
        details, covered = [], []
        for own, placement in zip(self.each, placements, strict=True):
            matrix = placement.matrix(self.shape, own.shape)
            laid = cv2.warpAffine(own, matrix, self.shape[::-1], flags=flags, borderValue=beyond)
            laid = np.atleast_3d(np.asarray(laid, np.float32))
            covered.append(laid < _LARGEST_DETAIL)
            details.append(laid * covered[-1])
        return Overlay(details, covered)


def _usual_shape(pictures: Sequence[Image], side: int) -> Shape:
    height, width = np.median([shape_with_side(side, each.shape) for each in pictures], axis=0)
    return shape_with_side(side, (round(height), round(width)))
