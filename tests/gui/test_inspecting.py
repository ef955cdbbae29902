"""The Inspect workspace."""

import shutil

import numpy as np
import PIL.Image
import pytest
from PyQt6.QtCore import QPoint, Qt

from facesynth.core.edits import Force
from facesynth.core.snapshot import Reason
from facesynth.core.transformations.flip import Flip
from facesynth.core.transformations.rotation import Rotation
from facesynth.core.transformations.turn import Turn
from facesynth.inspection.colouring import By
from facesynth.inspection.style import REMOVED
from facesynth.project import open_project
from facesynth_gui.inspection.browser import Page
from facesynth_gui.inspection.map import Tool
from facesynth_gui.inspection.rows import Column
from facesynth_gui.workspaces import Workspace

CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def space(user, window, state):
    """With a threshold that Condition 1 acts on, so that there are two iterations."""
    residuals = state.snapshot.residuals[state.snapshot.kept]
    state.set_parameters("Change", threshold=float(np.quantile(residuals, 0.85)))
    user.wait()
    user.click(window.workspaces.tabs, window.workspaces.tabs.tabRect(1).center())
    user.wait()
    space = window.workspaces.inspect
    space.inspector.select([])
    space.browser.tabs.setCurrentIndex(Page.TABLE)
    user.wait()
    return space


def click_row(user, view, row):
    user.click(view.viewport(), view.visualRect(view.model().index(row, 0)).center())
    user.wait()


def pixels_of(space, state):
    return np.array(
        [[p.x(), p.y()] for p in map(space.map.canvas.pixel_of, state.snapshot.embedding)]
    )


def test_a_removed_sample_is_explained_and_the_arrows_step_on(user, space, state):
    browser, detail, snapshot = space.browser, space.selection.detail, state.snapshot
    browser.tabs.setCurrentIndex(Page.REMOVED)
    assert set(browser.removed.samples) == set(np.flatnonzero(~snapshot.kept))
    user.wait()
    click_row(user, browser.gallery, 0)
    sample = browser.removed.samples[0]
    assert detail.sentence.text().startswith(f"Removed in iteration {snapshot.removed_in[sample]}")
    assert list(detail.pictures.pictures) == ["Sample", "Residual"]
    shown = [detail.neighbours.sample(row) for row in range(detail.neighbours.count())]
    assert shown == snapshot.neighbours[sample].tolist()
    user.press(browser.gallery, Qt.Key.Key_Right)
    assert space.inspector.current == browser.removed.samples[1]
    assert browser.rows.samples[browser.table.currentIndex().row()] == space.inspector.current


def test_a_click_on_the_map_selects_its_row_and_the_arrows_move_on(user, space, state):
    canvas, browser = space.map.canvas, space.browser
    user.click(canvas.viewport(), canvas.pixel_of(state.snapshot.embedding[2]).toPoint())
    assert browser.table.currentIndex().siblingAtColumn(0).data() == "2.png"
    user.press(canvas, Qt.Key.Key_Right)
    across = pixels_of(space, state)[:, 0]
    assert across[space.inspector.current] > across[2]
    user.click(canvas.viewport(), QPoint(1, 1))
    assert space.inspector.current is None


def test_the_table_sorts_and_filters(user, space, state, qtbot):
    browser, snapshot = space.browser, state.snapshot
    assert (np.diff(snapshot.residuals[browser.rows.samples]) <= 0).all()
    header = browser.table.horizontalHeader()
    user.click(header.viewport(), QPoint(header.sectionViewportPosition(Column.STATUS) + 20, 8))
    assert (np.diff(snapshot.kept[browser.rows.samples].astype(int)) <= 0).all()
    user.press(browser.table, Qt.Key.Key_J, CONTROL | Qt.KeyboardModifier.ShiftModifier)
    assert not snapshot.kept[browser.rows.samples[0]]
    browser.filters.status.setCurrentText("High residual")
    assert set(browser.rows.samples) == set(np.flatnonzero(snapshot.reasons == Reason.RESIDUAL))
    browser.filters.status.setCurrentIndex(0)
    browser.filters.kind.setCurrentText("Flips")
    qtbot.keyClicks(browser.filters.search, "3.PNG rotated")
    found = [snapshot.samples.recipes[i] for i in browser.rows.samples]
    assert len(found) == 6
    assert all(r.photo == "3.png" and r.flip and r.angle for r in found)


