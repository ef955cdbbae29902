"""Predicting a photo from its neighbours, and what of it they cannot account for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial, reduce
from typing import cast

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import Shape, blurred, grey_bytes, lab, resized, shape_with, thumbnail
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

    @cached_property
    def widespread(self) -> float:
        """The residual of much of the photo, beyond one thing in the way and its blurred rim."""
        return float(np.quantile(self.residual, 1 - 2 * _LARGEST_SPOT))

    @property
    def spot(self) -> tuple[float, float]:
        """Where that is, as x and y in fractions of the picture."""
        height, width = self.residual.shape
        row, column = divmod(int(self.residual.argmax()), width)
        return (column + 0.5) / width, (row + 0.5) / height


class Miniature:
    """A photo as predictions see it. Each size of it is made once."""

    def __init__(self, image: Image) -> None:
        self.image = image
        self.colours = lab(thumbnail(image, shape_with(PIXELS, image.shape)))
        self.grey = cache(partial(_grey, image))


def flow_between(photo: Miniature, neighbour: Miniature, pixels: int) -> Floats:
    """`coarse_flow`, at the size of a prediction."""
    return rescaled(
        dis_flow(photo.grey(pixels), neighbour.grey(pixels), quick=True), photo.colours.shape
    )


def predict(
    photo: Miniature,
    neighbours: Sequence[Miniature],
    *,
    thorough: bool = False,
    flow: Callable[[Miniature, Miniature, int], Floats] = flow_between,
) -> Prediction:
    """Compare a photo with two or more neighbours, the nearest first, both ways.

    It should show nothing that none of them shows, and everything that the first two both show.
    So a spoiled one among them does no harm.
    """
    own, within = photo.colours, _within_rim(photo.colours.shape[:2])
    moved, unmoved, seen, lost = [], [], within, []
    for rank, neighbour in enumerate(neighbours):
        sizes = _THOROUGH_PIXELS if thorough and rank < 2 else (PIXELS,)
        flows = [flow(photo, neighbour, pixels) for pixels in sizes]
        for each in flows:
            light = _light_between(picture := warped(neighbour.colours, each), own)
            moved.append(_lit(picture, light))
            unmoved.append(_lit(neighbour.colours, light))
        if rank < 2:
            seen = np.minimum(seen, warped(within, flows[0]))
            backs = [flow(neighbour, photo, pixels) for pixels in sizes]
            lost.append(_missing_from(own, neighbour.colours, backs))

    added = _gathered(seen * _beyond(own, *_box(moved)))
    residual = np.maximum(added, _MISSING_WEIGHT * np.minimum(*lost))
    change = within * _outside(own, *_box(unmoved))
    best = min((within * _length(each - own) for each in moved), key=np.sum)
    distance = float(np.quantile(_gathered(change), 1 - _LARGEST_SPOT))
    return Prediction(residual, distance, float(_gathered(best).max()))


def coarse_flow(photo: Image, neighbour: Image, pixels: int) -> Floats:
    """From each pixel of a photo to its place in a neighbour, at a size of about `pixels`."""
    return dis_flow(_grey(photo, pixels), _grey(neighbour, pixels), quick=True)


def _grey(image: Image, pixels: int) -> Image:
    return grey_bytes(resized(image, shape_with(pixels, image.shape)))


def _gathered(residual: Floats) -> Floats:
    """The residual's mean over the spot around each pixel."""
    return cast(Floats, cv2.GaussianBlur(residual, (0, 0), _SPOT, borderType=cv2.BORDER_CONSTANT))


def _missing_from(own: Floats, neighbour: Floats, flows: Sequence[Floats]) -> Floats:
    """What of a neighbour none of these flows finds in the photo, at its place in the photo."""
    height, width = shape = own.shape[:2]
    within, misses = _within_rim(shape), []
    for flow in flows:
        picture = warped(own, flow)
        picture = _lit(picture, _light_between(picture, neighbour))
        misses.append(within * warped(within, flow) * _beyond(neighbour, picture, picture))
    x, y = (pixel_grid(*shape) + blurred(flows[0], _SPOT)).round().astype(int).reshape(-1, 2).T
    places = np.ravel_multi_index((y, x), shape, mode="clip")
    carried = np.bincount(places, np.min(misses, axis=0).ravel(), height * width)
    return _gathered(carried.reshape(shape).astype(np.float32))


@lru_cache(maxsize=4)
def _within_rim(shape: Shape) -> Floats:
    return np.pad(np.ones(np.subtract(shape, 2 * _RIM), np.float32), _RIM)


def _light_between(picture: Floats, target: Floats) -> Floats:
    """The colour, (3,), to add to a picture for it to be lit like the target."""
    ranked = np.sort((target - picture)[::3, ::3].reshape(-1, 3).T)
    return np.asarray((ranked[:, (ranked.shape[1] - 1) // 2] + ranked[:, ranked.shape[1] // 2]) / 2)


def _lit(picture: Floats, light: Floats) -> Floats:
    return cast(Floats, cv2.add(picture, np.array([*light, 0], float)))


def _box(pictures: Sequence[Floats]) -> tuple[Floats, Floats]:
    """The least and the greatest of their colours, at each pixel."""
    return reduce(np.minimum, pictures), reduce(np.maximum, pictures)


def _beyond(colours: Floats, low: Floats, high: Floats) -> Floats:
    """`_outside`, less what a slip of one pixel would explain."""
    around = np.ones((3, 3), np.uint8)
    lower, higher = cast(Floats, cv2.erode(low, around)), cast(Floats, cv2.dilate(high, around))
    return np.minimum(_outside(colours, low, high), _SLIP * _outside(colours, lower, higher))


def _outside(colours: Floats, low: Floats, high: Floats) -> Floats:
    """Each colour's distance from the box between two others."""
    return _length(colours - np.minimum(np.maximum(colours, low), high))


def _length(colours: Floats) -> Floats:
    return np.sqrt(cast(Floats, cv2.transform(colours * colours, np.ones((1, 3)))))
