"""Key frames cover the poses and avoid bad frames, on a rendered head whose poses are known."""

from functools import cache

import cv2
import numpy as np
import PIL.Image
import pytest

from facesynth.base.progress import silent
from facesynth.bust import render
from facesynth.inputs import scanning
from facesynth.inputs.keyframes.choice import choose
from tests.engine.inputs.pictures import read, save_video, scene

TURN = list(range(-90, 91, 6))
CIRCLE = list(range(-180, 180, 6))
ROWS = [(pan, tilt) for tilt in (20, 0, -20) for pan in range(-48, 49, 8)[:: 1 if tilt else -1]]
LOOK_AROUND = [*ROWS[:13], (48, 10), *ROWS[13:26], (-48, -10), *ROWS[26:]]
LOOK_AROUND += [(48 - 8 * step, -20 + 5 * step) for step in range(1, 8)]


@cache
def view(pan, tilt=0):
    return cv2.cvtColor(render(pan, tilt, height=120), cv2.COLOR_RGB2GRAY)


def moved(frame, roll=0.0, zoom=1.0, shift=(0, 0)):
    height, width = frame.shape
    camera = cv2.getRotationMatrix2D((width / 2, height / 2), roll, zoom)
    camera[:, 2] += shift
    return cv2.warpAffine(frame, camera, (width, height), borderMode=cv2.BORDER_REPLICATE)


def hand_held(frames):
    sways = np.sin(np.arange(len(frames))[:, None] / np.array([7, 11, 5, 9, 13]))
    return [
        cv2.convertScaleAbs(moved(frame, 3 * roll, 1 + zoom / 20, (4 * x, 4 * y)), alpha=gain)
        for frame, (roll, zoom, x, y, light) in zip(frames, sways, strict=True)
        for gain in [0.9 + 0.1 * light]
    ]


def noisy(frames):
    """As a camera films them, so that a pause is no run of equal frames."""
    rng = np.random.default_rng(0)
    return [(f + rng.normal(0, 4, f.shape)).clip(0, 255).astype(np.uint8) for f in frames]


def chosen(frames, count=None):
    return np.array(choose(frames, count, silent).frames)


def widest_gap(pans, ends=(-90, 90)):
    return np.diff(sorted([*ends, *pans])).max()


@pytest.mark.parametrize(
    "pans",
    [
        [-90] * 60 + TURN[:15] + [0] * 60 + TURN[15:],
        TURN + TURN[::-1] + [-90] * 30,
        [0] * 40 + TURN[15:] + TURN[::-1] + TURN[:15],
    ],
    ids=["pauses", "there and back", "from the front"],
)
def test_a_turn_gives_one_pass_spread_in_pose_rather_than_time(pans):
    choice = choose(hand_held([view(pan) for pan in pans]), None, silent)
    taken = np.array(pans)[choice.frames]
    assert widest_gap(taken) <= 24
    assert (np.diff(taken) >= 0).all() or (np.diff(taken) <= 0).all()
    assert not choice.poses


def test_the_number_follows_the_motion_unless_it_is_given():
    small, wide = ([view(pan) for pan in pans] for pans in (range(-20, 21, 2), TURN))
    assert len(chosen(small)) == 9 < 14 <= len(chosen(wide))
    assert [len(chosen(wide, count)) for count in (2, 5, 29, 99)] == [2, 5, 29, len(TURN)]
    assert widest_gap(np.array(TURN)[chosen(wide, 5)]) <= 54


@pytest.mark.parametrize("laps", [1, 2.3])
def test_a_full_circle_gives_one_lap(laps):
    pans = np.array((CIRCLE * 3)[: round(laps * len(CIRCLE))])
    choice = choose(hand_held([view(pan) for pan in pans.tolist()]), None, silent)
    around = np.unwrap(pans[choice.frames], period=360)
    assert widest_gap(around, (around[0], around[0] + 360)) <= 30
    assert around[-1] - around[0] <= 380
    assert not choice.poses


@pytest.mark.parametrize("steps", [24, 72])
def test_a_spinning_letter_gives_frames_all_round(steps):
    letter = cv2.putText(np.full((120, 120), 255, np.uint8), "F", (38, 85), 0, 2.4, 0, 7)
    angles = np.arange(steps) * 360 / steps
    taken = angles[chosen([moved(letter, angle) for angle in angles])]
    assert widest_gap(taken, (taken[0], taken[0] + 360)) <= 20


def test_a_look_around_covers_pan_by_tilt_and_knows_its_poses():
    poses = np.array(LOOK_AROUND)
    choice = choose(hand_held([view(*pose) for pose in LOOK_AROUND]), None, silent)
    taken = poses[choice.frames]
    assert np.linalg.norm(poses[:, None] - taken, axis=2).min(axis=1).max() <= 17
    tracked = np.array([choice.poses[frame] for frame in choice.frames])
    for axis in 0, 1:
        assert np.corrcoef(tracked[:, axis], taken[:, axis])[0, 1] > 0.9
        assert 0.6 < np.ptp(tracked[:, axis]) / np.ptp(taken[:, axis]) < 1.6