@pytest.mark.parametrize("tool", [Tool.BOX, Tool.LASSO])
def test_a_drag_selects_what_it_encloses(user, space, state, tool):
    space.map.tools[tool].trigger()
    corners = [QPoint(1, 1), QPoint(600, 1), QPoint(600, 350)]
    user.drag(space.map.canvas.viewport(), corners)
    x, y = pixels_of(space, state).T
    depth = np.minimum(600 - x, 350 - y if tool is Tool.BOX else x * 350 / 600 - y)
    selected = set(space.inspector.selection)
    assert set(np.flatnonzero(depth > 2)) <= selected <= set(np.flatnonzero(depth > -2))
    assert 5 < len(selected) < len(x)
    space.browser.filters.status.setCurrentText("Selected")
    assert set(space.browser.rows.samples) == selected


def test_each_colouring_looks_different_and_so_does_its_key(user, space):
    maps, keys = [], []
    for by in By:
        space.map.colour.setCurrentText(by)
        user.wait()
        maps.append(space.map.canvas.grab().toImage())
        keys.append(space.map.key.grab().toImage())
    for pictures in maps, keys:
        assert all(pictures.count(picture) == 1 for picture in pictures)


def test_thumbnails_never_overlap_and_can_be_clicked(user, space):
    canvas = space.map.canvas
    user.press(canvas, Qt.Key.Key_T, CONTROL | Qt.KeyboardModifier.ShiftModifier)
    canvas.grab()
    boxes = list(canvas.tiles.boxes.values())
    assert len(boxes) > 10
    assert not any(a.intersects(b) for i, a in enumerate(boxes) for b in boxes[:i])
    user.click(canvas.viewport(), (boxes[-1].center()).toPoint() + QPoint(12, 12))
    assert space.inspector.current == list(canvas.tiles.boxes)[-1]


def test_the_timeline_plays_and_explore_returns_to_the_end(user, window, space, state, qtbot):
    last = state.snapshot
    assert last.iteration > 1
    space.timeline.play.trigger()
    assert state.snapshot.iteration == 1
    assert space.timeline.counts.text().startswith(f"{state.snapshot.kept.sum()} kept")
    qtbot.waitUntil(lambda: state.snapshot is last)
    user.click(space.timeline.bars.viewport(), QPoint(5, 40))
    assert state.snapshot.iteration == 1
    window.workspaces.go_to(Workspace.EXPLORE)
    assert state.snapshot is last


def test_the_threshold_previews_and_letting_go_relearns(user, space, state, qtbot):
    histogram, before = space.threshold.histogram, state.snapshot
    lower = float(np.quantile(before.residuals[before.kept], 0.7))
    at = QPoint(round(float(histogram.x_of(lower))), 50)
    qtbot.mousePress(histogram.viewport(), Qt.MouseButton.LeftButton, pos=at)
    tried = space.inspector.threshold
    assert tried == pytest.approx(lower, rel=0.03)
    going = before.kept & ~before.samples.is_original & (before.residuals >= tried)
    assert going.any()
    assert space.threshold.outcome.text().startswith(f"At first {going.sum()} go")
    assert state.is_final
    qtbot.mouseRelease(histogram.viewport(), Qt.MouseButton.LeftButton, pos=at)
    user.wait()
    assert state.snapshot.parameters.threshold == tried
    assert not state.snapshot.kept[going].any()
    user.press(histogram, Qt.Key.Key_Right)
    assert state.choices.parameters.threshold > tried


