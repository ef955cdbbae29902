"""No work is lost to another window, and nothing removed is handed on."""

import shlex

import numpy as np
import PIL.Image
import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QApplication, QFileDialog

from facesynth import cli
from facesynth.base.photos import Box
from facesynth.project import open_project, save_project
from facesynth_gui.dialogs import Button
from tests.engine.project.version_1 import BOOKMARK


@pytest.fixture
def project(user, state, tmp_path):
    """The work, saved and opened again."""
    path = user.destination = tmp_path / "work.facesynth"
    save(user)
    user.open(path)
    return path


def save(user):
    user.window.menus.save.trigger()
    user.wait()


def names_in(path):
    return "".join(photo.name[0] for photo in open_project(path).job.loaded.photos)


@pytest.mark.parametrize(
    ("answer", "first", "second"),
    [
        (Button.Cancel, "01234", None),
        (Button.Save, "01234", "0123"),
        (Button.Discard, "0123", None),
    ],
)
def test_a_save_asks_before_erasing_anothers(answer, first, second, user, state, project):
    save_project(state.result, project, overwrite=True, bookmarks=[BOOKMARK])
    state.leave_out("4.png")
    user.wait()
    user.answer, user.destination = answer, project.with_stem("other")
    save(user)
    [question] = user.questions
    assert "has changed" in question
    assert names_in(project) == first
    assert (names_in(user.destination) if user.destination.exists() else None) == second
    assert state.has_unsaved_work == (answer == Button.Cancel)


def test_ones_own_saves_are_no_conflict(user, window, state, project):
    for name in "04":
        state.leave_out(f"{name}.png")
        window.saving.save()
    user.wait()
    assert not user.questions
    assert names_in(project) == "123"


def test_removed_pixels_are_saved_only_on_request_and_undo_still_works(
    user, window, state, project
):
    state.leave_out("4.png")
    save(user)
    assert names_in(project) == "0123"
    assert window.menus.keep_removed.iconText() in window.banner.text.text()
    window.menus.undo.trigger()
    user.wait()
    assert "4.png" in state.model.views.index

    window.menus.redo.trigger()
    window.menus.keep_removed.trigger()
    assert state.has_unsaved_work
    save(user)
    user.open(project)
    assert window.menus.keep_removed.isChecked()
    save(user)
    assert names_in(project) == "01234"
    window.menus.keep_removed.trigger()
    save(user)
    assert names_in(project) == "0123"


def test_adding_photos_is_a_change_like_any_other(
    user, window, state, project, photos, monkeypatch
):
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([photos / "2.png"], ""))
    window.menus.add.trigger()
    user.wait()
    assert "already" in window.banner.text.text()
    state.leave_out("2.png")
    save(user)
    user.open(project)
    window.menus.add.trigger()
    user.wait()
    assert (window.filmstrip.count(), state.has_unsaved_work) == (5, True)
    assert_the_command_makes_the_face(window, project.parent, monkeypatch)
    save(user)
    assert (names_in(project), state.has_unsaved_work) == ("01234", False)
    window.menus.undo.trigger()
    user.wait()
    assert window.filmstrip.count() == 4


def assert_the_command_makes_the_face(window, folder, monkeypatch):
    window.exports.copy_command()
    monkeypatch.chdir(folder)
    assert cli.main(shlex.split(QApplication.clipboard().text())[1:]) == 0
    with PIL.Image.open("face.png") as face:
        assert np.array_equal(face, window.state.model.face(window.state.probe.point).image)


def test_the_copied_command_does_not_crop_a_saved_crop_again(
    user, window, state, project, monkeypatch
):
    state.set_edits("Crop", crop=Box(0.1, 0.1, 0.9, 0.8))
    save(user)
    assert_the_command_makes_the_face(window, project.parent, monkeypatch)
    state.undo.undo()
    window.exports.copy_command()
    assert "Save the project first" in window.banner.text.text()


def test_photos_opened_after_a_cropped_project_are_still_steadied(user, state, project, photos):
    state.set_edits("Crop", crop=Box(0.1, 0.1, 0.9, 0.8))
    save(user)
    user.open(project)
    assert not state.choices.parameters.align
    user.open(photos)
    assert state.choices.parameters.align


def test_no_export_replaces_a_projects_source(user, window, project, photos):
    user.destination = photos / "0.png"
    window.exports.face()
    user.wait()
    assert "overwrite an input" in window.banner.text.text()


@pytest.mark.parametrize(("answer", "method"), [(Button.Discard, "motion"), (Button.Save, "fade")])
def test_other_photos_take_a_saved_method_but_not_a_discarded_one(
    answer, method, user, window, state, photos, tmp_path
):
    state.set_parameters("Change Method", method="fade")
    user.wait()
    user.answer, user.destination = answer, tmp_path / "work.facesynth"
    user.open(photos / "1.png", photos / "2.png")
    assert state.model.state.parameters.method == window.method.currentData() == method


def test_another_person_keeps_the_series_if_they_have_it(newcomer, database):
    for path in list(database.glob("*/*.jpg")):
        path.with_name(f"{path.name[:8]}2{path.name[9:]}").write_bytes(path.read_bytes())
    (database / "Person03").mkdir()
    for path in database.glob("Person01/person011*"):
        (database / "Person03" / f"person03{path.name[8:]}").write_bytes(path.read_bytes())
    newcomer.open(database, series=2)
    for expected in "person022", "person031":
        newcomer.press(newcomer.window.source.person, Qt.Key.Key_Down)
        newcomer.wait()
        assert newcomer.window.state.model.views.photos.names[0].startswith(expected)
        assert newcomer.window.source.series.currentText() == f"Series {expected[-1]}"
