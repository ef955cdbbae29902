"""Hand-held photos are steadied, and those from a fixed camera are not touched."""

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.handheld import background_motion, hand_held
from benchmarks.pointing import sweep
from facesynth.base.photos import Box, Photo
from facesynth.base.progress import silent
from facesynth.prepare.camera import choose_lock
from facesynth.prepare.frame import Placement, shared_rectangle
from facesynth.prepare.learned_frame import LearnedFrame
from facesynth.prepare.steps import prepare


def assert_untouched(photos):
    result = prepare(photos)
    assert result.names == [photo.name for photo in photos]
    assert result.notices == ()
    for before, after in zip(photos, result.photos, strict=True):
        assert np.array_equal(before.pixels, after.pixels)
    return result


def motion_left(photos, seed):
    shaken, transforms = hand_held(photos, np.random.default_rng(seed))
    lock = choose_lock([photo.pixels for photo in shaken], silent)
    return background_motion(shaken, transforms, lock, photos[0].pixels.shape)


@pytest.mark.parametrize("part", [np.s_[:], np.s_[:2], np.s_[::6]])
def test_a_fixed_camera_is_left_alone(turn, room, part):
    assert_untouched(turn[part])
    assert_untouched(room[part])


def test_an_object_that_moves_as_a_whole_on_a_noisy_backdrop_is_left_alone(turn):
    rng = np.random.default_rng(0)
    photos = []
    for step in range(6):
        pixels = rng.integers(200, 208, (200, 200, 3), np.uint8)
        pixels[50:150, 40 + 4 * step : 140 + 4 * step] = turn[6].pixels[60:160, 60:160]
        photos.append(Photo(str(step), pixels))
    assert_untouched(photos)


@pytest.mark.parametrize("count", [2, 7])
def test_a_cluttered_room_holds_still(room, count):
    assert motion_left(room[:count], seed=count) < 0.3


def test_shoulders_steady_a_head_on_a_plain_backdrop(turn):
    assert motion_left(turn, seed=0) < 1


@pytest.mark.parametrize("quality", [60, 85])
def test_the_blocks_of_small_jpegs_are_not_taken_for_a_still_wall(turn, quality):
    def compressed(photo):
        _, data = cv2.imencode(".jpg", photo.pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])
        return Photo(photo.name, cv2.imdecode(data, cv2.IMREAD_COLOR))

    shaken, transforms = hand_held(turn, np.random.default_rng(0), sizes=[1])
    lock = choose_lock([compressed(photo).pixels for photo in shaken], silent)
    assert background_motion(shaken, transforms, lock, turn[0].pixels.shape) < 1
    assert_untouched([compressed(photo) for photo in turn])


def test_a_wall_of_bricks_is_not_locked_out_of_step(turn):
    course = 14
    rows, columns = np.indices((300, 400))
    along = columns + rows // course % 2 * 3 * course // 2
    is_mortar = (rows % course < 2) | (along % (3 * course) < 2)
    wall = cv2.GaussianBlur(
        np.uint8(np.where(is_mortar[..., None], 205, (150, 110, 100))), (0, 0), 1
    )
    photos = [Photo(photo.name, wall.copy()) for photo in turn]
    for photo, bust in zip(photos, turn, strict=True):
        is_bust = cv2.medianBlur(np.ptp(bust.pixels, axis=2), 5) > 14
        photo.pixels[60:, 92:308][is_bust] = bust.pixels[is_bust]
    assert motion_left(photos, seed=14) < course / 4


def test_steadied_photos_match_to_their_very_edges(room):
    result = prepare(hand_held(room, np.random.default_rng(0), sizes=[1])[0])
    assert "steadied" in result.notices[-1]
    views = np.array([photo.pixels for photo in result.photos], dtype=float)
    difference = np.abs(views - np.median(views, axis=0))
    for edge in (np.s_[:, :2], np.s_[:, -2:], np.s_[:, :, :2], np.s_[:, :, -2:]):
        assert difference[edge].mean() < 2.5
    assert (result.focus.right - result.focus.left) < 0.45


def test_one_bumped_photo_is_put_back(room):
    slip = np.array([[1.0, 0, 5], [0, 1, 3]])
    bumped = Photo("bumped", cv2.warpAffine(room[0].pixels, slip, (480, 360)))
    first, second, *_ = prepare([bumped, *room[1:]]).photos
    assert np.abs(first.pixels[:, :250] - second.pixels[:, :250].astype(int)).mean() < 2.5


