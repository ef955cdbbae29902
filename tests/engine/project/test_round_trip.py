"""A saved project opens as it was."""

import errno
import json
from dataclasses import asdict, fields, replace
from zipfile import ZipFile

import numpy as np
import PIL.Image
import pytest

from facesynth import FaceSynthError
from facesynth.base.photos import Box, Loaded, Photo
from facesynth.core.bookmarks import Bookmark
from facesynth.core.edits import Edits
from facesynth.core.recipes import Recipe
from facesynth.core.snapshot import Reason
from facesynth.core.transformations.flip import Flip
from facesynth.core.transformations.turn import Turn
from facesynth.learning.job import Job, Result, finish, run
from facesynth.methods import method_names
from facesynth.pose.layouts.sheet import Sheet
from facesynth.pose.posed_photos import PosedPhotos
from facesynth.project import ChangedOnDisk, open_project, read_project, records, save_project
from tests.engine.project import version_1
from tests.engine.project.small import QUICK, assert_same_faces, learned, small_photos

ARRAYS = ("reasons", "removed_in", "neighbours", "weights", "embedding", "residuals", "loss")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "Zoë.facesynth"


@pytest.mark.parametrize("method", method_names())
def test_every_method_opens_to_the_same_history_and_faces(method, path):
    result, model = learned(method)
    save_project(result, path)
    project = read_project(path)
    assert project.is_finished
    assert project.result.job.parameters == result.job.parameters
    for was, now in zip(result.history, project.result.history, strict=True):
        assert (now.stage, now.iteration) == (was.stage, was.iteration)
        for name in ARRAYS:
            np.testing.assert_array_equal(getattr(now, name), getattr(was, name), strict=True)
    np.testing.assert_array_equal(project.result.model.samples.pixels, model.samples.pixels)
    assert_same_faces(model, project.result.model)


@pytest.mark.parametrize("change", [{"threshold": 1.1}, {"shifts": 1}, {"keep_all": True}])
def test_relearning_from_a_project_is_learning_from_the_photos(change, path):
    save_project(learned()[0], path)
    opened = open_project(path)
    parameters = replace(QUICK, **change)
    _, again = finish(replace(opened.job, parameters=parameters), earlier=opened)
    assert_same_faces(again, finish(Job(small_photos(), parameters))[1])


def test_edits_notices_and_bookmarks_are_kept(path):
    edits = Edits(
        crop=Box(np.float64(0.1), 0, 0.9, 1),
        left_out=frozenset({"bust_09.jpg"}),
        brought_back=frozenset({"bust_05.jpg"}),
        order=("bust_08.jpg", "bust_07.jpg", "bust_06.jpg", "bust_05.jpg"),
        forced_in=frozenset({Recipe("bust_05.jpg", Flip(True))}),
        forced_out=frozenset({Recipe("bust_08.jpg", Turn("bust_07.jpg", 1 / 3))}),
    )
    result, model = finish(Job(Loaded(small_photos().photos, ("Skipped é.",)), QUICK, edits))
    mark = Bookmark("Ear", replace(QUICK, flips=False), tuple(model.path[1]), (0, 1, 2, 3))
    save_project(result, path, bookmarks=[mark], keep_removed=True)
    project = read_project(path)
    assert project.bookmarks == (mark,)
    assert project.result.job.edits == edits
    assert project.result.job.loaded.notices == ("Skipped é.",)
    (aside,) = project.result.views.photos.set_aside
    assert (aside.photo.name, aside.reason) == ("bust_09.jpg", "you left it out")
    assert_same_faces(model, project.result.model)


def test_all_that_is_known_of_a_photo_is_kept(path):
    photos = [
        replace(photo, time=1.7e9 + i / 3, tracked_pose=(np.float32(i), 0.5))
        for i, photo in enumerate(small_photos().photos)
    ]
    save_project(finish(Job(Loaded(tuple(photos)), QUICK))[0], str(path))
    opened = open_project(str(path))
    for saved in opened.job.loaded.photos, opened.views.photos.photos:
        for field in fields(Photo):
            values = ([getattr(photo, field.name) for photo in each] for each in (saved, photos))
            np.testing.assert_equal(*values)


