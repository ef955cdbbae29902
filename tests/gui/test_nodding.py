"""Dragging the face, looking around, the depth view and the map's degrees."""

import numpy as np
import pytest
from PIL import Image
from PyQt6.QtCore import QPoint, Qt

from facesynth.methods.motion.synthesis import EXTRAPOLATED


def drag_face(user, across, down):
    face = user.window.face.view
    start = face.rect().center()
    user.drag(face, [start, start + QPoint(across, down)])
    return user.window.state.probe.face


def test_dragging_the_face_turns_and_nods_it_and_the_probe_follows(user, window, state):
    state.probe.go_to_position(state.model.gaps / 2)
    user.wait()
    before, start = state.probe.face.pose, state.probe.point
    face = drag_face(user, 15, -10)
    assert (np.subtract(face.pose, before) > 2).all()
    assert (state.probe.point > start).all()
    assert EXTRAPOLATED in face.notes
    assert f"tilt +{face.pose[1]:.0f}°" in window.face.pose.text()


def test_the_arrow_keys_nod_the_face(user, window, state):
    user.press(window.face.view, Qt.Key.Key_Down)
    assert state.probe.face.pose[1] < -1


def test_without_nods_dragging_the_face_turns_it(user, window, state):
    state.set_parameters("Change Method", method="fade")
    user.wait()
    before = state.probe.position
    drag_face(user, -30, 30)
    assert state.probe.position < before
    assert not window.pose_bar.look_around.isEnabled()
    assert not window.face.depth_view.isEnabled()


def test_the_probe_stops_at_the_kept_nods(user, state):
    axes, photo = state.model.axes, state.model.views.layout.order[1]
    state.probe.move_to(axes.places[photo] + (0, 1000))
    assert state.probe.point[1] == pytest.approx(axes.reach[photo, 1] * axes.per_degree)


def test_looking_around_goes_up_and_down_until_the_face_is_taken(qtbot, user, window, state):
    window.pose_bar.look_around.trigger()
    for way in (1, -1):
        qtbot.waitUntil(lambda way=way: way * state.probe.face.pose[1] > 3, timeout=60_000)
    drag_face(user, 5, 0)
    assert not state.probe.is_playing
    assert not window.pose_bar.look_around.isChecked()


def test_looking_around_is_exported_as_a_loop(user, window, monkeypatch, tmp_path):
    def fill_in(dialog):
        dialog.path.setCurrentText("Look around")
        dialog.seconds.setValue(2)
        dialog.fps.setValue(4)

    user.destination = tmp_path / "look.gif"
    user.next_dialog(monkeypatch, fill_in)
    window.exports.animation()
    user.wait()
    with Image.open(user.destination) as animation:
        assert animation.n_frames == 8


def test_the_depth_view_is_bright_on_the_face_and_dark_on_the_wall(window):
    window.face.depth_view.trigger()
    box, picture = window.face.view.picture_box.toRect(), window.face.view.grab().toImage()
    wall, nose = box.topLeft() + QPoint(12, 12), box.center()
    assert picture.pixelColor(wall).value() < 70 < 150 < picture.pixelColor(nose).value()


def test_the_axes_give_the_degrees_of_the_face_there(user, window, state):
    canvas = window.map.canvas
    canvas.grab()
    pans, tilts = canvas.axes.ticks
    tilt = min(angle for angle in tilts if angle > 0)
    user.click(canvas.viewport(), QPoint(round(pans[0]), round(tilts[tilt])))
    assert state.probe.face.pose == pytest.approx((0, tilt), abs=1)
