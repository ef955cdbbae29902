"""A user who does anything at all, in a seeded order, and seldom waits.

FACESYNTH_STRESS=5000 makes it that many steps long.
"""

import gc
import os
import random
import sys
import threading
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from PyQt6.QtCore import QEvent, QObject, QPoint, Qt
from PyQt6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QGraphicsView,
    QSlider,
    QTabBar,
    QWidget,
)

from facesynth.inputs.source import Source
from facesynth.learning.job import finish
from facesynth.learning.model import Model
from facesynth_gui import dialogs
from facesynth_gui.inspection.map import Tool
from facesynth_gui.views.animation import AnimationDialog
from facesynth_gui.workspaces import Workspace

STEPS = int(os.environ.get("FACESYNTH_STRESS", "120"))
STEPS_A_WINDOW = 1000
ROUNDS = 4
VIEWS = QAbstractItemView, QGraphicsView
KEYS = [getattr(Qt.Key, f"Key_{key}") for key in ("Left", "Right", "Up", "Down", "Space")]
HABITS = {
    "open": 3,
    "reopen": 2,
    "place": 2,
    "relearn": 2,
    "cancel": 3,
    "switch_method": 4,
    "change_ones_mind": 3,
    "switch_workspace": 6,
    "change_parameter": 3,
    "edit_photos": 3,
    "drag": 8,
    "hover": 5,
    "press_keys": 4,
    "resize": 1,
    "work_a_control": 14,
    "lasso": 4,
    "force": 4,
    "undo": 5,
    "bookmark": 2,
    "lesson": 2,
    "export": 2,
    "export_and_leave": 2,
    "press_delete": 3,
    "save": 2,
    "think_of_closing": 1,
    "pause": 10,
    "check": 6,
}


def is_view(widget):
    kind = type(widget)
    is_ours = kind.__module__.startswith("facesynth") and "mousePressEvent" in vars(kind)
    return is_ours or isinstance(widget, VIEWS)


