"""Predicting a photo from its neighbours, and what of it they cannot account for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import Shape, blurred, lab, resized, shape_with, thumbnail
from facesynth.flow.fields import dis_flow, pixel_grid, rescaled, warped

PIXELS = 4000
"""The size of a prediction. Motion found at it is too coarse to explain a mark away."""
_THOROUGH_PIXELS = PIXELS, 1200, 12_000
"""Motion that is lost at one size is often found at another."""
_RIM = 3
"""Pixels along the frame's edge, where things come and go, that are not judged."""
_SPOT = 3.5
"""The σ in pixels over which a residual is gathered: about that of an eye or a mouth."""
_MISSING_WEIGHT = 0.5
"""What is missing is seen by one neighbour at a time, so it is the noisier sign."""
_LARGEST_SPOT = 0.15
"""The share of a photo that one thing in the way may cover. A difference beyond it is of pose."""
_SLIP = 2
"""A difference that a slip of one pixel would explain is forgiven; the rest counts this often."""


@dataclass(frozen=True, eq=False)
class Prediction:
    """Differences are CIELAB distances, on a picture of about `PIXELS`."""

    residual: Floats
    """(height, width), how much is added or missing in the spot around each pixel."""
    change: float
    """What much of the photo differs by without moving them: how far off the neighbours are."""
    one_sided: float
    """The worst spot's difference from the single best neighbour: how hard the scene is."""

    @property
    def peak(self) -> float:
        """The residual of the worst spot."""
        return float(self.residual.max())

    @property
    def widespread(self) -> float:
        """The residual of much of the photo, beyond one thing in the way and its blurred rim."""
        return float(np.quantile(self.residual, 1 - 2 * _LARGEST_SPOT))

    @property
    def spot(self) -> tuple[float, float]:
        """Where that is, as x and y in fractions of the picture."""
        height, width = self.residual.shape
        row, column = divmod(int(self.residual.argmax()), width)
        return (column + 0.5) / width, (row + 0.5) / height


def predict(photo: Image, neighbours: Sequence[Image], *, thorough: bool = False) -> Prediction:
    """Compare a photo with two or more neighbours, the nearest first, both ways.

    It should show nothing that none of them shows, and everything that the first two both show.
    So a spoiled one among them does no harm.
    """
    shape = shape_with(PIXELS, photo.shape)
    own, within = lab(thumbnail(photo, shape)), _within_rim(shape)
    moved, unmoved, seen, lost = [], [], within, []
    for rank, neighbour in enumerate(neighbours):
        colours = lab(thumbnail(neighbour, shape))
        sizes = _THOROUGH_PIXELS if thorough and rank < 2 else (PIXELS,)
        flows = [rescaled(coarse_flow(photo, neighbour, pixels), shape) for pixels in sizes]
        for flow in flows:
            light = _light_between(picture := warped(colours, flow), own)
            moved.append(picture + light)
            unmoved.append(colours + light)
        if rank < 2:
            seen = np.minimum(seen, warped(within, flows[0]))
            backs = [rescaled(coarse_flow(neighbour, photo, pixels), shape) for pixels in sizes]
            lost.append(_missing_from(own, colours, backs))

    added = _gathered(seen * _beyond(own, np.min(moved, axis=0), np.max(moved, axis=0)))
    residual = np.maximum(added, _MISSING_WEIGHT * np.min(lost, axis=0))
    change = within * _outside(own, np.min(unmoved, axis=0), np.max(unmoved, axis=0))
    misses = within * np.linalg.norm(np.array(moved) - own, axis=3)
    best = misses[misses.mean(axis=(1, 2)).argmin()]
    distance = float(np.quantile(_gathered(change), 1 - _LARGEST_SPOT))
    return Prediction(residual, distance, float(_gathered(best).max()))


def coarse_flow(photo: Image, neighbour: Image, pixels: int = PIXELS) -> Floats:
    """From each pixel of a photo to its place in a neighbour, at a size of about `pixels`."""
    shape = shape_with(pixels, photo.shape)
    first, second = (
        cast(Image, cv2.cvtColor(resized(image, shape), cv2.COLOR_RGB2GRAY))
        for image in (photo, neighbour)
    )
    return dis_flow(first, second, quick=True)


def _gathered(residual: Floats) -> Floats:
    """The residual's mean over the spot around each pixel."""
    return cast(Floats, cv2.GaussianBlur(residual, (0, 0), _SPOT, borderType=cv2.BORDER_CONSTANT))


def _missing_from(own: Floats, neighbour: Floats, flows: Sequence[Floats]) -> Floats:
    """What of a neighbour none of these flows finds in the photo, at its place in the photo."""
    height, width = shape = own.shape[:2]
    within, misses = _within_rim(shape), []
    for flow in flows:
        picture = warped(own, flow)
        picture += _light_between(picture, neighbour)
        misses.append(within * warped(within, flow) * _beyond(neighbour, picture, picture))
    x, y = (pixel_grid(*shape) + blurred(flows[0], _SPOT)).round().astype(int).reshape(-1, 2).T
    places = np.ravel_multi_index((y, x), shape, mode="clip")
    carried = np.bincount(places, np.min(misses, axis=0).ravel(), height * width)
    return _gathered(carried.reshape(shape).astype(np.float32))


def _within_rim(shape: Shape) -> Floats:
    return np.pad(np.ones(np.subtract(shape, 2 * _RIM), np.float32), _RIM)


def _light_between(picture: Floats, target: Floats) -> Floats:
    """The colour, (3,), to add to a picture for it to be lit like the target."""
    return np.asarray(np.median((target - picture)[::3, ::3], axis=(0, 1)))


def _beyond(colours: Floats, low: Floats, high: Floats) -> Floats:
    """`_outside`, less what a slip of one pixel would explain."""
    around = np.ones((3, 3), np.uint8)
    lower, higher = cast(Floats, cv2.erode(low, around)), cast(Floats, cv2.dilate(high, around))
    return np.minimum(_outside(colours, low, high), _SLIP * _outside(colours, lower, higher))


def _outside(colours: Floats, low: Floats, high: Floats) -> Floats:
    """Each colour's distance from the box between two others."""
    return np.asarray(np.linalg.norm(colours - np.clip(colours, low, high), axis=2))
