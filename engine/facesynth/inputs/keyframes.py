"""Choosing a clip's key frames: sharp, and evenly spread in pose however the head moved in time.

Thumbnails are registered to one another, which takes the camera's movement out. What still
differs between them is pose, so the frames lie along a curve: a pause adds no length to it, and a
way back retraces it. Distances along the curve, found through landmarks as in Isomap, give each
frame a place, and each of evenly spaced places takes a sharp frame from nearby.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image, Indices
from facesynth.base.imaging import resized
from facesynth.base.photos import Box
from facesynth.base.progress import Report, counted
from facesynth.inputs.pixels import fitted

SCAN_SIDE = 384
"""Sharpness is judged at this size."""

_THUMBNAIL_SIDE = 96
_SMOOTHING = 0.8
_LANDMARKS = 48
_NEIGHBOURS = 3

_SHARPNESS_WEIGHT = 0.5
"""Twice the detail is worth missing the wanted place by about half of a gap between key frames."""

_SAME_POSE = 0.95
_WORST_FIT = 0.6
"""Correlations. Below the second, a frame shows something else: a fade, a hand over the lens."""

_ECC_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 20, 1e-4)
_DOING = "Choosing key frames"


class Glimpse(NamedTuple):
    """What is kept of a frame while choosing: two thumbnails, relative to its contrast."""

    grey: Floats
    detail: Floats
    """The local energy of fine detail, which blur lowers."""


def glimpse(frame: Image) -> Glimpse:
    grey = cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY).astype(np.float32)
    grey = (grey - grey.mean()) / (grey.std() + 1)
    detail = cv2.Laplacian(grey, cv2.CV_32F, ksize=3) ** 2
    return Glimpse(_thumbnail(grey), _thumbnail(detail))


def choose(glimpses: Sequence[Glimpse], count: int, report: Report) -> list[int]:
    """The indices of `count` frames, or of all if there are no more, in order of time."""
    if len(glimpses) <= count:
        return list(range(len(glimpses)))
    warps, fits = _register([each.grey for each in glimpses], report)
    usable = np.flatnonzero(fits >= min(_WORST_FIT, np.sort(fits)[-count]))
    looks, sharpness = _describe(
        [glimpses[index] for index in usable.tolist()], warps[usable], report
    )
    return sorted(usable[_spread(_places(looks, report), sharpness, count)].tolist())


def _thumbnail(picture: cv2.typing.MatLike) -> Floats:
    return resized(np.asarray(picture, np.float32), fitted(picture.shape[:2], _THUMBNAIL_SIDE))


def _register(greys: Sequence[Floats], report: Report) -> tuple[Floats, Floats]:
    """Similarities (frames, 2, 3) from a steady camera to each frame, and how well each fits.

    Unlike poses cannot be registered, and a chain from frame to frame drifts. So it works outwards
    from a typical frame, fits each to the likest of some anchors, and adds one for each new pose.
    """
    stride = len(greys) // 100 + 1
    some = np.array(greys[::stride])
    typical = stride * int(np.square(some - np.median(some, axis=0)).sum(axis=(1, 2)).argmin())
    warps = np.tile(np.eye(2, 3, dtype=np.float32), (len(greys), 1, 1))
    fits = np.zeros(len(greys))
    anchors = [greys[typical]]
    for index in counted([*range(typical, len(greys)), *range(typical)[::-1]], _DOING, report):
        guess = warps[index + np.sign(typical - index)]
        roughly = _unwarp(greys[index], guess)
        likest = min(anchors, key=partial(cv2.norm, src2=roughly))
        fits[index], warp = _fit(likest, greys[index], guess)
        warps[index] = warp if fits[index] > _WORST_FIT else guess
        if _WORST_FIT < fits[index] < _SAME_POSE:
            anchors.append(_unwarp(greys[index], warp))
    return warps, fits


def _fit(anchor: Floats, grey: Floats, guess: Floats) -> tuple[float, Floats]:
    """The correlation that an affine warp reaches, and the similarity nearest to that warp."""
    height, width = grey.shape
    middle = np.zeros((height, width), np.uint8)
    middle[Box(0.08, 0.08, 0.92, 0.92).slices(height, width)] = 1
    try:
        fit, affine = cv2.findTransformECC(
            anchor, grey, guess.copy(), cv2.MOTION_AFFINE, _ECC_STOP, middle, 5
        )
    except cv2.error:  # It did not converge.
        return 0.0, guess
    (a, b), (c, d) = affine[:, :2]
    linear = np.array([[a + d, b - c], [c - b, a + d]]) / 2
    centre = np.array([width / 2, height / 2, 1])
    return fit, np.column_stack([linear, affine @ centre - linear @ centre[:2]]).astype(np.float32)


def _describe(glimpses: Sequence[Glimpse], warps: Floats, report: Report) -> tuple[Floats, Floats]:
    """Each frame's look (frames, pixels) and sharpness, both weighted to the pixels that change."""
    greys, details = [], []
    coverage = np.zeros_like(glimpses[0].grey)
    for (grey, detail), warp in zip(counted(glimpses, _DOING, report), warps, strict=True):
        greys.append(_unwarp(cv2.GaussianBlur(grey, (0, 0), _SMOOTHING), warp))
        details.append(_unwarp(detail, warp))
        coverage += _unwarp(np.ones_like(grey), warp, cv2.BORDER_CONSTANT)
    in_view = coverage >= min(0.98 * len(glimpses), float(np.median(coverage)))
    looks = np.array([grey[in_view] for grey in greys])
    looks -= looks.mean(axis=1, keepdims=True)
    looks /= looks.std(axis=1, keepdims=True) + 1e-6
    change = looks.std(axis=0)
    return looks * change, np.array([detail[in_view] @ change**2 for detail in details])