class Monkey:
    """It works only what is enabled, as a person must."""

    def __init__(self, user, teach, sources, folder, seed):
        self.user, self.teach, self.sources, self.folder = user, teach, sources, folder
        self.window, self.state = user.window, user.window.state
        self.start = self.state.choices.parameters
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.was_stopped = False
        self.exporting = []
        """The files of exports that began and were not cancelled."""
        self.state.learner.changed.connect(self._notice_work)
        self.state.learner.failed.connect(self._notice_stop)
        self.window.status.cancel.triggered.connect(self._notice_stop)
        self.window.status.cancel.triggered.connect(lambda: self.exporting.clear())

    def act(self):
        [habit] = self.random.choices(list(HABITS), list(HABITS.values()))
        print(habit, end=" ")
        getattr(self, habit)()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        while self.exporting and not self.state.task_queue.busy:
            assert self.exporting.pop().exists()

    def open(self):
        self.user.answer = self.pick([dialogs.Button.Save, dialogs.Button.Discard])
        self.user.destination = self.folder / "work.facesynth"
        self.window.documents.open(self.pick(self.sources))
        self.user.answer = dialogs.Button.Discard

    def reopen(self):
        self.window.documents.open_paths([self.folder / "work.facesynth"])

    def place(self):
        if self.window.menus.place.isEnabled():
            self.window.placing.place(self.pick(self.sources).paths)

    def relearn(self):
        self.window.status.relearn.trigger()

    def cancel(self):
        self.window.status.cancel.trigger()

    def switch_method(self):
        method = self.pick(["motion", "paper", self.pick(list(self.state.methods))])
        self.state.set_parameters("Change Method", method=method)

    def change_ones_mind(self):
        self.switch_method()
        self.pause()
        self.change_parameter()
        self.switch_method()
        self.check()

    def switch_workspace(self):
        self.pick(self.window.workspaces.commands.actions()).trigger()

    def change_parameter(self):
        ranges = {"threshold": (1.0, 1.5, 2.0, 4.0), "shifts": (1, 3), "mirror": (True, False)}
        name = self.pick(list(ranges))
        self.state.set_parameters("Change Parameter", **{name: self.pick(ranges[name])})

    def edit_photos(self):
        strip = self.window.filmstrip
        if strip.isVisible() and strip.count():
            self.user.click_photo(self.random.randrange(strip.count()))
            self.pick([*strip.actions(), self.window.menus.crop]).trigger()

    def drag(self):
        self._scribble(self._surface(self._a_view()))

    def hover(self):
        surface = self._surface(self._a_view())
        for point in self._points_in(surface):
            self.user.qtbot.mouseMove(surface, point)
        if self.state.snapshot and not self.teach.lesson:
            self.state.probe.hover(self.random.randrange(len(self.state.snapshot.kept)))

    def press_keys(self):
        for _ in range(3):
            self.user.press(self._a_view(), self.pick(KEYS))

    def press_delete(self):
        edits, is_on_show = self.state.choices.edits, self.window.filmstrip.isVisible()
        self.user.qtbot.keyClick(self.window, Qt.Key.Key_Delete)
        assert is_on_show or self.state.choices.edits == edits

    def resize(self):
        self.window.resize(self.random.randint(700, 1400), self.random.randint(500, 800))

    def work_a_control(self):
        kinds = QAbstractButton, QComboBox, QSlider, QTabBar
        control = self.pick(self._on_show(lambda w: isinstance(w, kinds)))
        print(f"({control.accessibleName()})", end=" ")
        self.user.destination = self.folder / "out.png"
        if not isinstance(control, QAbstractButton):
            self.user.press(control, self.pick(KEYS[:4]))
        elif control.accessibleName() != "Save" and not getattr(control, "menu", bool)():
            control.click()

    def lasso(self):
        self.window.workspaces.go_to(Workspace.INSPECT)
        card = self.window.workspaces.inspect.map
        card.tools[Tool.LASSO].trigger()
        self._scribble(card.canvas.viewport())

    def force(self):
        self.lasso()
        self.pick(list(self.window.workspaces.inspect.selection.forces.values())).trigger()

    def undo(self):
        menus = self.window.menus
        self.pick([menus.undo, menus.undo, menus.redo]).trigger()

    def bookmark(self):
        self.pick([each for each in self.window.menus.bookmarks.actions() if each.text()]).trigger()

    def lesson(self):
        if not self.teach.lesson:
            self.teach.start()
        elif self.random.random() < 0.5:
            self.teach.lesson.close()
        if lesson := self.teach.lesson:
            self.pick(lesson.dots).click()

    def export(self):
        names = "face.png", "turn.gif", "turn.html", "sheet.jpg", "map.svg", "samples.csv"
        commands = [each for each in self.window.menus.exports.actions() if each.text()]
        command, name = self.pick(list(zip(commands, names, strict=False)))
        if command.isEnabled():
            self.user.destination = self.folder / name
            self.user.destination.unlink(missing_ok=True)
            command.trigger()
            self.exporting += [self.user.destination] * self.state.task_queue.busy

    def export_and_leave(self):
        self.change_parameter()
        self.export()
        self.open()

    def save(self):
        self.user.destination = self.folder / "work.facesynth"
        self.window.menus.save.trigger()

    def think_of_closing(self):
        if self.state.has_unsaved_work or self.state.task_queue.busy:
            self.user.answer = dialogs.Button.Cancel
            assert not self.window.close()
            self.user.answer = dialogs.Button.Discard

    def pause(self):
        self.user.qtbot.wait(self.pick([1, 10, 60]))

    def answer(self, dialog):
        if isinstance(dialog, AnimationDialog):
            dialog.fps.setValue(3)
        dialog.deleteLater()
        return self.random.random() < 0.8

    def check(self):
        """Once learning stops, all that is on show is the outcome of the present choices."""
        state, probe = self.state, self.state.probe
        probe.play(False)
        workers = state.learner, state.task_queue
        self.user.qtbot.waitUntil(lambda: not any(w.busy for w in workers), timeout=120_000)
        self.user.qtbot.wait(1)
        assert probe.model is state.model
        if not state.is_final:
            assert self.was_stopped
            return
        assert state.model.state.parameters == state.choices.parameters
        assert set(state.thumbnails) >= set(state.model.views.photos.names)
        assert not state.choices.edits.left_out & set(state.model.views.photos.names)
        afresh = finish(state.result.job)[1]
        assert np.array_equal(state.model.state.kept, afresh.state.kept)
        faces = (model.face(model.point_at(0.4)).image for model in (state.model, afresh))
        assert np.abs(np.subtract(*faces, dtype=int)).mean() < 1
        face = self.window.face.view.face.image
        assert np.array_equal(face, state.model.face(probe.point, len(face)).image)
        drawn = sum(self.window.map.canvas.layers.members.values())
        assert np.array_equal(drawn, np.ones(len(state.snapshot.kept)))
        if self.window.workspaces.inspect.isVisible():
            assert self.window.workspaces.inspect.inspector.snapshot is state.snapshot

    def warm_up(self):
        """Bring in the libraries and views that come on first use, and are no leak."""
        for space in Workspace:
            self.window.workspaces.go_to(space)
        self.teach.start()
        self.user.destination = self.folder / "map.svg"
        self.window.exports.map()
        self.user.wait()

    def take_stock(self):
        """Go back to the start, and count what is alive."""
        if self.teach.lesson:
            self.teach.lesson.close()
        self.user.qtbot.waitUntil(lambda: not self.state.task_queue.busy, timeout=120_000)
        self.state.choose("Reset", replace(self.state.choices, parameters=self.start))
        self.window.workspaces.go_to(Workspace.EXPLORE)
        self.window.documents.open(self.sources[0])
        self.user.wait()
        assert self.state.is_final
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        return Counter(
            models=sum(type(each) is Model for each in gc.get_objects()),
            widgets=len(QApplication.allWidgets()),
            objects=len(self.window.findChildren(QObject)),
            blocks=sys.getallocatedblocks(),
        )

    def _notice_work(self):
        self.was_stopped &= not self.state.learner.busy

    def _notice_stop(self):
        self.was_stopped = True

    def _on_show(self, is_wanted):
        window = self.pick([self.window, self.teach.lesson or self.window])
        widgets = (w for w in window.findChildren(QWidget) if w.window() is window)
        return [w for w in widgets if w.isVisible() and w.isEnabled() and is_wanted(w)]

    def _a_view(self):
        return self.pick(self._on_show(is_view) or [self.window])

    def _surface(self, view):
        return view.viewport() if isinstance(view, VIEWS) else view

    def _points_in(self, widget):
        width, height, draw = widget.width(), widget.height(), self.random.randint
        return [QPoint(draw(0, width), draw(0, height)) for _ in range(self.pick([1, 5]))]

    def _scribble(self, widget):
        self.user.drag(widget, self._points_in(widget))


@pytest.mark.parametrize("seed", range(-(-STEPS // STEPS_A_WINDOW)))
def test_no_order_of_actions_does_harm(
    user, teach, photos, database, tmp_path, monkeypatch, caplog, seed
):
    two = Source((photos / "1.png", photos / "2.png"))
    sources = [Source((photos,)), two, Source((database,)), Source((tmp_path / "missing",))]
    monkey = Monkey(user, teach, sources, tmp_path, seed)
    monkeypatch.setattr(dialogs, "accepted", monkey.answer)
    monkey.warm_up()
    before, stocks = monkey.take_stock()["models"], []
    for _ in range(ROUNDS):
        for _ in range(min(STEPS, STEPS_A_WINDOW) // ROUNDS):
            monkey.act()
            assert not caplog.text
        stocks.append(monkey.take_stock())
        print(stocks[-1])
    assert stocks[-1]["models"] - before <= 12
    growth = stocks[-1] - stocks[1]
    assert growth["widgets"] <= 10
    assert growth["objects"] <= 40
    assert growth["blocks"] <= 0.05 * stocks[1]["blocks"]

    monkey.switch_method()
    teach.start()
    assert user.window.close()
    assert [each for each in threading.enumerate() if each.name.startswith("facesynth")] == []
