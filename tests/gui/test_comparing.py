"""The Compare workspace."""

import csv
import json
import threading

import joblib
import numpy as np
import pytest
from PIL import Image
from PyQt6.QtCore import QPoint, QRect, Qt

from facesynth.evaluation.hiding import hide, learn_places
from facesynth.evaluation.models import Learner
from facesynth.evaluation.protocol import Protocol
from facesynth_gui.workspaces import Workspace
from tests.engine.heads import GRID, view

METHODS = "motion", "fade"


@pytest.fixture
def space(user, window, monkeypatch, qtbot):
    """With two methods, and evaluations kept in this process."""
    monkeypatch.setattr(joblib, "cpu_count", lambda **_: 1)
    space = window.workspaces.compare
    for name, switch in space.methods.switches.items():
        if name not in METHODS:
            switch.trigger()
    yield space
    space.evaluation.worker.close()


def visit(user, page):
    user.window.workspaces.compare.go_to(page)
    user.window.workspaces.go_to(Workspace.COMPARE)
    user.wait()
    return page


def test_a_tilted_photo_is_guessed_from_the_level_turn(user, space, tmp_path):
    for number, pose in enumerate(GRID[1:4] + GRID[6:9] + GRID[11:14]):
        Image.fromarray(view(pose)).save(tmp_path / f"{number}.png")
    user.open(tmp_path)
    space.go_to(page := space.hiding)
    user.window.workspaces.go_to(Workspace.COMPARE)
    user.click(page.from_level, QPoint(8, page.from_level.height() // 2))
    user.wait()
    assert page.photo.count() == 6
    assert [panel.title for panel in page.panels.panels][2] == "Motion, lowest error"


def test_the_faces_follow_the_slider(user, space, state):
    page = visit(user, space.faces)
    page.pose_bar.slider.setValue(125)
    user.qtbot.waitUntil(lambda: page.panels.panels[0].title == "Photo 2")
    user.wait()
    before, motion, fade, after = (panel.images[0] for panel in page.panels.panels)
    assert np.array_equal(motion, state.model.face(state.model.point_at(1.25)).image)
    assert np.abs(0.75 * before + 0.25 * after - fade).max() <= 1.5


def test_one_magnifier_serves_all_faces_and_the_figure(user, space, tmp_path):
    page = visit(user, space.faces)
    page.grab()
    box = page.panels.boxes[2]
    at = box.topLeft().toPoint() + QPoint(round(0.3 * box.width()), round(0.7 * box.height()))
    user.click(page.panels, at)
    left, top, right, bottom = page.panels.detail
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((0.3, 0.7), abs=0.01)
    user.press(page.panels, Qt.Key.Key_Plus)
    assert page.panels.detail.left > left
    user.destination = tmp_path / "figure.svg"
    page.export.trigger()
    user.wait()
    assert user.destination.read_text().count("<image") == 8


def test_a_change_drops_the_old_work_and_cancel_stops_the_new(user, space, state):
    page = visit(user, space.faces)
    state.leave_out("4.png")
    assert not page.panels.panels
    user.wait()
    assert page.panels.panels
    space.methods.switches["flow"].trigger()
    user.press(page.panels, Qt.Key.Key_Escape)
    user.wait()
    assert (page.text.text(), page.panels.panels) == ("Stopped", ())
    user.click(page.job.resume)
    user.wait()
    assert len(page.panels.panels) == 5


def test_a_face_shows_before_the_other_methods_are_learned(user, space, monkeypatch):
    learned, seen = Learner.learned, threading.Event()

    def slowly(learner, method, report):
        assert method == "motion" or seen.wait(60)
        return learned(learner, method, report)

    monkeypatch.setattr(Learner, "learned", slowly)
    user.window.workspaces.go_to(Workspace.COMPARE)
    user.qtbot.waitUntil(lambda: len(space.faces.panels.panels) == 3, timeout=60_000)
    assert not space.faces.export.isEnabled()
    seen.set()
    user.wait()
    assert len(space.faces.panels.panels) == 4
    assert space.faces.export.isEnabled()


def test_the_filmstrip_hides_a_photo(user, window, space, state):
    user.click_photo(1)
    window.filmstrip.hide_photo.trigger()
    user.wait()
    page = space.hiding
    assert page.isVisible()
    trials = hide(learn_places(state.result.job, METHODS), "1.png")
    for place, protocol in enumerate(Protocol):
        page.protocol.setCurrentIndex(place)
        _, truth, *guesses = page.panels.panels
        assert truth.remark == "1"
        for panel, guess in zip(guesses, trials[protocol].guesses.values(), strict=True):
            assert panel.remark.startswith(f"MSE {guess.mse:.1f} ")
    user.press(page.photo, Qt.Key.Key_Down)
    user.wait()
    assert page.panels.panels[1].remark == "2"
    window.workspaces.hide_photo("0.png")
    assert page.panels.message.startswith("0.png does not lie between")


def test_an_evaluation_is_shown_exported_and_marked_when_stale(user, space, state, tmp_path):
    page = visit(user, space.evaluation)
    user.click(page.go)
    assert page.job.bar.isVisible()
    user.wait()
    assert page.table.rowCount() == 4
    assert [len(own) for own in page.plots[Protocol.BLIND].errors.values()] == [3, 3]
    for name, command in (
        ("a.csv", page.export_scores),
        ("a.json", page.export_scores),
        ("a.pdf", page.export_plot),
    ):
        user.destination = tmp_path / name
        command.trigger()
        user.wait()
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert len(rows) == len(json.loads((tmp_path / "a.json").read_text())) == 12
    shown = page.table.item(0, 0).text(), page.table.item(0, 2).text()
    own = [float(r["mse"]) for r in rows if (r["method"], r["protocol"]) == ("motion", "paper")]
    assert shown == ("Motion", f"{np.mean(own):.1f}")
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    state.leave_out("4.png")
    assert page.text.text().startswith("Out of date")


@pytest.mark.parametrize("is_cancelled", [True, False])
def test_a_cancelled_or_outdated_evaluation_shows_nothing(user, space, state, is_cancelled):
    page = visit(user, space.evaluation)
    user.click(page.go)
    if is_cancelled:
        page.job.cancel.click()
    else:
        state.leave_out("4.png")
    user.wait()
    assert not page.scores
    assert page.go.isEnabled()


def test_a_whole_data_set_is_evaluated(user, space, database):
    user.open(database)
    page = visit(user, space.evaluation)
    user.press(page.people, Qt.Key.Key_Down)
    page.protocols.setCurrentIndex(2)
    user.click(page.go)
    user.wait()
    assert {(s.person, s.protocol) for s in page.scores} == {
        ("Person01", Protocol.BLIND),
        ("Person02", Protocol.BLIND),
    }
    assert "±" in page.table.item(0, 2).text()
    user.press(page.people, Qt.Key.Key_Up)
    user.click(page.go)
    user.wait()
    assert {s.person for s in page.scores} == {"Person01"}


def test_five_maps_share_the_pointer_and_the_selection_with_inspect(
    user, window, space, state, tmp_path
):
    grid = visit(user, space.maps).grid
    assert [drawn.title for drawn in grid.maps[8:]] == [
        "t-SNE, 5 photos alone",
        f"t-SNE, {state.snapshot.kept.sum()} samples",
    ]
    plain = grid.grab().toImage()
    grid.thumbnails.trigger()
    assert grid.grab().toImage() != plain

    at = QPoint(*grid.pixels(6)[2].round().astype(int).tolist())
    user.qtbot.mouseMove(grid, at)
    user.qtbot.waitUntil(lambda: grid.hovered == state.model.samples.recipes[2])
    first_map = QRect(0, 0, grid.width() // 5, grid.height() // 2)
    unselected = grid.grab(first_map).toImage()
    user.click(grid, at)
    assert grid.grab(first_map).toImage() != unselected
    user.destination = tmp_path / "maps.svg"
    space.maps.export.trigger()
    user.wait()
    assert all(word in user.destination.read_text("utf-8") for word in ("t-SNE", "Selected"))

    low, high = (QPoint(*map(int, end(grid.pixels(3), axis=0))) for end in (np.min, np.max))
    user.drag(grid, [low - QPoint(2, 2), high + QPoint(2, 2)])
    window.workspaces.go_to(Workspace.INSPECT)
    user.wait()
    selection = window.workspaces.inspect.inspector.selection
    assert selection.tolist() == np.flatnonzero(state.snapshot.kept).tolist()


def test_two_settings_of_one_method_stand_side_by_side(user, space, state):
    state.set_parameters("Change Method", method="paper")
    page = visit(user, space.settings)
    assert page.verdict.text().startswith("No face along the turn changes")
    page.setting.setCurrentText("Sources")
    page.value.setValue(8)
    user.wait()
    assert "The face changes most" in page.verdict.text()
    own, other, _ = page.panels.panels
    assert (own.title, other.title) == ("Sources: 2", "Sources: 8")
    assert state.choices.parameters.sources == 2
    page.adopt.trigger()
    user.wait()
    assert [panel.title for panel in page.panels.panels[:2]] == ["Sources: 8", "Sources: 2"]
    state.probe.go_to_position(1.5)
    user.wait()
    face = state.model.face(state.model.point_at(1.5)).image
    assert np.array_equal(page.panels.panels[0].images[0], face)
    assert not np.array_equal(page.panels.panels[1].images[0], face)


def test_no_export_replaces_an_input(user, window, space, photos, monkeypatch):
    visit(user, space.faces)
    user.click(visit(user, space.evaluation).go)
    user.wait()
    user.destination = photos / "0.png"
    before = user.destination.read_bytes()
    menu = [a for a in window.menus.exports.actions() if a.text().endswith("…") and a.isVisible()]
    own = space.faces.export, space.evaluation.export_scores, space.evaluation.export_plot
    user.next_dialog(monkeypatch, lambda dialog: None)
    for command in (*menu, *own):
        window.state.dismiss_notices()
        command.trigger()
        user.wait()
        assert "overwrite an input" in window.banner.text.text(), command.text()
    assert user.destination.read_bytes() == before
