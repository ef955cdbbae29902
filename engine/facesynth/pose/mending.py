"""What a photo's neighbours say that it should show, and putting that over a spoiled part."""

from collections.abc import Sequence

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import as_bytes, blurred, cut, resized
from facesynth.base.photos import Box
from facesynth.flow.fields import rescaled, warped
from facesynth.pose.posed_photos import PosedPhotos
from facesynth.pose.prediction import Miniature, coarse_flow, predict
from facesynth.pose.verdict import Fault

_PIXELS = 9000
"""The size of the motion that brings the neighbours into place."""
_EXTENT = 0.2
"""The spoiled part reaches as far as the residual stays above this share of its peak."""
_MARGIN, _FEATHER = 5, 1.5
"""In pixels of a prediction: how much is added round the spoiled part, and the σ of its edge."""
_FILL_SIGMAS = 2, 6, 18
"""The motion under the spoiled part is taken from the nearest of these rings that has any."""


def expected_photo(views: PosedPhotos, name: str) -> Image | None:
    """The focus of a photo as its neighbours would have it, or None if it was not judged."""
    verdict, focus = views.verdicts.get(name), views.photos.focus
    near = [n for n in verdict.neighbours if n in views.index] if verdict else []
    if not verdict or len(near) < 2:
        return None
    photo, *neighbours = (cut(views.photo(n).pixels, focus) for n in (name, *near))
    if verdict.place and not verdict.fault.is_local and verdict.fault is not Fault.BLUR:
        return neighbours[0]  # Nothing in such a photo can guide the motion.
    return _filled_in(photo, neighbours, spoiled_part(photo, neighbours))


def mended(photo: Image, neighbours: Sequence[Image], focus: Box) -> Image:
    """The whole photo, with the spoiled part of its focus taken from the neighbours."""
    own, others = cut(photo, focus), [cut(neighbour, focus) for neighbour in neighbours]
    spoiled = spoiled_part(own, others)
    share = resized(spoiled, own.shape)[..., None]
    result = photo.copy()
    cut(result, focus)[:] = as_bytes(share * _filled_in(own, others, spoiled) + (1 - share) * own)
    return result


def spoiled_part(photo: Image, neighbours: Sequence[Image]) -> Floats:
    """1 over the worst spot and what joins on to it, fading to 0, at the size of a prediction.

    Its outline is convex, since a hand over a cheek differs from it only here and there.
    """
    residual = predict(Miniature(photo), list(map(Miniature, neighbours[:2]))).residual
    residual = (residual - np.median(residual)).clip(0)
    _, parts = cv2.connectedComponents((residual >= _EXTENT * residual.max()).astype(np.uint8))
    points = np.argwhere(parts == parts.flat[residual.argmax()])[:, ::-1].astype(np.int32)
    mask = np.zeros(residual.shape, np.float32)
    cv2.fillConvexPoly(mask, cv2.convexHull(points), 1)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (_MARGIN, _MARGIN))
    return blurred(np.asarray(cv2.dilate(mask, disc), np.float32), _FEATHER)


def _filled_in(photo: Image, neighbours: Sequence[Image], unusable: Floats) -> Image:
    """Move both onto the usable part of the photo, and then halfway towards each other."""
    moved = []
    for neighbour in neighbours[:2]:
        flow = coarse_flow(photo, neighbour, _PIXELS)
        usable = 1 - resized(unusable, flow.shape)
        moved.append(warped(neighbour, rescaled(_interpolated(flow, usable), photo.shape)))
    halfway = rescaled(blurred(coarse_flow(moved[0], moved[1], _PIXELS), 2), photo.shape) / 2
    blend = (warped(moved[0], -halfway).astype(np.float32) + warped(moved[1], halfway)) / 2
    return as_bytes(blend + np.median((photo - blend)[::4, ::4], axis=(0, 1)))


def _interpolated(flow: Floats, usable: Floats) -> Floats:
    """Normalized convolution (Knutsson and Westin, 1993), in which narrower kernels count more."""
    total, weight = np.zeros_like(flow), np.full_like(usable, 1e-9)
    for sigma in _FILL_SIGMAS:
        total += blurred(flow * usable[..., None], sigma) / sigma**2
        weight += blurred(usable, sigma) / sigma**2
    return total / weight[..., None]
