"""Bookmarks of view, parameters and probe."""

import numpy as np
from PyQt6.QtCore import Qt

from facesynth.project import read_project


def add(user, window, monkeypatch, name):
    user.next_dialog(monkeypatch, lambda dialog: dialog.setTextValue(name))
    window.bookmarks.add.trigger()


def listed(window):
    return [entry.text() for entry in window.menus.removals.actions()]


def test_a_saved_bookmark_brings_back_its_parameters_probe_and_view(
    user, window, state, monkeypatch, tmp_path
):
    canvas = window.map.canvas
    state.set_parameters("Change", method="paper")
    user.wait()
    user.click_map(state.model.point_at(1.3))
    canvas.zoom(3, state.probe.point)
    point, view, face = state.probe.point, canvas.box.viewRange(), state.probe.face.image
    add(user, window, monkeypatch, "Ghosts & gaps")
    state.set_parameters("Change", method="fade")
    user.wait()
    user.destination = tmp_path / "demo.facesynth"
    window.menus.save.trigger()
    user.wait()
    assert [mark.name for mark in read_project(user.destination).bookmarks] == ["Ghosts & gaps"]

    user.open(user.destination)
    assert listed(window) == ["Ghosts && gaps"]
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
    user, window, state, monkeypatch
):
    for name in ("One", "Two", "  "):
        add(user, window, monkeypatch, name)
    assert state.has_unsaved_work
    user.click_map(state.model.point_at(0.5))
    add(user, window, monkeypatch, "One")
    assert listed(window) == ["One", "Two"]
    assert np.allclose(window.bookmarks.marks[0].probe, state.probe.point)
    window.menus.removals.actions()[0].trigger()
    assert listed(window) == ["Two"]
    state.undo.undo()
    assert listed(window) == ["One", "Two"]


def test_other_photos_start_without_bookmarks(user, window, photos, monkeypatch):
    add(user, window, monkeypatch, "One")
    user.open(photos)
    assert "Save your changes" in user.questions[0]
    assert listed(window) == []
