"""Photos that their neighbours cannot predict are removed, and no others."""

from dataclasses import replace
from functools import cache

import av
import cv2
import numpy as np
import pytest

from benchmarks.outliers import spoiled
from benchmarks.pointing import sweep
from benchmarks.spoilers import SPOILERS
from facesynth.base.photos import Box, Loaded, Photo
from facesynth.core.edits import Edits
from facesynth.core.parameters import Parameters
from facesynth.inputs.loading import load
from facesynth.inspection.gaps import unreliable_gaps
from facesynth.inspection.heat import heat_map
from facesynth.inspection.photos import remarks
from facesynth.inspection.words import explain
from facesynth.learning.job import Job, Result, arrange, finish
from facesynth.pose.verdict import Fault
from facesynth.project import open_project, save_project
from tests.engine.heads import error, view

PANS = range(-60, 61, 15)
FACE = (54, 58), 60
FEW = Parameters(shifts=1, rotations=1, pixels=2500, turns=1)


def turn(**changed):
    """The photos are named a to i, from one side to the other."""
    views = {name: view(pan) for name, pan in zip("abcdefghi", PANS, strict=True)} | changed
    return Loaded(tuple(Photo(name, views[name]) for name in "ecgahdfbi"))


def spoil(kind, pan=0):
    return SPOILERS[kind](view(pan), *FACE, np.random.default_rng(0))


def removed(loaded, parameters=FEW, edits=Edits()):
    return {photo.name for photo in arrange(Job(loaded, parameters, edits)).outliers}


@cache
def with_a_cup():
    return finish(Job(turn(e=spoil("cup")[0]), FEW))


@pytest.mark.parametrize(
    ("kind", "faults"),
    [
        ("hand", {Fault.SPOT}),
        ("hair", {Fault.SPOT}),
        ("flare", {Fault.GLARE}),
        ("shake", {Fault.BLUR}),
        ("defocus", {Fault.BLUR}),
        ("upside_down", {Fault.UPSIDE_DOWN}),
    ],
)
def test_the_culprit_goes_for_its_fault_and_its_neighbours_stay_in_order(kind, faults):
    views = arrange(Job(turn(e=spoil(kind)[0])))
    assert [photo.name for photo in views.outliers] == ["e"]
    assert views.verdicts["e"].fault in faults
    assert "".join(views.photos.names[i] for i in views.layout.order) == "abcdfghi"


def test_a_blink_in_a_steady_turn_is_found():
    views = {name: view(pan) for name, pan in zip("abcdefghi", range(-20, 21, 5), strict=True)}
    shut, eyes = views["e"].copy(), np.s_[44:54, 36:72]
    shut[eyes] = cv2.resize(shut[56:58, 36:72], (36, 10))
    assert removed(turn(**views | {"e": shut})) == {"e"}


def test_two_spoiled_photos_and_one_at_an_end_are_found():
    assert removed(turn(d=spoil("cup", -15)[0], e=spoil("hair")[0])) == {"d", "e"}
    assert removed(turn(a=spoil("cup", -60)[0])) == {"a"}


def test_a_blank_photo_is_set_aside_and_leaves_the_frame_alone():
    views = arrange(Job(turn(e=np.full((300, 90, 3), 180, np.uint8))))
    assert [(a.photo.name, a.reason) for a in views.photos.set_aside] == [("e", "it is blank")]
    assert views.photos.shape == view(0).shape[:2]


def test_a_stray_of_another_shape_leaves_the_frame_alone():
    noise = np.random.default_rng(0).integers(0, 255, (12, 4, 3), np.uint8)
    views = arrange(Job(turn(e=cv2.resize(noise, (60, 180)))))
    assert [photo.name for photo in views.outliers] == ["e"]
    np.testing.assert_array_equal(views.photo("d").pixels, view(-15))


@pytest.mark.parametrize(
    "change",
    [
        lambda pixels: cv2.transform(pixels, np.diag([1.05, 1, 0.9])),
        lambda pixels: cv2.convertScaleAbs(pixels, alpha=0.8),
        lambda pixels: cv2.imdecode(cv2.imencode(".jpg", pixels, [1, 70])[1], cv2.IMREAD_COLOR),
    ],
    ids=["warm", "dark", "compressed"],
)
def test_other_light_makes_no_outlier(change):
    assert not removed(turn(e=change(view(0))))


def test_a_lone_view_is_no_outlier():
    assert not removed(turn(i=view(105)))


def test_the_user_overrules_and_the_paper_trusts_its_photos():
    loaded = turn(e=spoil("cup")[0])
    assert not removed(loaded, replace(FEW, keep_all=True))
    assert not removed(loaded, replace(FEW, photo_threshold=100))
    assert not removed(loaded, edits=Edits().bringing_back(["e"]))
    paper = replace(with_a_cup()[0].job, parameters=replace(FEW, method="paper"))
    assert "e" in finish(paper, earlier=with_a_cup()[0])[1].views.index


