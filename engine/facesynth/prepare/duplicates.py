"""Find photos that show the same moment: copies, re-saved or resized files, and bursts."""

from collections.abc import Sequence

import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import band_passed, blurred, grey, resized, thumbnail
from facesynth.base.progress import Report, counted

SAME = 0.01
"""Photos closer than this, in units of their own contrast, differ by rounding alone."""
NEAR = 0.22
"""Photos further apart than this are never duplicates."""
APART = 4.0
"""In between, duplicates must be this many times closer to one another than to any other photo.
The views of a slow turn are close too, but they form a chain and no such cluster."""
SHARE_OF_FURTHEST = 1 / 16
"""Where the head is small, distinct poses are close too, and so is the furthest photo. Duplicates
are closer than this share of its distance."""
SHAPE, SMOOTHING = (48, 48), 0.8
"""Photos are compared at this size and blur, in pixels, which hide noise and JPEG blocks."""
UNROUNDED = 192, 192
"""From this size down, levels are not rounded: rounding at `SHAPE` would come near to `SAME`."""
LEAST_CONTRAST = 1 / 255
"""Keeps the noise of a blank photo from being magnified."""
_DOING = "Looking for duplicates"


def find_duplicates(images: Sequence[Image], report: Report) -> list[list[int]]:
    """Groups of indices, which between them hold every image once."""
    distances = _distances(images, report)
    groups: list[list[int]] = []
    free = np.ones(len(images), dtype=bool)
    for index in counted(range(len(images)), _DOING, report):
        if free[index]:
            group = [other for other in _cluster(distances[index]) if free[other]]
            free[group] = False
            groups.append(group)
    return groups


def best_copy(copies: Sequence[Image], usual_side: int) -> int:
    """The index of the copy nearest to the usual size and, among those, of the sharpest."""
    if len(copies) == 1:
        return 0
    merits = [
        (-abs(max(copy.shape) - usual_side), band_passed(grey(copy), SMOOTHING).std())
        for copy in copies
    ]
    return merits.index(max(merits))


def _cluster(distances: Floats) -> list[int]:
    """One photo and its duplicates, from its distance to every photo, (photos,)."""
    order = np.argsort(distances, kind="stable")
    near = distances[order]
    following = np.append(near[1:], [NEAR])
    limit = np.append(np.full(len(near) - 1, min(NEAR, SHARE_OF_FURTHEST * near[-1])), [NEAR])
    ends = (near <= SAME) | ((near < limit) & (following > APART * near))
    return [int(index) for index in order[: np.flatnonzero(ends)[-1] + 1]]


def _distances(images: Sequence[Image], report: Report) -> Floats:
    """(photos, photos): the largest difference anywhere, so that a small head counts in full."""
    signatures = np.array([_signature(image) for image in counted(images, _DOING, report)])
    photos = counted(range(len(signatures)), _DOING, report)
    return np.array([np.abs(signatures - signatures[index]).max(axis=1) for index in photos])


def _signature(image: Image) -> Floats:
    """(pixels,): a thumbnail that size, compression, noise and exposure leave much as it is."""
    small = blurred(resized(grey(thumbnail(image, UNROUNDED)), SHAPE), SMOOTHING).ravel()
    return np.asarray((small - small.mean()) / (small.std() + LEAST_CONTRAST))
