"""Opening, saving and exporting."""

import re
import shlex
import shutil
import tarfile
from dataclasses import replace
from pathlib import Path

import av
import numpy as np
import PIL.Image
import pytest
from PyQt6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PyQt6.QtGui import QDropEvent, QTextDocumentFragment
from PyQt6.QtWidgets import QApplication, QFileDialog, QLineEdit

from facesynth import cli
from facesynth.base.imaging import resized
from facesynth.inputs import download
from facesynth.project import open_project, save_project
from facesynth_gui import dialogs
from facesynth_gui.views.animation import AnimationDialog
from facesynth_gui.views.map.canvas import Tool


def test_dropped_photos_open_and_become_recent(user, window, state, photos, qtbot):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(photos / f"{i}.png")) for i in (1, 2)])
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    with qtbot.waitSignal(state.opened, timeout=60_000):
        window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *keys))
    user.wait()
    assert window.filmstrip.count() == 2
    window.menus.recent.aboutToShow.emit()
    newest, older = window.menus.recent.actions()[:2]
    assert newest.text() == "1.png and 1 more"
    older.trigger()
    user.wait()
    assert window.filmstrip.count() == 5


def test_a_refused_input_is_named_and_the_work_stays(user, window, state, tmp_path):
    model = state.model
    (tmp_path / "empty").mkdir()
    user.open(tmp_path / "empty")
    assert "no photos" in window.banner.text.text()
    assert state.model is model


def test_file_names_stay_text(newcomer, photos, tmp_path):
    name = "<img src=x><b>&amp;.png"
    folder = shutil.copytree(photos, tmp_path / "<i>a&b[*]")
    (folder / "0.png").rename(folder / name)
    (folder / "<h1>broken.png").write_text("no picture")
    newcomer.open(folder)
    window = newcomer.window
    assert "<h1>broken.png" in window.banner.text.text()
    assert window.banner.text.textFormat() is Qt.TextFormat.PlainText
    assert name in QTextDocumentFragment.fromHtml(window.filmstrip.item(0).toolTip()).toPlainText()
    assert window.windowHandle().title().startswith(folder.name)
    window.menus.recent.aboutToShow.emit()
    assert window.menus.recent.actions()[0].text() == "<i>a&&b[*]"


@pytest.mark.parametrize("name", ["turn.gif", "turn.webp", "turn.png"])
def test_only_a_clip_offers_to_be_trimmed(newcomer, photos, tmp_path, name):
    frames = [PIL.Image.fromarray(np.asarray(PIL.Image.open(p))) for p in sorted(photos.iterdir())]
    frames[0].save(tmp_path / name, save_all=True, append_images=frames[1:])
    newcomer.open(tmp_path / name, key_frames=4)
    window = newcomer.window
    assert window.clips.button.isVisible()
    assert window.filmstrip.count() == 4
    newcomer.open(shutil.copytree(photos, tmp_path, dirs_exist_ok=True))
    assert f"Skipped {name}" in window.banner.text.text()
    assert not window.clips.button.isVisible()


def test_inputs_stay_protected_when_one_of_them_is_gone(newcomer, photos, tmp_path):
    files = sorted(shutil.copytree(photos, tmp_path / "copy").iterdir())
    newcomer.open(*files)
    files[-1].unlink()
    newcomer.destination, before = files[0], files[0].read_bytes()
    newcomer.window.exports.face()
    newcomer.wait()
    assert files[0].read_bytes() == before


def test_an_unfinished_project_is_finished(user, state, tmp_path):
    whole = state.result
    cut_short = replace(whole, history=(*whole.history, whole.history[1]))
    save_project(cut_short, tmp_path / "work.facesynth")
    user.open(tmp_path / "work.facesynth")
    assert state.is_final
    assert state.result.history[-1] is state.snapshot


def test_the_data_set_offers_its_people(newcomer, database):
    newcomer.open(database)
    window = newcomer.window
    assert window.filmstrip.count() == 3
    assert window.source.tilt.currentText() == "Level"
    assert set(window.filmstrip.captions) == {"+0+0", "+0+15", "+0+30"}
    newcomer.press(window.source.person, Qt.Key.Key_Down)
    newcomer.wait()
    assert window.filmstrip.count() == 4


