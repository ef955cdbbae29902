"""The map, the face and the turn."""

from importlib import resources
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PyQt6.QtCore import QPoint, Qt

from facesynth.core.transformations.nod import Nod
from facesynth.core.transformations.turn import Turn
from facesynth.inspection.style import LAYERS, PHOTOS, REMOVED
from facesynth.learning.model import FAR, MIRRORED
from facesynth_gui.map_source import MapSource
from facesynth_gui.views.map.canvas import Tool
from facesynth_gui.views.map.view import MapView
from facesynth_gui.views.pose_bar import STEPS
from tests.engine.heads import GRID, view


def scales(canvas):
    """Pixels per unit, across and up."""
    step = canvas.pixel_of(np.ones(2)) - canvas.pixel_of(np.zeros(2))
    return step.x(), -step.y()


def share_of_view(window):
    """What the samples span, across and up."""
    canvas, places = window.map.canvas, window.state.snapshot.embedding
    return np.ptp(places, axis=0) * scales(canvas) / (canvas.width(), canvas.height())


def test_a_face_and_its_ingredients_show_without_a_click(window):
    face = window.face.view.face
    assert face.image.std() > 10
    assert window.face.ingredients.count() == len(face.ingredients) == 2


@pytest.mark.parametrize("method", ["motion", "paper"])
def test_a_click_gives_the_face_at_that_point(user, window, state, method):
    state.set_parameters("Change Method", method=method)
    user.wait()
    target = state.model.point_at(0.7)
    user.click_map(target)
    assert (user.pixel(state.probe.point) - user.pixel(target)).manhattanLength() <= 1
    assert np.array_equal(window.face.view.face.image, state.model.face(state.probe.point).image)
    assert window.pose_bar.slider.value() == pytest.approx(0.7 * STEPS, abs=3)


def test_dragging_moves_the_probe_and_far_away_it_says_so(user, window, state):
    for _ in range(6):
        window.map.zooms[0].trigger()
    user.drag(window.map.canvas.viewport(), [user.pixel(state.model.path[1]), QPoint(5, 5)])
    assert FAR in window.face.view.face.notes
    assert FAR in window.face.view.accessibleDescription()


def test_hovering_shows_a_recipe_and_a_hidden_layer_is_not_hit(user, window, state, qtbot):
    canvas, samples = window.map.canvas, state.snapshot.samples
    turn = next(i for i, recipe in enumerate(samples.recipes) if recipe.turn == 0.5)
    for style, entry in window.map.legend.entries.items():
        if style is not Turn.style and entry.isChecked():
            user.click(entry)
    qtbot.mouseMove(canvas.viewport(), user.pixel(state.snapshot.embedding[turn]))
    assert state.probe.hovered == turn
    assert "Turned 50% of the way to" in canvas.card.text
    assert not window.grab().isNull()
    user.click(window.map.legend.entries[Turn.style])
    assert canvas.sample_at(canvas.pixel_of(state.snapshot.embedding[turn])) is None


def test_the_legend_counts_every_sample_once(window, state):
    counts = {
        style: int(entry.text().split()[-1]) if entry.isVisible() else 0
        for style, entry in window.map.legend.entries.items()
    }
    assert counts[PHOTOS] == 5
    assert counts[REMOVED] == (~state.snapshot.kept).sum()
    assert sum(counts.values()) == len(state.snapshot.kept)
    assert counts == {style: len(i.data) for style, i in window.map.canvas.layers.items.items()}


def test_the_map_starts_with_what_makes_faces_and_keeps_the_users_choice(user, window, state):
    def drawn():
        return {style for style, item in window.map.canvas.layers.items.items() if item.isVisible()}

    assert drawn() == {PHOTOS, Turn.style, Nod.style}
    user.click(window.map.legend.entries[REMOVED])
    state.leave_out("4.png")
    user.wait()
    assert drawn() == {PHOTOS, Turn.style, Nod.style, REMOVED}
    state.set_parameters("Change Method", method="paper")
    user.wait()
    assert drawn() == set(LAYERS)


def test_pan_and_zoom_leave_the_probe_and_fit_undoes_them(user, window, state):
    def pixel():
        at = window.map.canvas.pixel_of(state.model.path[0])
        return np.array([at.x(), at.y()])

    point, before = state.probe.point, pixel()
    window.map.tools[Tool.PAN].trigger()
    user.drag(window.map.canvas.viewport(), [QPoint(100, 100), QPoint(140, 130)])
    assert pixel() - before == pytest.approx([40, 30], abs=0.1)
    window.map.zooms[1].trigger()
    window.map.zooms[2].trigger()
    assert pixel() == pytest.approx(before, abs=0.1)
    assert state.probe.point is point


def test_thumbnails_never_overlap_and_lead_to_their_photo(user, window, state):
    canvas = window.map.canvas
    window.grab()
    photo, box = next(iter(canvas.thumbnails.boxes.items()))
    user.click(canvas.viewport(), box.center().toPoint())
    assert np.allclose(state.probe.point, state.snapshot.embedding[photo])
    canvas.zoom(0.12, state.probe.point)
    window.grab()
    boxes = canvas.thumbnails.boxes.values()
    assert 0 < len(boxes) < 5
    assert not any(a.intersects(b) for a, b in combinations(boxes, 2))


