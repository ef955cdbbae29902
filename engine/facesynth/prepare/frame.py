"""Where one frame lies in each photo, and cutting it out."""

from collections.abc import Sequence
from statistics import median_high
from typing import NamedTuple, TypeVar

import cv2
import numpy as np

from facesynth.arrays import Floats, Image
from facesynth.progress import Report, counted

Shape = tuple[int, ...]
Picture = TypeVar("Picture", Image, Floats)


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


def centre(shape: Shape) -> complex:
    return complex(shape[1] - 1, shape[0] - 1) / 2


def scaled(shape: Shape, side: float) -> tuple[int, int]:
    """The height and width of that shape with `side` pixels on its longer side."""
    scale = side / max(shape[:2])
    return max(round(shape[0] * scale), 1), max(round(shape[1] * scale), 1)


def resized(image: Picture, side: float) -> Picture:
    height, width = scaled(image.shape, side)
    method = cv2.INTER_AREA if side < max(image.shape[:2]) else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(image, (width, height), interpolation=method))


def usual_side(images: Sequence[Image] | Sequence[Floats]) -> int:
    return int(median_high(max(image.shape) for image in images))


def shared_view(
    images: Sequence[Image], placements: Sequence[Placement]
) -> tuple[complex, complex]:
    """The top left and bottom right of a rectangle of the frame that every photo covers."""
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
    return low, high


def cut_out(image: Image, placement: Placement, low: complex, high: complex, side: int) -> Image:
    """The rectangle from `low` to `high`, with `side` pixels to the frame's unit of length."""
    shape = int((high - low).imag * side), int((high - low).real * side)
    if max(image.shape) * abs(placement.turn) > 1.5 * side:
        image = resized(image, side / abs(placement.turn))
    view = placement.after(Placement(max(shape) / side, (low + high) / 2))
    return np.asarray(
        cv2.warpAffine(
            image,
            view.matrix(shape, image.shape),
            shape[::-1],
            flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
    )


def thumbnails(images: Sequence[Image], side: int, report: Report) -> Floats:
    """Images of one shape, made small: (photos, height, width, 3)."""
    small = [resized(image, side) for image in counted(images, "Comparing the photos", report)]
    return np.array(small, dtype=np.float32)
