"""New photos on a learned map."""

import numpy as np
import PIL.Image
import pytest

from benchmarks.handheld import hand_held
from benchmarks.pointing import sweep
from facesynth.base.imaging import with_side
from facesynth.base.photos import Box, Loaded, Photo
from facesynth.core.edits import Edits
from facesynth.core.parameters import Parameters
from facesynth.inputs.source import Source
from facesynth.learning.job import Job, finish
from facesynth.project import read_project, save_project
from facesynth.project.newcomers import place_source
from facesynth.project.placing import Placer
from tests.engine.heads import CIRCLE, GRID, TURN, error, view


def named(poses, mark=False):
    return tuple(Photo(str(pose), view(pose, mark)) for pose in poses)


def learned(photos, edits=Edits()):
    return finish(Job(Loaded(tuple(photos)), Parameters(method="fade"), edits))


@pytest.mark.parametrize(
    ("poses", "new", "around"),
    [
        (TURN, 40, {30: 2 / 3, 60: 1 / 3}),
        (TURN, 105, {90: 1}),
        (CIRCLE, 348, {336: 0.5, 0: 0.5}),
        (CIRCLE, 180, {168: 0.5, 192: 0.5}),
        (GRID, (10, 10), dict.fromkeys([(0, 0), (20, 0), (0, 20), (20, 20)], 0.25)),
    ],
)
def test_a_new_pose_lies_among_its_neighbours(poses, new, around):
    result, model = learned(named(poses, poses is CIRCLE))
    (placed,) = Placer(result).place(named([new], poses is CIRCLE))
    places = model.state.embedding[[model.views.index[str(pose)] for pose in around]]
    gap = np.median(np.linalg.norm(np.diff(model.path, axis=0), axis=1))
    assert np.linalg.norm(placed.point - list(around.values()) @ places) < 0.2 * gap


def test_a_raised_or_lowered_head_lies_among_the_nods():
    result, model = finish(Job(Loaded(named(TURN[1:-1])), Parameters(shifts=1, rotations=1)))
    placed = Placer(result).place(named([(15, -12), (15, 0), (15, 12)]), judged=False)
    assert [model.face(each.point).pose[1] for each in placed] == pytest.approx([-12, 0, 12], abs=5)
    assert [model.position_of(each.point) for each in placed] == pytest.approx([2.5] * 3, abs=0.2)


@pytest.mark.parametrize("is_saved", [False, True])
def test_a_photo_of_any_size_gets_the_maps_crop(tmp_path, is_saved):
    crop = Box(0.1, 0, 0.8, 0.75)
    result, model = learned(named(TURN), Edits(crop=crop))
    if is_saved:
        save_project(result, tmp_path / "a.facesynth")
        result = read_project(tmp_path / "a.facesynth").result
    part = view(15)[crop.slices(*view(15).shape[:2])]
    given = [Photo("", pixels) for pixels in (view(15), with_side(view(15), 300), part)]
    for placed in Placer(result).place(given):
        assert error(placed.photo.pixels, part) < 30
        assert model.position_of(placed.point) == pytest.approx(3.5, abs=0.15)
        assert not placed.objection


def test_hand_held_photos_are_steadied_like_the_learned_ones(pointing04):
    shaken, _ = hand_held(sweep(pointing04, 3, full_frame=True), np.random.default_rng(0))
    result, model = learned(shaken[::2])
    placed = Placer(result).place(shaken[1::2])
    positions = [model.position_of(each.point) for each in placed]
    assert positions == pytest.approx(5.5 - np.arange(6), abs=0.5)
    for each in placed:
        assert np.median(np.abs(each.photo.pixels.astype(int) - model.face(each.point).image)) < 5


def test_other_people_are_outliers_and_the_same_person_is_not(pointing04):
    turn = sweep(pointing04, 1)
    placer = Placer(learned(turn[::2])[0])
    own = placer.place(turn[1::2])
    others = placer.place([sweep(pointing04, person)[5] for person in range(3, 16, 2)])
    assert not any(each.objection for each in own)
    assert sum(bool(each.objection) for each in others) >= 6
    assert min(each.residual for each in others) > max(each.residual for each in own)


def test_a_clip_is_followed_there_and_back(tmp_path):
    pans = [*range(-45, 46, 15), *range(30, -16, -15)]
    first, *rest = (PIL.Image.fromarray(view(pan)) for pan in pans)
    first.save(tmp_path / "clip.png", save_all=True, append_images=rest, duration=100)
    result, model = learned(named(TURN))
    new = place_source(Placer(result), Source(tmp_path / "clip.png"))
    assert new.is_clip
    assert [each.photo.time for each in new.placed] == pytest.approx(np.arange(len(pans)) / 10)
    followed = [30 * model.position_of(each.point) - 90 for each in new.placed]
    assert followed == pytest.approx(pans, abs=4)
