"""Inspect on a turn with a spoiled photo: findings, overruling, labels and exports."""

import csv

import numpy as np
import PIL.Image
import pytest
from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtWidgets import QFileDialog

from facesynth.core.edits import Force
from facesynth.inspection.colouring import By
from facesynth.inspection.finding import Remedy
from facesynth_gui.inspection.browser import Page
from facesynth_gui.inspection.colour_choice import READ
from facesynth_gui.workspaces import Workspace
from tests.engine.spoiled import with_a_cup


@pytest.fixture
def user(newcomer, tmp_path):
    (folder := tmp_path / "turn").mkdir()
    for photo in with_a_cup().photos:
        PIL.Image.fromarray(photo.pixels).save(folder / photo.name)
    newcomer.open(folder)
    newcomer.window.workspaces.go_to(Workspace.INSPECT)
    newcomer.wait()
    return newcomer


@pytest.fixture
def space(window):
    return window.workspaces.inspect


def offered(space):
    return {remedy for remedy, button in space.selection.remedies.items() if button.isVisible()}


def read_labels(user, space, monkeypatch, path):
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    choice = space.map.colour
    choice.setCurrentIndex(choice.findText(READ) - 1)
    user.press(choice, Qt.Key.Key_Down)
    user.wait()


def test_it_opens_on_the_worst_finding_and_every_remedy_gets_a_verdict(user, window, space, state):
    card = space.selection
    assert space.browser.findings.isVisible()
    assert card.finding.title.text().startswith("e.png: ")
    assert list(card.finding.pictures.pictures) == ["Photo", "Expected", "Difference"]
    assert offered(space) == {Remedy.KEEP, Remedy.MEND, Remedy.LEAVE_OUT}

    user.click(card.remedies[Remedy.KEEP])
    user.wait()
    assert "e.png" in state.model.views.index
    assert "e.png" not in window.banner.text.text() or window.banner.isHidden()
    assert card.effect.isVisible()
    assert card.effect.pose.currentText() == "at e"
    assert "Where the face changed, it rose" in card.effect.verdict.text()

    user.click(card.remedies[Remedy.MEND])
    user.wait()
    assert space.inspector.finding.fate == "Mended"
    assert "Where the face changed, it fell" in card.effect.verdict.text()

    user.click(card.remedies[Remedy.LEAVE_OUT])
    user.wait()
    assert space.inspector.finding.fate == "Left out"
    user.click(card.remedies[Remedy.RELEASE])
    user.wait()
    assert space.inspector.finding.fate == "Removed"
    assert not state.choices.edits.brought_back | state.choices.edits.mended


def test_photos_are_forced_from_the_map(user, space, state):
    canvas, forces = space.map.canvas, space.selection.forces
    canvas.grab()
    [(row, box)] = canvas.removed_photos.boxes.items()
    canvas.hover(box.center())
    assert state.model.views.verdicts["e.png"].reason in canvas.card.text
    user.click(canvas.viewport(), box.center().toPoint())
    user.wait()
    assert space.inspector.current == row
    assert space.selection.detail.sentence.text().startswith("Removed by Condition 1")
    neighbours = space.selection.detail.neighbours
    assert {neighbours.item(place).text() for place in (0, 1)} == {"d.png", "f.png"}
    forces[Force.IN].trigger()
    user.wait()
    space.inspector.select([state.model.views.index["b.png"]])
    forces[Force.OUT].trigger()
    user.wait()
    assert {"b.png", "e.png"} & state.model.views.index.keys() == {"e.png"}
    space.inspector.select(range(len(state.snapshot.kept)))
    assert not forces[Force.OUT].isEnabled()


def test_a_method_that_maps_no_removed_photo_still_tells_of_it(user, space, state, tmp_path):
    with PIL.Image.open(path := tmp_path / "turn" / "c.png") as photo:
        photo.rotate(180).save(path)
    user.open(path.parent)
    state.set_parameters("Change Method", method="paper")
    user.wait()
    fates = {finding.subject: finding.fate for finding in space.inspector.findings}
    assert (fates["c.png"], fates["e.png"]) == ("Removed", "Kept")
    findings = space.browser.findings
    for place in reversed(range(findings.count())):
        user.click(findings.viewport(), findings.visualItemRect(findings.item(place)).center())
        user.wait()
        assert len(space.selection.finding.pictures.pictures) == 3
        assert Remedy.MEND not in offered(space)
    assert not any(notice.is_error for notice in state.notices)


def test_labels_and_filters_act_on_every_view_and_on_the_exports(
    user, window, space, state, monkeypatch, tmp_path
):
    learned, canvas, browser = state.result, space.map.canvas, space.browser
    (labels := tmp_path / "labels.csv").write_text("Photo;Mood\na.png;glad\nb.png;$sad$\n")
    read_labels(user, space, monkeypatch, labels)
    assert canvas.dots.colouring.names == ("$sad$", "glad")
    assert state.result is learned

    whole = canvas.grab().toImage()
    browser.tabs.setCurrentIndex(Page.TABLE)
    browser.filters.kind.setCurrentText("Rotations")
    user.qtbot.keyClicks(browser.filters.search, "glad")
    assert canvas.grab().toImage() != whole
    user.drag(canvas.viewport(), [QPoint(1, 1), canvas.rect().bottomRight()])
    assert set(space.inspector.selection) == set(browser.rows.samples)
    assert [recipe.photo for recipe in space.inspector.chosen] == ["a.png"] * 6
    browser.tabs.setCurrentIndex(Page.FINDINGS)
    assert browser.filters.isVisible()

    def exported(command, name):
        user.destination = tmp_path / name
        command()
        user.wait()
        return user.destination.read_text("utf-8")

    space.inspector.select(two := space.inspector.selection[:2])
    rows = csv.DictReader(exported(window.menus.selected_samples.trigger, "a.csv").splitlines())
    assert [int(row[""]) for row in rows] == two.tolist()
    assert len(exported(window.exports.samples, "b.csv").splitlines()) == 1 + 6
    figure = exported(window.exports.map, "a.svg")
    assert all(f">{text}<" in figure for text in ("Mood", "$sad$", "Selected (2)", "Rotations (6)"))
    assert "<h2>e.png: " in exported(window.exports.report, "a.html")
    window.workspaces.go_to(Workspace.EXPLORE)
    assert "Mood" not in exported(window.exports.map, "b.svg")

    user.open(tmp_path / "turn")
    assert space.map.colour.by is By.KIND
    assert not space.inspector.labels


def test_a_table_about_other_photos_is_refused(user, window, space, monkeypatch, tmp_path):
    (labels := tmp_path / "labels.csv").write_text("Photo,Mood\nz.png,glad\n")
    read_labels(user, space, monkeypatch, labels)
    assert "no column holds the photos' names" in window.banner.text.text()
    assert space.map.colour.currentText() != READ


def test_the_data_sets_angles_are_offered(newcomer, database):
    newcomer.open(database)
    newcomer.window.workspaces.go_to(Workspace.INSPECT)
    card = newcomer.window.workspaces.inspect.map
    card.colour.setCurrentText("Pan in degrees")
    assert card.canvas.dots.colouring.ends == ("-30", "30")
    assert len(np.unique(card.canvas.dots.colouring.codes)) > 5