def test_the_keyboard_moves_the_probe_and_plays(user, window, state, qtbot):
    start = state.probe.position
    user.press(window.map.canvas, Qt.Key.Key_Right)
    assert state.probe.position > start
    user.press(window.pose_bar.slider, Qt.Key.Key_End)
    assert np.allclose(state.probe.point, state.model.path[-1])
    user.press(window.map.canvas, Qt.Key.Key_Space)
    qtbot.waitUntil(lambda: 3 < state.probe.position < 3.95)
    user.click_map(state.model.path[0])
    assert not state.probe.is_playing


def test_a_ring_keeps_its_shape_and_playback_loops(newcomer, photos, monkeypatch, qtbot):
    newcomer.open(photos)
    assert newcomer.window.status.text.text().startswith("5 photos in a line.")
    menu = newcomer.window.menus.layouts
    menu.popup(newcomer.window.pos())
    newcomer.press(menu, Qt.Key.Key_R)
    newcomer.wait()
    probe = newcomer.window.state.probe
    across, up = scales(newcomer.window.map.canvas)
    assert across == pytest.approx(up, rel=0.01)
    probe.go_to_position(4.95)
    probe.play(True)
    qtbot.waitUntil(lambda: probe.position < 4.95)
    assert probe.position < 2


def test_a_line_fills_the_view(window):
    width, height = share_of_view(window)
    assert 0.8 < width < 1
    assert 0.6 < height < 1


def test_the_motion_overlay_is_drawn_on_request(window):
    plain = window.face.view.grab().toImage()
    window.face.motion.trigger()
    assert window.face.view.grab().toImage() != plain


def test_an_unreliable_gap_is_marked(user, window, state):
    assert not window.map.unreliable.isVisible()
    turns = [recipe for recipe in state.snapshot.samples.recipes if recipe.kind == Turn.kind]
    state.set_edits("Force Out", forced_out=frozenset(turns[:5]))
    user.wait()
    assert window.map.unreliable.isVisible()


def test_mirrored_poses_are_marked(newcomer):
    sample = sorted(Path(str(resources.files("facesynth_resources") / "sample")).iterdir())
    newcomer.open(*sample[6:10])
    window = newcomer.window
    window.parameters.show()
    newcomer.press(window.parameters.fields["mirror"].control, Qt.Key.Key_Space)
    newcomer.wait()
    newcomer.click_photo(0)
    assert "mirror image" in window.filmstrip.item(0).text()
    assert MIRRORED in window.face.view.face.notes


def test_a_map_is_drawn_from_a_snapshot_alone(state, qtbot):
    source = MapSource()
    qtbot.addWidget(view := MapView(source))
    view.show()
    source.thumbnails = state.thumbnails
    source.show(state.snapshot)
    view.grab()
    assert view.thumbnails.boxes
    assert all(view.rect().contains(view.pixel_of(p).toPoint()) for p in state.snapshot.embedding)


def test_thumbnails_beside_a_curve_cover_no_sample(user, window, state):
    state.set_parameters("Change Method", method="paper")
    user.wait()
    canvas = window.map.canvas
    window.grab()
    boxes = canvas.thumbnails.boxes.values()
    assert len(boxes) > 2
    places = [canvas.pixel_of(point) for point in state.snapshot.embedding]
    assert not any(box.contains(place) for box in boxes for place in places)


def test_a_path_is_drawn_from_the_keyboard_wherever_the_focus_was(user, window, state):
    start = state.probe.point
    window.method.setFocus()
    user.press(window.method, Qt.Key.Key_3, Qt.KeyboardModifier.ControlModifier)
    for key in Qt.Key.Key_Right, Qt.Key.Key_Up:
        user.press(window.focusWidget(), key)
    assert len(state.probe.trail) == 3
    assert np.allclose(state.probe.trail[0], start)


def test_a_sheet_has_a_slider_for_pan_and_one_for_tilt(newcomer, tmp_path):
    for number, pose in enumerate(GRID):
        Image.fromarray(view(pose)).save(tmp_path / f"{number}.png")
    newcomer.open(tmp_path)
    window = newcomer.window
    bar, probe, path = window.pose_bar, window.state.probe, window.state.model.path
    assert not bar.slider.isVisible()
    newcomer.press(bar.pan, Qt.Key.Key_End)
    newcomer.press(bar.tilt, Qt.Key.Key_Home)
    np.testing.assert_allclose(probe.point, (path[:, 0].max(), path[:, 1].min()))

    window.filmstrip.own_order.trigger()
    newcomer.wait()
    assert window.filmstrip.captions == [str(number) for number in range(len(GRID))]
    assert bar.slider.isVisible()
    assert not bar.pan.isVisible()
    window.state.undo.undo()
    newcomer.wait()
    assert " in a sheet." in window.status.text.text()
    assert window.menus.layouts.entries[None].isChecked()
    assert share_of_view(window)[0] > 0.8
