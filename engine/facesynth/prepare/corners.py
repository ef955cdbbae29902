"""A first guess at the camera's movement, from ORB corners of the background and RANSAC."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import as_levels, thumbnail, with_side
from facesynth.base.progress import Report, counted
from facesynth.prepare.frame import Placement, centre

SIDE = 384
"""The longer side, in pixels, at which corners are looked for."""
ORB = {"nfeatures": 400, "nlevels": 4, "edgeThreshold": 12, "patchSize": 21, "fastThreshold": 5}
"""Small patches and a low threshold, since a background is often a faint strip beside the head."""
TOLERANCE = 2
"""Pixels by which a match may miss the fitted similarity."""
FEWEST_MATCHES = 15
"""Fewer than this can agree by chance."""
LEAST_SPREAD = 0.16
"""Matches that lie closer together than this share of the side may all be on the head."""
MOST_UNMATCHED = 0.2
"""A background matches nearly every photo. What matches only a few is the head in a like pose."""
MOST_ROLL = np.radians(40)
"""A photo that is rolled further was not shaken: it is on its side or upside down."""
_LAYOUT = 8, 8
"""At this size, only the framing of a photo shows."""


class _Corners(NamedTuple):
    points: Floats
    """(corners, 2): x and y from the centre, in units of the longer side."""
    descriptors: cv2.typing.MatLike


def first_guess(
    greys: Sequence[Image], resting: Sequence[Placement], report: Report
) -> list[Placement]:
    """Place one frame in each photo. Against a bare wall, the guess is `resting`."""
    layouts = np.array([thumbnail(as_levels(grey), _LAYOUT) for grey in greys])
    typical = np.abs(layouts - np.median(layouts, axis=0)).sum(axis=(1, 2)).argmin()
    reference = _corners(greys[typical])
    guesses, unmatched = [], 0
    for levels, rest in zip(counted(greys, "Finding the background", report), resting, strict=True):
        moved = _match(reference, _corners(levels))
        unmatched += moved is None
        if unmatched > MOST_UNMATCHED * len(greys):
            return list(resting)
        guesses.append(rest if moved is None else moved.after(resting[typical]))
    return guesses


def _corners(grey: Image) -> _Corners:
    levels = cv2.convertScaleAbs(with_side(as_levels(grey), SIDE), alpha=255)
    height, width = levels.shape
    off_the_face = np.full_like(levels, 255)
    off_the_face[height // 6 : -height // 4, width // 4 : -width // 4] = 0
    found, descriptors = cv2.ORB.create(**ORB).detectAndCompute(levels, off_the_face)
    points = np.array([complex(*corner.pt) for corner in found]) - centre(levels.shape)
    return _Corners(np.column_stack([points.real, points.imag]) / SIDE, descriptors)


def _match(reference: _Corners, photo: _Corners) -> Placement | None:
    if min(len(reference.points), len(photo.points)) < FEWEST_MATCHES:
        return None
    matcher = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True)
    matches = matcher.match(reference.descriptors, photo.descriptors)
    if len(matches) < FEWEST_MATCHES:
        return None
    start = reference.points[[match.queryIdx for match in matches]]
    end = photo.points[[match.trainIdx for match in matches]]
    matrix, fits = cv2.estimateAffinePartial2D(start, end, ransacReprojThreshold=TOLERANCE / SIDE)
    agreed = start[fits.ravel() > 0]
    if len(agreed) < FEWEST_MATCHES or np.hypot(*agreed.std(axis=0)) < LEAST_SPREAD:
        return None
    guess = Placement(complex(*matrix[:, 0]), complex(*matrix[:, 2]))
    return guess if abs(np.angle(guess.scale_roll)) < MOST_ROLL else None