def test_forcing_relearns_is_saved_and_can_be_undone(user, window, space, state, tmp_path):
    space.browser.filters.status.setCurrentText("Removed")
    click_row(user, space.browser.table, 0)
    sample = space.inspector.current
    user.press(space.browser.table, Qt.Key.Key_I, CONTROL)
    user.wait()
    assert state.snapshot.kept[sample]
    assert space.selection.finding.title.text() == "1 sample: you forced it in"
    assert space.selection.effect.isVisible()
    assert not space.selection.forces[Force.IN].isEnabled()
    user.destination = tmp_path / "work.facesynth"
    window.menus.save.trigger()
    user.wait()
    assert open_project(user.destination).job.edits.forced_in == {
        state.model.samples.recipes[sample]
    }
    window.menus.undo.trigger()
    user.wait()
    assert not state.snapshot.kept[sample]
    user.open(user.destination)
    space.browser.filters.status.setCurrentText("Forced")
    space.inspector.select([])
    click_row(user, space.browser.table, 0)
    assert "Residual" in space.selection.detail.pictures.pictures
    space.selection.forces[Force.RELEASE].trigger()
    assert not state.choices.edits.forced_in


def test_an_edit_shows_the_face_before_and_after(user, space, state):
    state.set_parameters("Change Method", method="paper", threshold=2.0)
    user.wait()
    browser = space.browser
    browser.tabs.setCurrentIndex(Page.SUMMARY)
    shifts = browser.summary.transformations
    user.click(shifts.viewport(), shifts.visualItemRect(shifts.item(1)).center())
    assert set(state.model.samples.kinds[space.inspector.selection]) == {Rotation.kind}
    space.selection.forces[Force.OUT].trigger()
    user.wait()
    assert space.selection.effect.isVisible()
    before, after, _ = space.selection.effect.pictures.pictures.values()
    assert before.toImage() != after.toImage()
    assert shifts.item(1).text() == "Rotations: Forced out 30"


def test_a_verdict_goes_as_soon_as_other_photos_open(user, space, state, photos):
    effect, on_opening = space.selection.effect, []
    space.selection.tabs.setCurrentIndex(1)
    state.leave_out("2.png")
    user.wait()
    assert effect.pictures.pictures
    state.opened.connect(lambda: on_opening.append(dict(effect.pictures.pictures)))
    user.open(photos / "0.png", photos / "1.png")
    assert on_opening == [{}]


@pytest.mark.parametrize("method", ["fade", "lle"])
def test_a_method_without_a_judge_says_so(user, space, state, method):
    click_row(user, space.browser.table, 0)
    state.set_parameters("Change Method", method=method)
    user.wait()
    assert "removes nothing" in space.threshold.histogram.message
    click_row(user, space.browser.table, 0)
    assert list(space.selection.detail.pictures.pictures) == ["Sample"]
    for place in range(len(By)):
        space.map.colour.setCurrentIndex(place)
        space.browser.tabs.setCurrentIndex(place % len(Page))
        user.wait()
    assert not state.notices


def test_a_stray_photo_is_named_and_one_click_brings_it_back(user, space, window, photos, tmp_path):
    folder = shutil.copytree(photos, tmp_path / "photos")
    PIL.Image.new("RGB", (115, 128), "tan").save(folder / "wall.png")
    click_row(user, space.browser.table, 0)
    user.open(folder)
    assert "Set aside wall.png" in window.banner.text.text()
    assert "wall.png" not in space.inspector.snapshot.samples.views.index
    window.workspaces.go_to(Workspace.EXPLORE)
    user.click_photo(5)
    user.wait()
    window.workspaces.go_to(Workspace.INSPECT)
    assert "wall.png" in space.inspector.snapshot.samples.views.index


def test_thumbnails_of_the_last_map_cannot_be_picked_before_the_next_is_painted(user, state):
    user.window.workspaces.go_to(Workspace.INSPECT)
    card = user.window.workspaces.inspect.map
    card.tiles.trigger()
    card.canvas.grab()
    spots = [box.center() for box in card.canvas.tiles.boxes.values()]
    assert len(spots) > 10
    picked = set()
    state.map_changed.connect(lambda: picked.update(map(card.canvas.tiles.sample_at, spots)))
    state.set_parameters("Fewer Samples", shifts=1, rotations=1)
    user.wait()
    assert picked == {None}


