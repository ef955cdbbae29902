"""A first guess at the camera's movement, from corners of the background."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.imaging import with_side
from facesynth.base.progress import Report, counted
from facesynth.prepare.frame import (
    Placement,
    centre,
)

SIDE = 384
FEWEST_MATCHES = 15
LEAST_SPREAD = 0.16
"""Matches that lie closer together than this share of the side may all be on the head."""
MOST_UNMATCHED = 0.2
MOST_ROLL = np.radians(40)
"""A photo that is turned further was not shaken: it is on its side or upside down."""


class _Corners(NamedTuple):
    points: Floats
    descriptors: cv2.typing.MatLike


def first_guess(
    greys: Sequence[Floats], resting: Sequence[Placement], report: Report
) -> list[Placement]:
    """Place one frame in each photo. Against a bare wall, the guess is `resting`."""
    corners = [_corners(levels) for levels in counted(greys, "Finding the background", report)]
    looks = np.array([cv2.resize(g, (8, 8), interpolation=cv2.INTER_AREA) for g in greys])
    ordinary = np.abs(looks - np.median(looks, axis=0)).sum(axis=(1, 2)).argmin()
    found = [_match(corners[ordinary], c) for c in counted(corners, "Matching the photos", report)]
    # A background matches nearly every photo. What matches only a few is the head in a like pose.
    if found.count(None) > MOST_UNMATCHED * len(found):
        return list(resting)
    return [
        rest if moved is None else moved.after(resting[ordinary])
        for moved, rest in zip(found, resting, strict=True)
    ]


def _corners(grey: Floats) -> _Corners:
    levels = cv2.convertScaleAbs(with_side(grey, SIDE))
    height, width = levels.shape
    surround = np.full_like(levels, 255)
    surround[height // 6 : -height // 4, width // 4 : -width // 4] = 0
    finder = cv2.ORB.create(400, nlevels=4, edgeThreshold=12, patchSize=21, fastThreshold=5)
    found, descriptors = finder.detectAndCompute(levels, surround)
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
    matrix, fits = cv2.estimateAffinePartial2D(start, end, ransacReprojThreshold=2 / SIDE)
    agreed = start[fits.ravel() > 0]
    if len(agreed) < FEWEST_MATCHES or np.hypot(*agreed.std(axis=0)) < LEAST_SPREAD:
        return None
    guess = Placement(complex(*matrix[:, 0]), complex(*matrix[:, 2]))
    return guess if abs(np.angle(guess.scale_roll)) < MOST_ROLL else None
