"""Cutting a clip into shots that can each be tracked, without fades or repeated frames."""

from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from facesynth.base.arrays import Image, Indices
from facesynth.base.imaging import cut, with_side
from facesynth.base.photos import Box
from facesynth.inputs.keyframes.fades import faded

_SIDE = 64
_CODEC_NOISE = 4
"""Grey levels. A frame of which no pixel has changed by more repeats the last one."""
_CUT_DISTANCE, _CUT_RATIO, _CUT_CONTEXT = 0.8, 2.5, 5
"""A cut changes the frame by this much, √(2 − 2r) for a correlation r, and by this many times the
median of this many changes on either side."""
_MOST_FRAMES = 750
"""Tracking compares all pairs of frames, so a longer shot is taken in overlapping parts."""


def shots(greys: Sequence[Image]) -> list[Indices]:
    """The frames of each shot. There is at least one, which may be of a single frame."""
    small = [with_side(grey, _SIDE) for grey in greys]
    frames: list[int] = []
    for index in np.flatnonzero(~faded(np.array([picture.std() for picture in small]))).tolist():
        if not frames or cv2.norm(small[index], small[frames[-1]], cv2.NORM_INF) > _CODEC_NOISE:
            frames.append(index)
    whole = np.split(np.array(frames), _cuts([small[index] for index in frames]))
    hop = _MOST_FRAMES // 2
    return [
        shot[start : start + _MOST_FRAMES]
        for shot in whole
        for start in range(0, max(len(shot) - hop, 1), hop)
    ]


def _cuts(small: Sequence[Image]) -> Indices:
    """The frames that begin a new shot."""
    if len(small) < 2:
        return np.array([], int)
    correlations = [_correlation(first, second) for first, second in pairwise(small)]
    changes = np.sqrt((2 - 2 * np.array(correlations)).clip(0))
    around = sliding_window_view(np.pad(changes, _CUT_CONTEXT, "reflect"), 2 * _CUT_CONTEXT + 1)
    return 1 + np.flatnonzero(
        changes > (_CUT_RATIO * np.median(around, axis=1)).clip(_CUT_DISTANCE)
    )


def _correlation(first: Image, second: Image) -> float:
    """The best under a shift of up to an eighth of the frame: a jolt is no cut."""
    middle = cut(first, Box(1 / 8, 1 / 8, 7 / 8, 7 / 8))
    return float(cv2.matchTemplate(second, middle, cv2.TM_CCOEFF_NORMED).max())
