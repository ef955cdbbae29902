"""Trimming a clip and picking its key frames, on the timeline."""

import shlex
import zipfile
from functools import cache

import numpy as np
import PIL.Image
import pytest
from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtWidgets import QApplication, QFileDialog

from facesynth import cli
from facesynth.base.photos import Box
from facesynth.bust import render
from facesynth_gui.dialogs import Button
from facesynth_gui.recovery.keeper import Keeper
from tests.engine.inputs.pictures import save_video
from tests.gui.test_recovery import as_after_a_crash, settle


@cache
def turn():
    return [render(pan, height=100) for pan in range(-40, 40, 4)]


@pytest.fixture
def path(tmp_path):
    """Two seconds at ten frames a second."""
    (tmp_path / "private").mkdir()
    return save_video(tmp_path / "private" / "turn.mp4", turn())


@pytest.fixture
def user(newcomer, path):
    newcomer.open(path, frame_times=(0, 0.6, 1.2, 1.9))
    return newcomer


@pytest.fixture
def edit(user, monkeypatch, qtbot):
    """Open the dialog by its button, work it and press OK."""

    def run(work):
        def fill_in(dialog):
            shown.append(dialog)
            work(dialog)
            qtbot.waitUntil(lambda: not dialog.is_busy, timeout=60_000)

        shown = []
        user.next_dialog(monkeypatch, fill_in)
        user.click(user.window.clips.button)
        user.wait()
        return shown[0]

    return run


def times(state):
    return [round(photo.time, 2) for photo in state.result.job.loaded.photos]


def on_strip(line, time):
    return QPoint(line.mark_at(time).toPoint().x(), line.handle_at(0).toPoint().y())


def save(user, path):
    user.destination = path
    user.window.menus.save.trigger()
    user.wait()
    return path


