"""The motion between two pictures, where it was planted."""

import cv2
import numpy as np
import pytest

from facesynth.flow.fields import lengths, pixel_grid, warped
from facesynth.flow.pair import View, correspondences
from tests.engine.flow.scenes import SHAPE, texture

PLACES = pixel_grid(*SHAPE) - np.float32([53.5, 59.5])
MIDDLE = np.s_[25:-25, 25:-25]


def between(first, second):
    return correspondences(View.of(first), View.of(second))


def miss(truth):
    """How far the flow found is from this one, at each pixel."""
    second = texture()
    ahead, _ = between(warped(second, truth, cv2.INTER_CUBIC), second)
    return lengths(ahead.flow - truth)


@pytest.mark.parametrize("degrees", [0, 25, 60, 90, 135, 180])
def test_a_dome_that_moves_far_is_followed_in_any_direction(degrees):
    dome = 16 * np.exp(-((lengths(PLACES) / 24) ** 2) / 2)
    way = np.float32([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    assert miss(dome[..., None] * way)[MIDDLE].mean() < 0.3


@pytest.mark.parametrize(("degrees", "zoom"), [(15, 1), (0, 1.2), (-10, 0.9)])
def test_rotation_and_zoom_are_followed(degrees, zoom):
    change = cv2.getRotationMatrix2D((0, 0), degrees, zoom) - np.eye(2, 3)
    assert miss(cv2.transform(PLACES, change))[MIDDLE].mean() < 0.2


def test_a_slide_is_found_to_a_small_fraction_of_a_pixel():
    assert miss(0 * PLACES + np.float32([3.3, -1.6]))[MIDDLE].mean() < 0.1


def test_two_things_that_go_different_ways_keep_their_own_motion_up_to_their_edges():
    truth = 0 * PLACES
    truth[15:55, 15:55], truth[70:110, 55:95] = (7, 0), (0, -7)
    errors = miss(truth)
    assert errors[19:51, 19:51].mean() < 0.15
    assert errors[74:106, 59:91].mean() < 0.15
    assert errors.mean() < 0.26


def test_nothing_moves_between_equal_pictures():
    for found in between(texture(), texture()):
        assert np.abs(found.flow).mean() < 0.02
        assert found.mismatch.mean() < 0.5


@pytest.mark.parametrize("shape", [SHAPE, (16, 900), (900, 16)])
def test_blank_and_unrelated_pictures_of_any_shape_give_finite_motion(shape):
    blank = np.full((*shape, 3), 90, np.uint8)
    for pair in (
        (blank, blank),
        (blank, texture(0, shape)),
        (texture(1, shape), texture(0, shape)),
    ):
        assert all(np.isfinite(found.flow).all() for found in between(*pair))