def test_a_new_photo_is_put_back_if_the_fixed_camera_has_been_moved(room):
    frame = LearnedFrame(room[1:], prepare(room[1:]), None)
    assert np.array_equal(frame.view_of(room[0].pixels), room[0].pixels)
    (moved,) = shifted(room[:1], [(14, -9)])
    missed = frame.view_of(moved.pixels) - room[0].pixels.astype(int)
    assert np.abs(missed[20:-20, 20:-20]).mean() < 2.5


def shifted(photos, shifts):
    moved = []
    for photo, (across, down) in zip(photos, shifts, strict=True):
        slip = np.array([[1.0, 0, across], [0, 1, down]])
        size = photo.pixels.shape[1::-1]
        pixels = cv2.warpAffine(photo.pixels, slip, size, borderMode=cv2.BORDER_REFLECT)
        moved.append(Photo(photo.name, pixels))
    return moved


def test_a_drifting_camera_is_steadied_under_a_bare_ceiling(room):
    """Frames of a video lie close enough for their detail to agree a little as it is."""
    photos = [Photo(photo.name, photo.pixels.copy()) for photo in room]
    for photo in photos:
        photo.pixels[:130] = 200
    drift = [(step, step / 2) for step in range(-6, 7, 2)]
    result = prepare(shifted(photos, drift))
    views = np.array([photo.pixels[210:] for photo in result.photos], dtype=float)
    assert np.abs(views - views.mean(axis=0)).mean() < 2.5


def test_steadying_does_not_trim_the_head(room):
    """The head ends 8 pixels from the edge, and one photo is 14 pixels short of that edge."""
    scene = [Photo(photo.name, photo.pixels.copy()) for photo in room]
    for index, photo in enumerate(scene):
        photo.pixels[100:200, 280:370] = 120
        cv2.circle(photo.pixels, (442 - 12 * index, 150), 30, (255, 0, 255), -1)
    shifts = [(0, 0), (-4, 3), (-5, -4), (-3, 5), (2, -3), (-4, -1), (14, 0)]
    nearest = prepare(shifted(scene, shifts), keep_all=True).photos[0].pixels
    columns = np.flatnonzero((nearest[..., 1] < 20).any(axis=0))
    assert np.ptp(columns) >= 58


def test_nothing_is_steadied_without_align(room):
    photos, _ = hand_held(room, np.random.default_rng(0), sizes=[1])
    for before, after in zip(photos, prepare(photos, align=False).photos, strict=True):
        assert np.array_equal(before.pixels, after.pixels)


slight = st.complex_numbers(max_magnitude=0.12)


@given(st.lists(st.tuples(slight, slight), min_size=1, max_size=5))
def test_every_photo_covers_the_shared_rectangle(moves):
    placements = [Placement(1 + turn, shift) for turn, shift in moves]
    low, high = shared_rectangle([np.zeros((300, 400, 3), np.uint8)] * len(moves), placements)
    corners = np.array([low, high, complex(low.real, high.imag), complex(high.real, low.imag)])
    assert (high - low).imag > 0.3
    for turn, shift in placements:
        seen = 400 * (turn * corners + shift)
        assert np.abs(seen.real).max() < 199.5
        assert np.abs(seen.imag).max() < 149.5


@pytest.mark.parametrize("person", [2, 5, 9, 15])
def test_pointing04_is_left_alone_until_it_is_shaken(pointing04, person):
    for tilt, whole in ((0, False), (60, False), (-30, True)):
        photos = sweep(pointing04, person, tilt, full_frame=whole)
        assert assert_untouched(photos[1::2]).focus == Box()
    assert motion_left(sweep(pointing04, person, full_frame=True), seed=person) < 6


@pytest.mark.parametrize("shake", [0, 1, 2])
def test_a_slight_shake_is_found_when_most_of_the_wall_is_bare(turn, room, shake):
    """Nearby frames already agree a little, and the wall and the head never will."""
    framed = [Photo(p.name, np.pad(p.pixels, ((40, 0), (0, 0), (0, 0)), "edge")) for p in turn]
    for photo in framed:
        photo.pixels[:40] = room[0].pixels[:40, :216]
    moves = [(shake * np.sin(i), shake * np.cos(0.7 * i)) for i in range(len(framed))]
    noise = np.random.default_rng(0).integers(0, 4, (13, *framed[0].pixels.shape), np.uint8)
    images = [photo.pixels for photo in shifted(framed, moves)] + noise
    assert bool(choose_lock(list(images), silent)) == bool(shake)