def test_a_removed_photo_keeps_its_place_and_its_evidence_and_shapes_no_face():
    _, model = with_a_cup()
    state, (row, before, after) = model.state, (model.views.numbers[name] for name in "edf")
    assert not state.kept[row]
    assert state.residuals[row] == pytest.approx(model.views.verdicts["e"].residual)
    assert state.embedding[before, 0] < state.embedding[row, 0] < state.embedding[after, 0]
    assert "in the way" in explain(state, row) or "glare" in explain(state, row)

    cup, region = spoil("cup")
    heat = cv2.resize(heat_map(state, row), region.shape[::-1])
    assert heat[region].mean() > 10 * heat[~region].mean()
    face = model.face(state.embedding[row])
    assert {part.recipe.photo for part in face.ingredients} == {"d", "f"}
    assert error(face.image[region], view(0)[region]) < 0.2 * error(cup[region], view(0)[region])


def test_mending_replaces_the_spoiled_part_alone():
    cup, region = spoil("cup")
    views = arrange(Job(turn(e=cup), FEW, Edits().mending(["e"])))
    mended = views.photos.photos[views.index["e"]].pixels
    assert error(mended[region], view(0)[region]) < 0.2 * error(cup[region], view(0)[region])
    np.testing.assert_array_equal(mended[:30], cup[:30])


def test_two_neighbours_are_not_mended_from_each_other():
    loaded = turn(d=spoil("cup", -15)[0], e=spoil("hair")[0])
    both = arrange(Job(loaded, FEW, Edits().mending("de")))
    for name in "de":
        other_removed = arrange(Job(loaded, FEW, Edits().mending(name)))
        np.testing.assert_array_equal(both.photo(name).pixels, other_removed.photo(name).pixels)


def test_a_photo_that_cannot_be_mended_is_named():
    job = Job(turn(e=spoil("cup")[0], h=spoil("defocus", 45)[0]), FEW, Edits().mending("beh"))
    said = [line for line in remarks(Result(job, arrange(job))) if "mend" in line]
    assert [line.partition(":")[0] for line in said] == ["Did not mend b", "Did not mend h"]


def test_a_cropped_project_holds_a_mended_photo_as_a_sound_one(tmp_path):
    edits = Edits(Box(0, 0, 1, 0.95)).mending("e")
    result, _ = finish(Job(turn(e=spoil("cup")[0]), FEW, edits))
    save_project(result, tmp_path / "mended.facesynth")
    opened = open_project(tmp_path / "mended.facesynth")
    assert "e" not in opened.views.verdicts
    strict = replace(opened.job, parameters=replace(opened.job.parameters, photo_threshold=1))
    again = Result(strict, arrange(strict))
    np.testing.assert_array_equal(again.views.photo("e").pixels, result.views.photo("e").pixels)
    assert not any("mend" in line for line in remarks(again))


def test_photos_too_few_to_be_judged_again_keep_no_blame():
    five = [photo for photo in turn(e=spoil("defocus")[0]).photos if photo.name in "cdefg"]
    assert set(arrange(Job(Loaded(tuple(five)), FEW)).verdicts) == {"e"}


def test_a_second_shot_of_a_removed_photo_does_not_step_in_unjudged():
    pans, shifts = (*PANS, 0), np.random.default_rng(1).integers(0, 17, (10, 2))
    wall = cv2.resize(np.random.default_rng(0).integers(0, 255, (40, 36, 3), np.uint8), (216, 240))

    def shot(pan, x, y):
        picture = cv2.resize(spoil("cup")[0] if pan == 0 else view(pan), (216, 240))
        picture[:, :40], picture[:, -40:], picture[:24] = wall[:, :40], wall[:, -40:], wall[:24]
        return picture[y : y + 224, x : x + 200].copy()

    shots = zip("abcdefghij", pans, shifts, strict=True)
    views = arrange(Job(Loaded(tuple(Photo(n, shot(pan, *at)) for n, pan, at in shots)), FEW))
    assert [photo.name for photo in views.outliers] in (["e"], ["j"])
    assert "".join(views.photos.names) == "abcdfghi"


def test_mirroring_passes_over_a_removed_photo_and_its_seam_gets_fitting_advice():
    photos = (photo for photo in turn(g=spoil("defocus", 30)[0]).photos if photo.name >= "d")
    _, model = finish(Job(Loaded(tuple(photos)), replace(FEW, mirror=True)))
    assert {photo.mirror_of for photo in model.views.photos.photos} == {None, "h", "i"}
    assert unreliable_gaps(model.state)[0].endswith("photograph that side too.")


def test_a_project_keeps_the_verdicts(tmp_path):
    result, model = with_a_cup()
    save_project(result, tmp_path / "cup.facesynth")
    opened = open_project(tmp_path / "cup.facesynth")
    assert opened.views.verdicts == result.views.verdicts
    np.testing.assert_array_equal(opened.model.samples.pixels, model.samples.pixels)


@pytest.mark.parametrize("kind", ["hand", "stranger"])
def test_real_photos(pointing04, kind):
    photos, regions = spoiled(pointing04, 4, {5: kind}, np.random.default_rng(0))
    assert removed(Loaded(tuple(photos))) == set(regions)
    assert not removed(Loaded(sweep(pointing04, 4)[::2]))


def test_a_real_hand_is_found_and_a_passing_background_is_no_fault(footage):
    wanted = (*range(650, 731, 8), 1120)
    with av.open(footage / "webcam.mp4") as clip:
        frames = enumerate(clip.decode(video=0))
        photos = [Photo(str(i), f.to_ndarray(format="rgb24")) for i, f in frames if i in wanted]
    assert removed(Loaded(tuple(photos))) == {"1120"}
    assert not removed(load(footage / "orbit-books.mp4"))