def test_a_sheet_keeps_its_poses_when_a_frame_is_swapped(tmp_path):
    path = save_video(tmp_path / "a.mp4", [np.dstack(3 * [view(*pose)]) for pose in LOOK_AROUND])
    photos = read(path, swap_frames=(2.0,)).photos
    assert all(photo.tracked_pose for photo in photos)
    (front,) = [photo for photo in photos if photo.time == pytest.approx(2.0)]
    assert LOOK_AROUND[20] == (0, 0)
    assert np.abs(front.tracked_pose).max() < 10


def test_a_level_turn_there_and_back_at_another_tilt_is_no_sheet():
    poses = [(pan, 0) for pan in TURN] + [(pan, 10) for pan in range(90, -31, -12)]
    choice = choose([view(*pose) for pose in poses], None, silent)
    assert not choice.poses
    assert max(choice.frames) <= len(TURN)


def test_blurred_frames_are_passed_over():
    frames = [
        cv2.blur(view(pan), (5, 1)) if is_blurred else view(pan)
        for pan in TURN
        for is_blurred in (True, False, True)
    ]
    assert set(chosen(frames)[1:-1] % 3) == {1}


def test_a_frame_that_is_unlike_others_of_its_pose_is_passed_over():
    def covered(frame, place):
        return cv2.circle(frame.copy(), (44 + 20 * (place % 2), 70), 9, 30, cv2.FILLED)

    frames = [
        covered(view(pan), pan // 6) if moment == 0 else view(pan)
        for pan in TURN
        for moment in range(4)
    ]
    assert 0 not in chosen(noisy(frames))[1:-1] % 4


def test_leaning_back_and_to_the_side_is_left_out():
    sway = np.sin(np.linspace(0, np.pi, 20))
    back = [moved(view(0), zoom=1 - 0.4 * share) for share in sway]
    aside = [moved(view(0), shift=(25 * share, 0)) for share in sway]
    pans = [0, 6, 12, 18, 24, 30, 30, 24, 18, 12, 6, 0, -6, -12, -18, -24, -30, -24, -18, -12, -6]
    taken = chosen(noisy([*back, *[view(0)] * 40, *map(view, pans), *[view(0)] * 20, *aside])) - 60
    assert 0 <= taken.min() < taken.max() < len(pans)
    assert widest_gap(np.array(pans)[taken], (-30, 30)) <= 12


def test_the_turn_is_found_among_other_shots():
    wall = cv2.resize(np.random.default_rng(0).integers(0, 256, (40, 40), np.uint8), (400, 400))
    corners = (140 + 120 * np.sin(np.arange(60)[:, None] / np.array([9, 14]))).astype(int)
    roaming = [wall[y : y + 120, x : x + 108].copy() for y, x in corners]
    taken = chosen([*roaming, *map(view, TURN), *noisy([roaming[0]] * 20)]) - len(roaming)
    assert 0 <= taken.min() < taken.max() < len(TURN)
    assert widest_gap(np.array(TURN)[taken]) <= 24


def test_a_long_clip_is_skimmed_and_its_turn_then_looked_at_closely(tmp_path, monkeypatch):
    monkeypatch.setattr(scanning, "MAX_GLIMPSES", 150)
    pans = np.array([-90] * 300 + TURN + [90] * 300)
    path = save_video(tmp_path / "a.mp4", [np.dstack(3 * [view(pan)]) for pan in pans.tolist()])
    assert widest_gap([pans[round(10 * photo.time)] for photo in read(path).photos]) <= 18


@pytest.mark.parametrize("shape", [(120, 108), (16, 16), (2, 320), (320, 1)])
def test_frames_of_noise_still_give_the_number_asked_for(shape):
    frames = list(np.random.default_rng(0).integers(0, 256, (20, *shape), np.uint8))
    assert len(set(chosen(frames, 9))) == 9


def test_a_few_frames_are_all_taken_whatever_they_show():
    assert chosen([scene(seed)[..., 0].copy() for seed in range(12)]).tolist() == list(range(12))


@pytest.mark.parametrize(
    ("name", "start", "end"),
    [("turn.gif", 0, 1.2), ("webcam.mp4", 19, 26), ("orbit-mask.mp4", 0, 1.8)],
)
def test_real_clips_give_the_stretch_in_which_the_head_turns(footage, name, start, end):
    times = [photo.time for photo in read(footage / name).photos]
    assert start <= min(times) < max(times) <= end
    assert max(times) - min(times) > (end - start) / 2


@pytest.mark.parametrize("name", ["car", "drone"])
def test_real_turntables_give_every_view(footage, name):
    views = [np.array(PIL.Image.open(p).convert("L")) for p in sorted((footage / name).iterdir())]
    assert len(chosen(views)) == len(views)
    assert len(chosen(hand_held(views[7::-1] + views[:7:-1]))) == len(views)


def test_a_part_of_a_turntable_there_and_back_is_not_cut_short(footage):
    paths = sorted((footage / "car").iterdir())
    shown = np.array([*range(12), *range(10, -1, -1)])
    taken = shown[chosen([np.array(PIL.Image.open(paths[i]).convert("L")) for i in shown])]
    assert widest_gap(taken, (0, 11)) <= 2
