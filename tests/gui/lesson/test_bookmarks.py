"""Bookmarks of view, parameters and probe."""

import numpy as np
from PyQt6.QtCore import Qt

from facesynth.project import read_project


def add(user, teach, monkeypatch, name):
    user.next_dialog(monkeypatch, lambda dialog: dialog.setTextValue(name))
    teach.bookmarks.add.trigger()


def listed(teach):
    return [entry.text() for entry in teach.bookmarks.removals.actions()]


def test_a_saved_bookmark_brings_back_its_parameters_probe_and_view(
    user, window, state, teach, monkeypatch, tmp_path
):
    canvas = window.map.canvas
    state.set_parameters("Change", method="paper")
    user.wait()
    user.click_map(state.model.point_at(1.3))
    canvas.zoom(3, state.probe.point)
    point, view, face = state.probe.point, canvas.box.viewRange(), state.probe.face.image
    add(user, teach, monkeypatch, "Ghosts & gaps")
    state.set_parameters("Change", method="fade")
    user.wait()
    user.destination = tmp_path / "demo.facesynth"
    window.menus.save.trigger()
    user.wait()
    assert [mark.name for mark in read_project(user.destination).bookmarks] == ["Ghosts & gaps"]

    user.open(user.destination)
    assert listed(teach) == ["Ghosts && gaps"]
    window.activateWindow()
    user.qtbot.waitUntil(window.isActiveWindow)
    keys = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
    user.press(canvas, Qt.Key.Key_1, keys)
    user.wait()
    assert state.snapshot.parameters.method == "paper"
    assert np.allclose(state.probe.point, point)
    assert np.allclose(canvas.box.viewRange(), view)
    assert np.array_equal(state.probe.face.image, face)


def test_bookmarks_are_unsaved_work_that_can_be_replaced_removed_and_undone(
    user, state, teach, monkeypatch
):
    for name in ("One", "Two", "  "):
        add(user, teach, monkeypatch, name)
    assert state.has_unsaved_work
    user.click_map(state.model.point_at(0.5))
    add(user, teach, monkeypatch, "One")
    assert listed(teach) == ["One", "Two"]
    assert np.allclose(teach.bookmarks.marks[0].probe, state.probe.point)
    teach.bookmarks.removals.actions()[0].trigger()
    assert listed(teach) == ["Two"]
    state.undo.undo()
    assert listed(teach) == ["One", "Two"]


def test_other_photos_start_without_bookmarks(user, teach, photos, monkeypatch):
    add(user, teach, monkeypatch, "One")
    user.open(photos)
    assert "Save your changes" in user.questions[0]
    assert listed(teach) == []
