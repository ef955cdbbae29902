"""Photos that do not belong are set aside, and no others."""

import cv2
import numpy as np
import pytest

from benchmarks.handheld import hand_held
from benchmarks.pointing import sweep
from facesynth.base.photos import Photo
from facesynth.core.edits import Edits
from facesynth.prepare.steps import prepare

STRAYS = {
    "blank": lambda pixels: cv2.resize(pixels[:100, :12], pixels.shape[1::-1]),
    "upside down": lambda pixels: pixels[::-1, ::-1].copy(),
    "blurred": lambda pixels: cv2.GaussianBlur(pixels, (0, 0), 4),
    "someone or something else": lambda pixels: pixels[..., ::-1].copy(),
}


@pytest.mark.parametrize("reason", STRAYS)
def test_a_stray_is_set_aside_with_its_reason(turn, reason):
    stray = Photo("stray", STRAYS[reason](turn[4].pixels))
    (aside,) = prepare([*turn[:4], stray, *turn[5:]]).set_aside
    assert aside.photo is stray
    assert reason in aside.reason


def test_the_user_can_keep_a_stray(turn):
    photos = [*turn, Photo("stray", STRAYS["blank"](turn[0].pixels))]
    assert prepare(photos, keep_all=True).names[-1] == "stray"
    assert prepare(photos, Edits(brought_back=frozenset({"stray"}))).names[-1] == "stray"


def test_a_stray_has_no_effect_on_the_rest(room):
    photos, _ = hand_held(room, np.random.default_rng(0), sizes=[1])
    clean = prepare(photos)
    mixed = prepare([Photo("wall", np.full((480, 270, 3), 180, np.uint8)), *photos])
    assert (mixed.names, mixed.focus) == (clean.names, clean.focus)
    for one, other in zip(clean.photos, mixed.photos, strict=True):
        assert np.array_equal(one.pixels, other.pixels)


@pytest.mark.parametrize(
    "change",
    [
        lambda pixels: cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB),
        lambda pixels: cv2.transform(pixels, np.diag([1.05, 1, 0.85])),
        lambda pixels: pixels // 2,
    ],
    ids=["grey", "warm", "dark"],
)
def test_other_light_makes_no_stray(turn, change):
    assert prepare([Photo("odd", change(turn[0].pixels)), *turn[1:]]).set_aside == ()


def test_a_lone_pose_is_no_stray(turn):
    assert prepare([*turn[:7], turn[-1]]).set_aside == ()


def test_another_person_against_the_same_wall(pointing04):
    stray = sweep(pointing04, 6)[4]
    (aside,) = prepare([*sweep(pointing04, 1), stray]).set_aside
    assert aside.photo is stray