def test_the_edit_menu_forces_only_while_inspect_is_on_show(window, space):
    forces = set(space.selection.forces.values())
    assert forces <= set(window.menus.edit.actions())
    window.workspaces.go_to(Workspace.EXPLORE)
    assert not forces & set(window.menus.edit.actions())


def test_an_edit_that_changes_no_face_says_why(user, space, state):
    space.inspector.select(np.flatnonzero(state.model.samples.kinds == Flip.kind)[:1])
    space.selection.forces[Force.OUT].trigger()
    user.wait()
    effect = space.selection.effect
    assert effect.headline.text() == "No face along the turn changes."
    assert "with the photos alone" in effect.pictures.message
    assert "stayed at" in effect.verdict.text()


def test_the_status_tells_the_cap_from_settling(user, window, space, state):
    assert "cap" not in window.status.text.text()
    state.set_parameters("Change", iterations=1)
    user.wait()
    assert "iteration cap without settling" in window.status.text.text()


@pytest.mark.parametrize("page", [0, 1])
def test_the_lists_are_worked_from_the_keyboard(user, window, space, qtbot, page):
    browser, inspector = space.browser, space.inspector
    view = (browser.table, browser.gallery)[page]
    browser.tabs.setCurrentIndex(Page.TABLE + page)
    user.wait()

    def row_after(key):
        user.press(window.focusWidget(), key)
        assert view.hasFocus()
        return view.model().row_of(inspector.current)

    browser.filters.status.setFocus()
    assert row_after(Qt.Key.Key_Tab) == 0
    assert row_after(Qt.Key.Key_End) == view.model().rowCount() - 1
    assert row_after(Qt.Key.Key_Home) == 0
    inspector.select([])
    assert row_after(Qt.Key.Key_Down) == 0
    row_after(Qt.Key.Key_End)
    user.press(view, Qt.Key.Key_F, CONTROL)
    qtbot.keyClicks(window.focusWidget(), "png")
    user.wait()
    assert view.verticalScrollBar().value() == 0
    assert row_after(Qt.Key.Key_Down) == 0


def test_the_search_is_reached_from_the_summary(user, window, space):
    space.browser.tabs.setCurrentIndex(Page.SUMMARY)
    user.press(window.focusWidget(), Qt.Key.Key_F, CONTROL)
    assert space.browser.filters.search.hasFocus()
    assert space.browser.table.isVisible()


def test_a_layer_that_the_legend_hides_is_neither_drawn_nor_selected(user, space, state):
    canvas, kept = space.map.canvas, state.snapshot.kept
    whole = canvas.grab().toImage()
    user.press(space.map.legend.entries[REMOVED], Qt.Key.Key_Space)
    assert canvas.grab().toImage() != whole
    corners = [QPoint(1, 1), canvas.rect().bottomRight()]
    user.drag(canvas.viewport(), corners)
    assert space.inspector.selection.tolist() == np.flatnonzero(kept).tolist()
    assert set(space.browser.rows.samples) == set(np.flatnonzero(kept))
    space.map.colour.setCurrentText(By.RESIDUAL)
    user.drag(canvas.viewport(), corners)
    assert len(space.inspector.selection) == len(kept)


def test_forced_samples_that_another_method_does_not_make_are_reported(user, window, state):
    turns = [each for each in state.model.samples.recipes if each.kind == Turn.kind]
    state.edit("Force Out", state.choices.edits.forcing(turns[:2], Force.OUT))
    state.set_parameters("Change Method", method="paper")
    user.wait()
    assert "Ignored 2 forced samples not made here" in window.banner.text.text()
    state.undo.undo()
    user.wait()
    assert not any("Ignored" in notice.text for notice in state.notices)


def test_thumbnails_are_of_the_photos_or_the_samples_or_neither(user, space):
    canvas, with_shift = space.map.canvas, CONTROL | Qt.KeyboardModifier.ShiftModifier
    for held, shown in (CONTROL, (0, 0)), (with_shift, (0, 1)), (CONTROL, (1, 0)):
        user.press(canvas, Qt.Key.Key_T, held)
        assert (canvas.thumbnails.isVisible(), canvas.tiles.isVisible()) == shown
