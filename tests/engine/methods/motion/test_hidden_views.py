"""The error on views that were hidden, with the order given, so that only the motion counts."""

from functools import cache

import cv2
import numpy as np
import pytest

from benchmarks.footage import views_of
from benchmarks.pointing import sweep
from facesynth.base.photos import Box, Photo, PhotoSet
from facesynth.base.progress import silent
from facesynth.bust import render, studio
from facesynth.methods.motion.estimation import estimate_motion
from facesynth.pose.layouts.line import Line
from facesynth.pose.posed_photos import PosedPhotos
from tests.engine.flow.scenes import card, texture
from tests.engine.heads import error, view

PANS = range(-45, 46, 15)


def posed(images, order=None):
    photos = PhotoSet(tuple(Photo(str(i), image) for i, image in enumerate(images)))
    return PosedPhotos(photos, Line(tuple(order or range(len(images)))))


def halfway_views(given):
    motion = estimate_motion(posed(given), silent)
    return [motion.render(dict.fromkeys(link, 0.5), given, Box()) for link in motion.links]


def over_fade(views):
    """The error on every second view, over that of a cross-fade."""
    given, hidden = np.array(views[::2]), views[1::2]
    return error(np.array(halfway_views(given)), hidden) / error(
        given[1:] / 2 + given[:-1] / 2, hidden
    )


@cache
def turn():
    return [view(pan) for pan in PANS]


@pytest.mark.parametrize(
    "look",
    [
        lambda image: image,
        lambda image: cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB),
        lambda image: (255 * (image / 255) ** 2.5).astype(np.uint8),
        lambda image: image[..., ::-1].copy(),
        lambda image: np.rot90(image).copy(),
    ],
    ids=["plain", "grey", "dark", "blue", "on its side"],
)
def test_a_turning_head_of_any_colour(look):
    assert over_fade([look(image) for image in turn()]) < 0.21


def test_the_face_is_not_left_behind_in_a_gap_of_50_degrees():
    assert over_fade([view(pan) for pan in (-25, 0, 25)]) < 0.72


def test_a_head_that_rolls_and_comes_nearer():
    moves = (cv2.getRotationMatrix2D((54, 60), 6 * i, 1.05**i) for i in range(7))
    edge = {"flags": cv2.INTER_CUBIC, "borderMode": cv2.BORDER_REPLICATE}
    assert over_fade([cv2.warpAffine(view(0), move, (108, 120), **edge) for move in moves]) < 0.016


def test_a_turning_head_in_a_busy_room(monkeypatch):
    def room(shape):
        return cv2.resize(texture(3), shape[::-1]).astype(np.float32) ** 2 / 255**2

    monkeypatch.setattr(studio, "backdrop", room)
    assert over_fade([render(pan, height=120) for pan in PANS]) < 0.2


def test_a_wall_neither_doubles_nor_stretches_beside_what_passes_in_front_of_it():
    made, truth = halfway_views([card(left) for left in (10, 26, 42, 58)])[1], card(34)
    beside = np.s_[34:86, [*range(24, 32), *range(76, 84)]]
    assert error(made[beside], truth[beside]) < 0.6 * truth[beside].var()
    assert error(made, truth) < 40


def test_a_gap_twice_as_wide_is_bridged():
    motion = estimate_motion(posed(turn()[:4], order=(3, 2, 0)), silent)
    made = motion.render({0: 0.5, 2: 0.5}, turn(), Box())
    assert error(made, turn()[1]) < 0.3 * error(turn()[0] / 2 + turn()[2] / 2, turn()[1])


@pytest.mark.parametrize("person", [4, 8])
def test_people(pointing04, person):
    assert over_fade([photo.pixels for photo in sweep(pointing04, person)]) < 0.7


@pytest.mark.parametrize(("name", "most"), [("orbit-dog.mp4", 0.09), ("orbit-mask.mp4", 0.32)])
def test_a_camera_that_circles(footage, name, most):
    assert over_fade(views_of(footage / name)[:7]) < most
