"""Where one frame lies in each photo, and cutting it out.

A point is a complex number x + iy, with y downwards. It is measured from the centre of its
picture, in units of the longer side, so that it is the same for every size of that picture.
"""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image, Mask
from facesynth.base.imaging import Picture, Shape, with_side

MOST_SHRINKING = 1.5
"""Interpolation aliases if it shrinks a photo by more than this, so averaging goes first."""
TRIM_ROUNDS, TRIM_SHARE = 60, 0.25
"""A shared rectangle gives up this share of its overhang in each round. Trimming one edge also
eases the next of a rolled photo, so small steps leave the larger rectangle."""


class Placement(NamedTuple):
    """A similarity: the point z of the frame shows the point `scale_roll * z + shift` of a photo.

    The modulus of `scale_roll` is the scale, and its argument the roll in radians.
    """

    scale_roll: complex = 1
    shift: complex = 0

    @property
    def scale(self) -> float:
        return abs(self.scale_roll)

    def after(self, first: "Placement") -> "Placement":
        return Placement(
            self.scale_roll * first.scale_roll, self.scale_roll * first.shift + self.shift
        )

    def inverse(self) -> "Placement":
        return Placement(1 / self.scale_roll, -self.shift / self.scale_roll)

    def matrix(self, frame: tuple[int, ...], photo: tuple[int, ...]) -> Floats:
        """The (2, 3) matrix from pixels of a frame to pixels of the photo, given their shapes."""
        a = self.scale_roll * max(photo[:2]) / max(frame[:2])
        b = centre(photo) + self.shift * max(photo[:2]) - a * centre(frame)
        return np.array([[a.real, -a.imag, b.real], [a.imag, a.real, b.imag]])


class Rectangle(NamedTuple):
    """A part of the frame."""

    top_left: complex
    bottom_right: complex

    @property
    def size(self) -> complex:
        """Width + i height."""
        return self.bottom_right - self.top_left


def centre(shape: tuple[int, ...]) -> complex:
    """The middle of a picture of that shape, as column + i row."""
    return complex(shape[1] - 1, shape[0] - 1) / 2


def about_their_mean(placements: Sequence[Placement]) -> list[Placement]:
    """The same placements, of the frame that the mean camera sees."""
    undo = Placement(*np.mean(placements, axis=0)).inverse()
    return [placement.after(undo) for placement in placements]


def shared_rectangle(images: Sequence[Image], placements: Sequence[Placement]) -> Rectangle:
    """A rectangle of the frame that every photo covers."""
    scale_rolls, shifts = np.array(placements, dtype=complex).T[..., None]
    # A pixel is left at each edge, so that interpolation has something to read.
    reach = np.array([[(centre(i.shape) - (1 + 1j)) / max(i.shape)] for i in images])
    low, high = -0.5 - 0.5j, 0.5 + 0.5j
    for _ in range(TRIM_ROUNDS):
        corners = np.array([low, high, complex(low.real, high.imag), complex(high.real, low.imag)])
        seen = scale_rolls * corners + shifts
        before, beyond = -reach - seen, seen - reach
        low += TRIM_SHARE * complex(before.real.max(initial=0), before.imag.max(initial=0))
        high -= TRIM_SHARE * complex(beyond.real.max(initial=0), beyond.imag.max(initial=0))
    return Rectangle(low, high)


def cut_out(photo: Picture, placement: Placement, part: Rectangle, side: int) -> Picture:
    """That part of the frame as a photo shows it, with `side` pixels to the unit of length."""
    if max(photo.shape) * placement.scale > MOST_SHRINKING * side:
        photo = with_side(photo, side / placement.scale)
    matrix, shape = _to_photo(photo.shape, placement, part, side)
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpAffine(photo, matrix, shape[::-1], None, flags, cv2.BORDER_REPLICATE))


def covered(photo: Picture, placement: Placement, part: Rectangle, side: int) -> Mask:
    """Which pixels of `cut_out` lie within the photo."""
    ones = np.ones(photo.shape[:2], np.uint8)
    matrix, shape = _to_photo(photo.shape, placement, part, side)
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(ones, matrix, shape[::-1], flags=flags) > 0


def _to_photo(
    photo: tuple[int, ...], placement: Placement, part: Rectangle, side: int
) -> tuple[Floats, Shape]:
    """The (2, 3) matrix from the part's pixels to the photo's, and the part's shape."""
    shape = int(part.size.imag * side), int(part.size.real * side)
    within = Placement(max(shape) / side, (part.top_left + part.bottom_right) / 2)
    return placement.after(within).matrix(shape, photo), shape
