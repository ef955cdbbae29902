"""Where one frame lies in each photo, and cutting it out."""

from collections.abc import Sequence
from statistics import median_high
from typing import NamedTuple

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image, Mask
from facesynth.base.imaging import Picture, resized, thumbnail
from facesynth.base.progress import Report, counted

Shape = tuple[int, ...]


class Placement(NamedTuple):
    """The point z of the frame shows the point `turn * z + shift` of a photo.

    Points are complex numbers, measured from the centre in units of the longer side. So `turn`
    holds both roll and scale, and a placement is the same for every size of a photo.
    """

    turn: complex = 1
    shift: complex = 0

    def after(self, first: "Placement") -> "Placement":
        return Placement(self.turn * first.turn, self.turn * first.shift + self.shift)

    def inverse(self) -> "Placement":
        return Placement(1 / self.turn, -self.shift / self.turn)

    def matrix(self, frame: Shape, photo: Shape) -> Floats:
        """The 2 × 3 matrix from pixels of a frame of that shape to pixels of the photo."""
        turn = self.turn * max(photo[:2]) / max(frame[:2])
        shift = centre(photo) + self.shift * max(photo[:2]) - turn * centre(frame)
        return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])


class View(NamedTuple):
    """A rectangle of the frame, from its top left to its bottom right."""

    low: complex
    high: complex

    @property
    def size(self) -> complex:
        return self.high - self.low


def centre(shape: Shape) -> complex:
    return complex(shape[1] - 1, shape[0] - 1) / 2


def scaled(shape: Shape, side: float) -> tuple[int, int]:
    """The height and width of that shape with `side` pixels on its longer side."""
    scale = side / max(shape[:2])
    return max(round(shape[0] * scale), 1), max(round(shape[1] * scale), 1)


def at_side(image: Picture, side: float) -> Picture:
    """The picture with that longer side. Photos reach the user this way, so enlarging is cubic."""
    shape = scaled(image.shape, side)
    if side < max(image.shape[:2]):
        return resized(image, shape)
    return np.asarray(cv2.resize(image, shape[::-1], interpolation=cv2.INTER_CUBIC))


def usual_values(stack: Floats) -> Floats:
    """The median along the first axis. Over so few values, sorting is the quicker way."""
    ranked = np.sort(stack, axis=0)
    return np.asarray((ranked[len(stack) // 2] + ranked[(len(stack) - 1) // 2]) / 2)


def usual_side(images: Sequence[Image] | Sequence[Floats]) -> int:
    return int(median_high(max(image.shape) for image in images))


def shared_view(images: Sequence[Image], placements: Sequence[Placement]) -> View:
    """A rectangle of the frame that every photo covers."""
    turns, shifts = np.array(placements, dtype=complex).T[..., None]
    # A pixel is left at each edge, so that interpolation has something to read.
    reach = np.array([[(centre(i.shape) - (1 + 1j)) / max(i.shape)] for i in images])
    low, high = -0.5 - 0.5j, 0.5 + 0.5j
    for _ in range(60):
        corners = np.array([low, high, complex(low.real, high.imag), complex(high.real, low.imag)])
        seen = turns * corners + shifts
        before, beyond = -reach - seen, seen - reach
        low += complex(before.real.max(initial=0), before.imag.max(initial=0)) / 4
        high -= complex(beyond.real.max(initial=0), beyond.imag.max(initial=0)) / 4
    return View(low, high)


def cut_out(image: Image, placement: Placement, view: View, side: int) -> Image:
    """That view of a photo, with `side` pixels to the frame's unit of length."""
    if max(image.shape) * abs(placement.turn) > 1.5 * side:
        image = at_side(image, side / abs(placement.turn))
    matrix, size = _warp(image.shape, placement, view, side)
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpAffine(image, matrix, size, None, flags, cv2.BORDER_REPLICATE))


def covered(image: Image, placement: Placement, view: View, side: int) -> Mask:
    """Which pixels of `cut_out` lie within the photo."""
    ones = np.ones(image.shape[:2], np.uint8)
    matrix, size = _warp(image.shape, placement, view, side)
    return cv2.warpAffine(ones, matrix, size, flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP) > 0


def _warp(photo: Shape, placement: Placement, view: View, side: int) -> tuple[Floats, Shape]:
    """The matrix from the view's pixels to the photo's, and the view's width and height."""
    shape = int(view.size.imag * side), int(view.size.real * side)
    within = Placement(max(shape) / side, (view.low + view.high) / 2)
    return placement.after(within).matrix(shape, photo), shape[::-1]


def thumbnails(images: Sequence[Image], side: int, report: Report) -> Floats:
    """Images of one shape, made small: (photos, height, width, 3)."""
    shape = scaled(images[0].shape, side)
    small = [thumbnail(image, shape) for image in counted(images, "Comparing the photos", report)]
    return np.array(small, dtype=np.float32)
