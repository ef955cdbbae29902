"""Copies are merged, and poses never are."""

import cv2
import numpy as np
import pytest

from benchmarks.handheld import hand_held
from facesynth.base.photos import Photo
from facesynth.bust import render
from facesynth.core.edits import Edits
from facesynth.prepare.steps import prepare


def test_copies_are_merged_with_a_notice(turn):
    _, jpeg = cv2.imencode(".jpg", turn[1].pixels, [cv2.IMWRITE_JPEG_QUALITY, 50])
    slip = np.array([[1, 0, 0.3], [0, 1, 0.2]])
    copies = {
        "copy": turn[0].pixels,
        "saved again": cv2.imdecode(jpeg, cv2.IMREAD_COLOR),
        "small": cv2.resize(turn[2].pixels, (108, 120), interpolation=cv2.INTER_AREA),
        "burst": cv2.warpAffine(turn[3].pixels, slip, (216, 240), borderMode=cv2.BORDER_REPLICATE),
    }
    result = prepare([*turn, *(Photo(name, pixels) for name, pixels in copies.items())])
    assert len(result.photos) == len(turn)
    assert result.set_aside == ()
    assert f"Merged small with {turn[2].name}, as a duplicate." in result.notices
    for name, photo in zip(copies, turn, strict=False):
        assert any(name in notice and photo.name in notice for notice in result.notices)


def test_a_set_given_twice_is_the_set(turn):
    twice = [*turn, *(Photo(f"{photo.name} copy", photo.pixels) for photo in turn)]
    assert prepare(twice).names == [photo.name for photo in turn]


def test_a_copy_that_is_brought_back_stays_beside_its_original(turn):
    photos = [*turn[:4], Photo("small", cv2.resize(turn[2].pixels, (108, 120)))]
    assert "small" not in prepare(photos).names
    result = prepare(photos, Edits(brought_back=frozenset({"small"})))
    assert (result.names, result.notices) == ([photo.name for photo in photos], ())


def test_a_hand_held_burst_is_merged(room):
    photos, _ = hand_held([*room, Photo("again", room[3].pixels)], np.random.default_rng(0), [1])
    result = prepare(photos)
    assert len(result.photos) == len(room)
    assert "again" in result.notices[0]


@pytest.mark.parametrize("shot", ["again", "bust_07.jpg"])
def test_a_hand_held_burst_is_left_out_as_one(room, shot):
    photos, _ = hand_held([*room, Photo("again", room[3].pixels)], np.random.default_rng(0), [1])
    result = prepare(photos, Edits(left_out=frozenset({shot})))
    assert [each.photo.name for each in result.set_aside] == ["bust_07.jpg", "again"]
    assert len(result.photos) == len(room) - 1


def test_close_poses_and_a_far_one_all_stay():
    pans = [*(1.4 * np.arange(7)), 90]
    photos = [Photo(str(pan), render(pan, height=96)) for pan in pans]
    assert len(prepare(photos).photos) == len(pans)
    assert len(prepare(photos[:2]).photos) == 2
