"""The subject is found, and held still when the camera circles or follows it."""

import cv2
import numpy as np
import pytest

from benchmarks.orbits import CLIPS, HEAD, first_pass, spread, track, unsteady
from benchmarks.pointing import sweep
from facesynth.base.photos import Box
from facesynth.base.progress import silent
from facesynth.prepare.camera import choose_lock
from facesynth.prepare.focus import find_focus
from facesynth.prepare.steady import steadied
from facesynth.prepare.subject import find_subject


def pixels(photos):
    return [photo.pixels for photo in photos]


def edges(box, image):
    """Left, top, right and bottom, in pixels."""
    return np.multiply(box, 2 * image.shape[1::-1])


def spun(picture, views, backdrop):
    turns = (cv2.getRotationMatrix2D((79.5, 79.5), 360 * i / views, 1) for i in range(views))
    return [cv2.warpAffine(picture, turn, (160, 160), borderValue=backdrop) for turn in turns]


def test_a_subject_that_the_camera_held_is_left_alone(followed):
    assert choose_lock(followed, silent) is None
    assert choose_lock(followed[3:9], silent) is None


@pytest.mark.parametrize(("shake", "drift"), [(0.05, 0), (0.02, -0.08)])
def test_an_unsteady_camera_that_follows_is_locked_on_the_subject(followed, shake, drift):
    filmed, transforms = unsteady(followed, shake, drift)
    lock = choose_lock(filmed, silent)
    assert lock.is_on_subject
    assert spread(track((0.5, 0.5), filmed[0].shape, transforms, lock)) < 1.3


def test_one_stray_does_not_loosen_the_hold(followed, room):
    filmed, transforms = unsteady(followed, 0.05, 0)
    lock = choose_lock([*filmed, room[0].pixels[::-1].copy()], silent)
    lock = lock._replace(placements=lock.placements[:-1])
    assert spread(track((0.5, 0.5), filmed[0].shape, transforms, lock)) < 1.3


def test_a_wall_that_brightens_does_not_darken_the_subject(followed):
    lit = [cv2.convertScaleAbs(image, alpha=0.6 + 0.05 * i) for i, image in enumerate(followed)]
    for image, original in zip(lit, followed, strict=True):
        image[80:280, 150:330] = original[80:280, 150:330]
    views = steadied(unsteady(lit, 0.05, 0)[0], silent)
    alone = steadied(unsteady(followed, 0.05, 0)[0], silent)
    ratios = [
        np.median(a[130:200, 190:260]) / np.median(b[130:200, 190:260])
        for a, b in zip(views, alone, strict=True)
    ]
    assert np.ptp(ratios) < 0.2


def test_a_date_in_the_corner_is_not_taken_for_the_subject(room):
    filmed, transforms = unsteady(pixels(room), 0.04, 0)
    for image in filmed:
        cv2.putText(image, "2024-05-01", (8, 350), cv2.FONT_HERSHEY_SIMPLEX, 0.6, (255, 160, 0), 2)
    assert spread(track((0.1, 0.1), (360, 480), transforms, choose_lock(filmed, silent))) < 0.1


@pytest.mark.parametrize("views", [24, 72])
@pytest.mark.parametrize("scale", [3, 7])
def test_a_rotation_that_is_the_pose_is_not_steadied_away(views, scale):
    letter = np.full((160, 160, 3), 240, np.uint8)
    corner = 80 - 10 * scale, 80 + 10 * scale
    cv2.putText(letter, "R", corner, cv2.FONT_HERSHEY_SIMPLEX, scale, (0, 0, 0), 3 * scale)
    assert choose_lock(spun(letter, views, (240, 240, 240)), silent) is None


@pytest.mark.parametrize("part", [np.s_[:], np.s_[::2], np.s_[3:10]])
def test_a_tight_crop_is_neither_steadied_nor_cropped(turn, part):
    faces = [np.ascontiguousarray(image[55:165, 60:156]) for image in pixels(turn)[part]]
    assert choose_lock(faces, silent) is None
    assert find_subject(faces) == Box()


def test_a_subject_before_a_still_background_is_what_changes(room):
    found = edges(find_subject(pixels(room)), room[0].pixels)
    assert found == pytest.approx((280, 95, 370, 205), abs=22)


def test_a_subject_before_a_passing_background_is_what_stays(followed):
    left, top, right, bottom = edges(find_subject(followed), followed[0])
    assert 70 < left <= 150 < 330 <= right < 410
    assert 0 <= top <= 80 < 280 <= bottom < 360


@pytest.mark.parametrize("find", [find_subject, find_focus])
def test_neither_order_nor_a_stray_moves_the_box(room, find):
    many = [image + np.uint8(copy) for copy in range(8) for image in pixels(room)]
    assert find(many, silent) == find(many[::-1], silent)
    with_stray = [*pixels(room), room[0].pixels[::-1].copy()]
    assert find(with_stray, silent) == pytest.approx(find(pixels(room), silent), abs=0.02)


def test_an_object_on_a_white_backdrop_is_found():
    bar = np.full((160, 160, 3), 255, np.uint8)
    bar[70:90, 50:110] = np.linspace((200, 30, 30), (60, 0, 0), 60)
    views = [
        cv2.convertScaleAbs(v, alpha=1 + i % 2 / 4) for i, v in enumerate(spun(bar, 12, (255,) * 3))
    ]
    assert edges(find_subject(views), bar) == pytest.approx((42, 42, 118, 118), abs=6)


@pytest.mark.parametrize("name", CLIPS)
def test_real_orbits_keep_the_head_in_place(footage, name):
    images = first_pass(footage / name)
    shape, lock = images[0].shape, choose_lock(images, silent)
    assert lock is None or lock.is_on_subject
    held = track(HEAD, shape, [np.eye(3)] * len(images), lock)
    filmed, transforms = unsteady(images, 0.08, 0)
    locks = None, choose_lock(filmed, silent)
    before, after = (spread(track(HEAD, shape, transforms, at) - held) for at in locks)
    assert after < 0.7 * before


@pytest.mark.parametrize(("person", "tilt"), [(1, 0), (5, -60), (9, 30), (12, 60)])
@pytest.mark.parametrize("full_frame", [False, True])
def test_no_profile_of_pointing04_is_cut_off(pointing04, person, tilt, full_frame):
    images = pixels(sweep(pointing04, person, tilt, full_frame=full_frame))
    outside = np.ones(images[0].shape[:2], bool)
    outside[find_subject(images).slices(*outside.shape)] = False
    upper = np.array(images, float)[:, :200, :, 0]
    head = np.abs(upper - np.median(upper, axis=0)) > 60
    assert (head & outside[:200]).sum() < 0.001 * head.sum()


@pytest.mark.parametrize("name", ["orbit-books.mp4", "orbit-mask.mp4"])
def test_the_box_keeps_the_crown_of_a_head_that_is_circled(footage, name):
    """In both clips the hair or cap comes within a tenth of the frame's top."""
    views = steadied(unsteady(first_pass(footage / name), 0, 0.12)[0], silent)
    assert find_subject(views).top < 0.08