def test_the_data_set_is_fetched_only_on_consent(newcomer, database, monkeypatch):
    monkeypatch.setattr(download, "fetch_pointing04", lambda report: database)
    window = newcomer.window
    newcomer.answer = dialogs.Button.Cancel
    window.menus.download.trigger()
    assert download.CITATION in newcomer.questions[0]
    assert not window.state.task_queue.busy
    newcomer.answer = dialogs.Button.Yes
    window.menus.download.trigger()
    newcomer.wait()
    assert window.source.person.count() == 2


def test_an_archive_of_the_data_set_opens(newcomer, database, tmp_path, monkeypatch):
    monkeypatch.setattr("pooch.os_cache", lambda name: tmp_path / "cache")
    with tarfile.open(tmp_path / "heads.tar.gz", "w:gz") as archive:
        archive.add(database, "heads")
    newcomer.open(tmp_path / "heads.tar.gz")
    assert newcomer.window.source.person.count() == 2


def test_closing_asks_and_a_project_reopens_to_the_same_face(user, window, state, tmp_path):
    state.leave_out("4.png")
    user.wait()
    user.answer = dialogs.Button.Cancel
    assert not window.close()
    assert window.isWindowModified()

    point = state.model.point_at(1.3)
    face = state.model.face(point).image
    user.destination = tmp_path / "work.facesynth"
    window.menus.save.trigger()
    user.wait()
    assert not window.isWindowModified()
    user.open(user.destination)
    assert len(user.questions) == 1
    assert "4.png" not in state.thumbnails
    assert np.array_equal(state.model.face(point).image, face)


def test_saving_on_close_keeps_a_change_that_was_still_being_learned(user, window, state, tmp_path):
    user.answer, user.destination = dialogs.Button.Save, tmp_path / "work.facesynth"
    state.set_parameters("Change Neighbours", neighbours=9)
    window.close()
    user.wait()
    assert not window.isVisible()
    assert open_project(user.destination).model.state.parameters.neighbours == 9


def test_a_change_made_during_a_save_is_asked_about(user, window, state, tmp_path):
    user.answer, user.destination = dialogs.Button.Save, tmp_path / "work.facesynth"
    state.leave_out("4.png")
    window.close()
    state.leave_out("0.png")
    user.wait()
    assert len(user.questions) == 2
    assert open_project(user.destination).views.photos.names == ["1.png", "2.png", "3.png"]


def test_a_change_undone_during_a_save_is_unsaved(user, window, state, tmp_path):
    user.destination = tmp_path / "work.facesynth"
    state.leave_out("4.png")
    window.menus.save.trigger()
    state.undo.undo()
    user.wait()
    assert state.has_unsaved_work


@pytest.mark.parametrize("name", ["", "missing"])
def test_a_change_made_during_an_open_is_kept_and_learned(user, window, state, photos, name):
    window.documents.open_paths([photos / name])
    state.leave_out("4.png")
    user.wait()
    assert "4.png" not in state.model.views.index
    assert "Stopped opening" in window.banner.text.text()


def test_saving_choices_that_are_refused_says_so(user, window, state, tmp_path):
    state.set_edits("Leave Out", left_out=frozenset(state.model.views.index))
    user.destination = tmp_path / "work.facesynth"
    window.menus.save.trigger()
    user.wait()
    assert "Nothing was saved. At least two photos" in window.banner.text.text()


def test_a_failed_save_keeps_the_window_open(user, window, state, tmp_path):
    (tmp_path / "file").touch()
    user.answer, user.destination = dialogs.Button.Save, tmp_path / "file" / "work.facesynth"
    state.leave_out("4.png")
    window.close()
    user.wait()
    assert window.isVisible()
    assert "Cannot write" in window.banner.text.text()
    assert state.has_unsaved_work


@pytest.mark.parametrize(
    ("entry", "name", "start"),
    [
        ("Face", "face.jpg", b"\xff\xd8"),
        ("Web Page", "turn.html", b"<!doctype html>"),
        ("Contact Sheet", "sheet.png", b"\x89PNG"),
        ("Map Figure", "map.svg", b"<?xml"),
        ("Samples", "samples.npz", b"PK"),
    ],
)
def test_each_export_writes_its_file(user, window, tmp_path, entry, name, start):
    user.destination = tmp_path / name
    next(a for a in window.menus.exports.actions() if a.iconText().startswith(entry)).trigger()
    user.wait()
    assert user.destination.read_bytes().startswith(start)
    said = re.fullmatch(r"Exported (.+) \(([\d.]+) (kB|MB)\) to (.+)", window.status.text.text())
    assert (said[1], said[4]) == (name, str(tmp_path))
    unit = {"kB": 1e3, "MB": 1e6}[said[3]]
    assert float(said[2]) == pytest.approx(user.destination.stat().st_size / unit, abs=0.051)


