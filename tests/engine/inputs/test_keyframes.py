"""Key frames are spread in pose and sharp, on a rendered head whose poses are known."""

from functools import cache

import cv2
import numpy as np
import pytest

from facesynth.base.progress import silent
from facesynth.bust import render
from facesynth.inputs.keyframes import choose, glimpse

TURN = list(range(-90, 91, 5))
PANS = {
    "pauses": [-90] * 60 + TURN[:18] + [0] * 60 + TURN[18:],
    "there and back": TURN + TURN[::-1] + [-90] * 30,
    "from the front": [0] * 40 + TURN[18:] + TURN[::-1] + TURN[:18],
}


@cache
def view(pan):
    return render(pan, height=144)


def hand_held(pan, moment):
    height, width = view(pan).shape[:2]
    roll, zoom, across, down = np.sin(moment / np.array([7, 11, 5, 9]))
    camera = cv2.getRotationMatrix2D((width / 2, height / 2), 3 * roll, 1 + 0.05 * zoom)
    camera[:, 2] += 0.04 * width * across, 0.04 * height * down
    frame = cv2.warpAffine(view(pan), camera, (width, height), borderMode=cv2.BORDER_REPLICATE)
    return cv2.convertScaleAbs(frame, alpha=0.9 + 0.1 * np.sin(moment / 13))


def chosen(frames, count=9):
    return choose([glimpse(frame) for frame in frames], count, silent)


def widest_gap(pans):
    return np.diff([-90, *sorted(pans), 90]).max()


@pytest.mark.parametrize("motion", PANS)
def test_spread_in_pose_rather_than_time(motion):
    pans = np.array(PANS[motion])
    frames = [hand_held(pan, moment) for moment, pan in enumerate(pans)]
    evenly_in_time = np.linspace(0, len(pans) - 1, 9).astype(int)
    assert widest_gap(pans[chosen(frames)]) <= 40 < widest_gap(pans[evenly_in_time])


def test_blurred_frames_are_passed_over():
    frames = [
        cv2.blur(view(pan), (5, 1)) if blurred else view(pan)
        for pan in TURN
        for blurred in (True, False, True)
    ]
    assert [index % 3 for index in chosen(frames)] == [1] * 9


def test_frames_of_something_else_are_passed_over():
    noise = np.random.default_rng(0).integers(0, 256, (3, *view(0).shape), np.uint8)
    frames = [np.zeros_like(view(0))] * 3 + [view(pan) for pan in TURN] + list(noise)
    indices = np.array(chosen(frames)) - 3
    assert set(indices) <= set(range(len(TURN)))
    assert widest_gap(np.array(TURN)[indices]) <= 40


@pytest.mark.parametrize("seed", range(8))
def test_frames_that_barely_differ_still_give_the_number_asked_for(seed):
    frames = np.array([view(0)] * 12)
    rows, columns = np.random.default_rng(seed).integers(0, 129, (2, 12))
    frames[np.arange(12), rows, columns] += 1
    assert len(set(chosen(frames))) == 9