def test_a_dragged_handle_trims_and_undo_takes_it_back(user, state, edit):
    def trim(dialog):
        user.click(dialog.automatic, QPoint(8, dialog.automatic.height() // 2))
        line = dialog.timeline
        user.drag(line, [line.handle_at(0).toPoint(), on_strip(line, 0.5), on_strip(line, 1.35)])

    dialog = edit(trim)
    assert times(state) == [1.4, 1.5, 1.6, 1.7, 1.8, 1.9] == pytest.approx(dialog.timeline.marks)
    assert dialog.ends[0].value() == pytest.approx(1.35, abs=0.03)
    assert state.has_unsaved_work
    state.undo.undo()
    user.wait()
    assert times(state) == [0, 0.6, 1.2, 1.9]
    assert not state.has_unsaved_work


def test_key_frames_are_swapped_added_and_removed(user, state, edit):
    def pick(dialog):
        line = dialog.timeline
        user.drag(line, [line.mark_at(time).toPoint() for time in (0.6, 0.5, 0.38)])
        user.click(line, on_strip(line, 0.78))
        user.click(dialog.toggle)
        user.press(line, Qt.Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
        assert dialog.toggle.text() == "Remove Key Frame"
        user.click(dialog.toggle)

    edit(pick)
    assert times(state) == [0, 0.4, 0.8, 1.9]
    assert user.window.filmstrip.count() == 4


def test_a_typed_number_keeps_the_crop_and_edits_of_frames_that_stay(user, state, edit, qtbot):
    def ask_for_more(dialog):
        dialog.count.selectAll()
        qtbot.keyClicks(dialog.count, "20\t")

    crop, left_out = Box(0.1, 0.1, 0.9, 0.8), frozenset({"turn.mp4 at 0.600 s"})
    state.set_edits("Edit", crop=crop, left_out=left_out)
    user.wait()
    edit(ask_for_more)
    assert len(times(state)) == 20
    assert (state.choices.edits.crop, state.choices.edits.left_out) == (crop, left_out)
    assert not user.questions


def test_the_copied_command_cuts_the_clip_the_same_way(user, state, edit, tmp_path, monkeypatch):
    edit(lambda dialog: dialog.ends[0].setValue(0.5))
    user.window.exports.copy_command()
    monkeypatch.chdir(tmp_path)
    cli.main(shlex.split(QApplication.clipboard().text())[1:])
    with PIL.Image.open(tmp_path / "face.png") as face:
        assert np.array_equal(face, user.window.face.view.face.image)


def test_the_copied_command_keeps_a_recovered_trim(user, state, edit, tmp_path, photos):
    keeper = Keeper(state, tmp_path / "recovery")
    edit(lambda dialog: dialog.ends[0].setValue(0.5))
    as_after_a_crash(user, tmp_path / "recovery", photos)
    user.answer = Button.Open
    keeper.offer(user.window)
    settle(user)
    user.window.exports.copy_command()
    assert "--trim 0.5" in QApplication.clipboard().text()


def test_no_command_names_a_project_that_now_holds_other_frames(user, state, edit, path):
    project = save(user, path.with_suffix(".facesynth"))
    user.open(project)
    edit(lambda dialog: dialog.count.setValue(5))
    save(user, project)
    state.undo.undo()
    user.wait()
    user.window.exports.copy_command()
    assert "Save the project first" in user.window.banner.text.text()


def test_the_timeline_zooms_about_the_playhead(user, edit):
    def zoom(dialog):
        line = dialog.timeline
        playhead, gap = line.mark_at(line.time), line.mark_at(1.2) - line.mark_at(0.6)
        user.press(line, Qt.Key.Key_Plus)
        assert line.mark_at(line.time).x() == pytest.approx(playhead.x())
        assert (line.mark_at(1.2) - line.mark_at(0.6)).x() == pytest.approx(1.5 * gap.x())
        user.click(line, on_strip(line, 0.9))
        assert line.time == pytest.approx(0.9, abs=0.01)

    edit(zoom)


def test_looking_changes_nothing(user, state, edit):
    def look(dialog):
        user.click(dialog.timeline, dialog.timeline.mark_at(0.6).toPoint())
        user.click(dialog.timeline, on_strip(dialog.timeline, 1.47))

    dialog = edit(look)
    assert dialog.preview.caption == "1.50 s"
    assert len(dialog.timeline.thumbnails) == 20
    assert state.undo.count() == 0


def test_a_project_keeps_the_trim_but_no_path_and_opens_without_its_clip(
    user, state, edit, path, tmp_path, monkeypatch
):
    edit(lambda dialog: dialog.ends[1].setValue(1.5))
    project = save(user, tmp_path / "a.facesynth")
    with zipfile.ZipFile(project) as archive:
        assert b"private" not in archive.read("project.json")
    moved = path.rename(path.with_name("renamed.mp4"))
    user.open(project)
    assert (times(state), state.notices) == ([0, 0.6, 1.2], ())

    def find(dialog):
        assert dialog.timeline.trim == (0, 1.5)
        assert dialog.timeline.marks == pytest.approx([0, 0.6, 1.2])
        for file in save_video(tmp_path / "other.mp4", turn()[::-1]), moved:
            assert not dialog.count.isEnabled()
            monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_, f=file: (str(f), ""))
            user.click(dialog.search)
            user.qtbot.waitUntil(lambda: not dialog.is_busy, timeout=60_000)
        user.click(dialog.timeline, on_strip(dialog.timeline, 0.88))
        user.click(dialog.toggle)

    edit(find)
    assert times(state) == [0, 0.6, 0.9, 1.2]
    user.window.exports.copy_command()
    assert "Save the project first" in user.window.banner.text.text()


def test_a_saved_crop_carries_over_to_new_frames_of_a_clip_beside_the_project(
    user, state, edit, path
):
    state.set_edits("Crop", crop=Box(0.1, 0.1, 0.9, 0.8))
    user.wait()
    shape = state.result.views.photos.shape
    user.open(save(user, path.with_suffix(".facesynth")))
    edit(lambda dialog: dialog.count.setValue(5))
    assert len(times(state)) == 5
    assert state.result.views.photos.shape == pytest.approx(shape, abs=3)


def test_a_clip_that_has_been_spoiled_loses_no_work(user, state, edit, path):
    path.write_bytes(b"no video")
    edit(lambda dialog: dialog.count.setValue(5))
    assert [notice.text for notice in state.notices if notice.is_error] == [
        "Cannot read turn.mp4: it is damaged or incomplete."
    ]
    assert times(state) == [0, 0.6, 1.2, 1.9]


def test_frames_show_while_a_clip_is_read(newcomer, path):
    window, seen = newcomer.window, []
    window.state.frame_read.connect(
        lambda _: seen.append(window.reading.isVisible() and not window.state.result)
    )
    newcomer.open(path, key_frames=3)
    assert seen[0]
    assert not window.reading.isVisible()