def _unwarp(
    picture: cv2.typing.MatLike, warp: Floats, border: int = cv2.BORDER_REPLICATE
) -> Floats:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    size = picture.shape[1], picture.shape[0]
    return np.asarray(cv2.warpAffine(picture, warp, size, flags=flags, borderMode=border))


def _places(looks: Floats, report: Report) -> Floats:
    """Each frame's place along the curve that the looks trace, from 0 to 1."""
    from scipy.sparse.csgraph import minimum_spanning_tree, shortest_path

    landmarks, distances = _landmarks(looks, report)
    is_near = distances <= np.sort(distances, axis=0)[min(_NEIGHBOURS, len(landmarks) // 12)]
    between = distances[:, landmarks]
    is_edge = is_near[:, landmarks] | (minimum_spanning_tree(between).toarray() > 0)
    along = shortest_path(between * is_edge, directed=False)
    ends = np.unravel_index(along.argmax(), along.shape)
    last_step = np.where(is_near, distances, np.inf)
    from_first, from_last = ((along[end, :, None] + last_step).min(axis=0) for end in ends)
    # By the law of cosines this projects on to the line between the ends, so detours cancel.
    projected = from_first**2 - from_last**2
    places: Floats = (projected - projected.min()) / (np.ptp(projected) or 1)
    return places


def _landmarks(looks: Floats, report: Report) -> tuple[list[int], Floats]:
    """Frames that cover the curve, each farthest from those before, and their distances to all."""
    landmarks, distances = [], []
    uncovered = np.full(len(looks), np.inf)
    for _ in counted(range(_LANDMARKS), _DOING, report):
        landmarks.append(int(uncovered.argmax()))
        distances.append(np.linalg.norm(looks - looks[landmarks[-1]], axis=1))
        uncovered = np.minimum(uncovered, distances[-1])
        if uncovered.max() < 1e-6:  # SciPy would take so short an edge for none at all.
            break
    return landmarks, np.array(distances, np.float64)


def _spread(places: Floats, sharpness: Floats, count: int) -> Indices:
    """A different frame for each of evenly spaced places, trading nearness against sharpness."""
    from scipy.optimize import linear_sum_assignment

    misses = places * (count - 1) - np.arange(count)[:, None]
    _, frames = linear_sum_assignment(misses**2 - _SHARPNESS_WEIGHT * np.log(sharpness + 1e-9))
    return frames