@pytest.mark.parametrize(("kind", "record"), [(Photo, records.Photo), (Edits, records.Edits)])
def test_the_format_has_a_place_for_every_field(kind, record):
    assert {field.name for field in fields(kind)} - {"pixels"} <= set(record.__struct_fields__)


def test_a_recipe_is_saved_as_a_mapping_without_zeros(path):
    save_project(learned()[0], path)
    with ZipFile(path) as archive:
        index = json.loads(archive.read("project.json"))
    assert index["version"] == 2
    assert {"photo": "bust_05.jpg", "flip": True} in index["auxiliary"]


def test_a_save_notices_another_even_one_made_while_it_writes(path):
    def save_another(doing, fraction):
        if not others:
            others.append(save_project(learned("paper")[0], path, overwrite=True))

    others, first = [], save_project(learned()[0], path)
    assert first == read_project(path).fingerprint
    with pytest.raises(ChangedOnDisk):
        save_project(learned()[0], path, save_another, overwrite=True, expecting=first)
    assert others == [read_project(path).fingerprint]
    assert save_project(learned()[0], path, overwrite=True, expecting=others[0]) == first


def test_a_sheet_keeps_its_places(path):
    result, _ = learned()
    places = np.array([(0, 0), (1, 0.1), (2, 0), (1.5, 1), (0.5, 1)])
    views = PosedPhotos(result.views.photos, Sheet((0, 1, 2, 3, 4), places))
    result, model = finish(result.job, earlier=Result(result.job, views))
    save_project(result, path)
    opened = open_project(path)
    assert opened.views.layout.links == views.layout.links
    assert_same_faces(model, opened.model)


def test_a_learn_that_was_cut_short_opens_as_unfinished(path):
    *earlier, last = run(Job(small_photos(), replace(QUICK, threshold=1.0, iterations=2)))
    assert any(result.model for result in earlier)
    for result in (*earlier, last):
        save_project(result, path, overwrite=True)
        project = read_project(path)
        assert project.is_finished == (result is last)
        assert len(project.result.history) == len(result.history)
        assert bool(project.result.model) == bool(result.model)


def test_a_full_disk_keeps_the_earlier_file(path):
    def fill_up(doing, fraction):
        if fraction > 0.5:
            raise OSError(errno.ENOSPC, "No space left on device")

    save_project(learned()[0], path)
    before = path.read_bytes()
    with pytest.raises(FaceSynthError, match="No space left"):
        save_project(learned("paper")[0], path, fill_up, overwrite=True)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_cancelling_is_not_mistaken_for_damage(path):
    def cancel(doing, fraction):
        raise KeyboardInterrupt

    save_project(learned()[0], path)
    with pytest.raises(KeyboardInterrupt):
        open_project(path, cancel)


@pytest.mark.parametrize(("method", "samples"), [("motion", 78), ("paper", 72)])
def test_a_version_1_file_opens_whole(method, samples):
    path = version_1.FOLDER / f"version-1-{method}.facesynth"
    project = read_project(path)
    job, model = project.result.job, project.result.model
    assert project.is_finished
    assert [photo.name for photo in job.loaded.photos] == [f"bust_{i:02}.jpg" for i in range(5, 10)]
    assert asdict(job.parameters).items() >= {"method": method, **version_1.SETTINGS}.items()
    assert job.edits == version_1.EDITS
    (mark,) = project.bookmarks
    assert replace(mark, parameters=version_1.BOOKMARK.parameters) == version_1.BOOKMARK
    assert mark.parameters.threshold == 1.5
    assert model.views.layout.order == tuple(range(4))
    assert len(model.samples) == samples
    assert (model.state.reasons == Reason.FORCED).sum() == 1
    assert len(project.result.history) == 1 + 3 * model.state.iteration
    with PIL.Image.open(path.with_suffix(".png")) as saved:
        assert np.abs(version_1.faces(model) - np.asarray(saved, float)).mean() < 1
