"""Find photos that show the same moment: copies, re-saved or resized files, and bursts."""

from collections.abc import Sequence

import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import thumbnail
from facesynth.base.progress import Report, counted
from facesynth.prepare.detail import band, blur, luma

SAME = 0.01
"""Photos closer than this, in units of their own contrast, differ by rounding alone."""
NEAR = 0.22
"""Photos further apart than this are never duplicates."""
APART = 4.0
"""In between, duplicates must be this many times closer to one another than to any other photo.
The views of a slow turn are close too, but they form a chain and no such knot."""


def find_duplicates(images: Sequence[Image], report: Report) -> list[list[int]]:
    """Groups of indices, which between them hold every image once."""
    distances = _distances(images, report)
    groups: list[list[int]] = []
    free = np.ones(len(images), dtype=bool)
    for index in counted(range(len(images)), "Looking for duplicates", report):
        if free[index]:
            group = [other for other in _knot(distances[index]) if free[other]]
            free[group] = False
            groups.append(group)
    return groups


def best_copy(copies: Sequence[Image], usual_side: int) -> int:
    """The index of the copy nearest to the usual size and, among those, of the sharpest."""
    if len(copies) == 1:
        return 0
    merits = [(-abs(max(copy.shape) - usual_side), band(luma(copy)).std()) for copy in copies]
    return merits.index(max(merits))


def _knot(distances: Floats) -> list[int]:
    """One photo and its duplicates, from its distance to every photo."""
    order = np.argsort(distances, kind="stable")
    near = distances[order]
    following = np.append(near[1:], NEAR)
    # Where the head is small, distinct poses are close too, and so is the furthest photo.
    limit = np.append(np.full(len(near) - 1, min(NEAR, near[-1] / 16)), NEAR)
    ends = (near <= SAME) | ((near < limit) & (following > APART * near))
    return [int(index) for index in order[: np.flatnonzero(ends)[-1] + 1]]


def _distances(images: Sequence[Image], report: Report) -> Floats:
    """The largest difference anywhere in the frame, so that a small head counts in full."""
    looks = np.array([_look(image) for image in counted(images, "Looking for duplicates", report)])
    photos = counted(range(len(looks)), "Looking for duplicates", report)
    return np.array([np.abs(looks - looks[index]).max(axis=1) for index in photos])


def _look(image: Image) -> Floats:
    """A thumbnail that size, compression, noise and exposure leave much as it is."""
    look = blur(thumbnail(luma(image), (48, 48)), 0.8).ravel()
    return np.asarray((look - look.mean()) / (look.std() + 1))