def test_files_are_named_after_their_input(user, window, photos, database, monkeypatch):
    offered = []
    monkeypatch.setattr(dialogs, "ask_destination", lambda _, title, at, kinds: offered.append(at))
    window.exports.face()
    user.open(database, person=2)
    window.saving.save_as()
    assert offered == [photos.parent / f"{photos.name}-face", Path.home() / "Person02"]


def test_photos_stay_protected_if_others_open_behind_the_file_dialog(
    user, window, photos, database, monkeypatch
):
    def open_others(*_):
        user.open(database)
        return photos / "0.png"

    monkeypatch.setattr(dialogs, "ask_destination", open_others)
    window.exports.face()
    user.wait()
    assert "overwrite an input" in window.banner.text.text()


def test_a_gif_starts_smaller_and_slower_than_a_video(newcomer):
    newcomer.open()
    dialog = AnimationDialog(newcomer.window.state.model, (), newcomer.window)
    gif = dialog.settings
    dialog.format.setCurrentText("MP4 video")
    assert gif.height < dialog.settings.height
    assert gif.fps < dialog.settings.fps


def test_an_exported_mp4_opens_and_is_then_never_replaced(
    user, window, state, tmp_path, monkeypatch
):
    def choose_video(dialog):
        dialog.format.setCurrentText("MP4 video")
        dialog.seconds.setValue(2)
        dialog.fps.setValue(10)
        dialog.back.setChecked(False)

    user.next_dialog(monkeypatch, choose_video)
    user.destination = tmp_path / "turn.mp4"
    window.exports.animation()
    user.wait()
    with av.open(user.destination) as video:
        assert (video.streams.video[0].frames, video.streams.video[0].average_rate) == (20, 10)

    first, last = (state.model.views.photo(name).pixels for name in ("0.png", "4.png"))
    user.open(user.destination, key_frames=5)
    assert window.clips.button.isVisible()
    assert window.filmstrip.count() == 5
    assert all(re.fullmatch(r"\d\.\d+ s", caption) for caption in window.filmstrip.captions)
    opening = resized(state.result.job.loaded.photos[0].pixels, first.shape).astype(int)
    assert np.abs(opening - first).mean() < np.abs(opening - last).mean() / 2

    before = user.destination.read_bytes()
    window.exports.animation()
    user.wait()
    assert "overwrite an input" in window.banner.text.text()
    assert user.destination.read_bytes() == before


def test_a_drawn_path_is_exported_there_and_back(user, window, state, tmp_path, monkeypatch):
    window.map.tools[Tool.DRAW].trigger()
    user.drag(window.map.canvas.viewport(), [user.pixel(p) for p in state.model.path[[3, 2, 1]]])
    assert len(state.probe.trail) == 3

    def choose_frames(dialog):
        dialog.format.setCurrentIndex(2)
        dialog.seconds.setValue(1)
        dialog.fps.setValue(4)

    user.next_dialog(monkeypatch, choose_frames)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    (tmp_path / "frames-1").mkdir()
    window.exports.animation()
    user.wait()
    frames = sorted((tmp_path / "frames-2").iterdir())
    assert len(frames) == 6
    with PIL.Image.open(frames[0]) as first:
        assert np.array_equal(first, state.model.face(state.probe.trail[0]).image)


def test_the_copied_command_makes_the_face_on_screen(user, window, state, tmp_path, monkeypatch):
    user.click_map(state.model.point_at(1.4))
    window.exports.copy_command()
    monkeypatch.chdir(tmp_path)
    cli.main(shlex.split(QApplication.clipboard().text())[1:])
    with PIL.Image.open(tmp_path / "face.png") as face:
        assert np.array_equal(face, window.face.view.face.image)


def test_the_save_dialog_completes_a_bare_name(qtbot, tmp_path):
    def type_name():
        dialog = QApplication.activeModalWidget()
        dialog.findChild(QLineEdit).setText("mine")
        dialog.accept()

    QTimer.singleShot(0, type_name)
    chosen = dialogs.ask_destination(None, "Export", tmp_path / "face", {".png": "PNG"})
    assert chosen == tmp_path / "mine.png"
