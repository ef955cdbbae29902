"""A user who does anything at all, in a seeded order, and seldom waits."""

import random
import shutil

import numpy as np
from PyQt6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PyQt6.QtGui import QDropEvent
from PyQt6.QtWidgets import QApplication, QPushButton

from facesynth.inputs.source import Source
from facesynth.learning.job import finish
from facesynth_gui.comparison.page import Page as ComparePage
from facesynth_gui.dialogs import Button
from facesynth_gui.inspection.browser import Page
from facesynth_gui.inspection.colour_choice import READ
from facesynth_gui.inspection.map import Tool
from facesynth_gui.recovery.keeper import Keeper
from facesynth_gui.workspaces import Workspace
from tests.gui.conftest import PATIENCE_MS
from tests.gui.random_user.answers import Answers
from tests.gui.random_user.hands import Hands, commands

HABITS = {
    "use_a_command": 14,
    "do_anything": 30,
    "open": 3,
    "open_and_stop": 2,
    "drop": 3,
    "place": 2,
    "add_photos": 2,
    "cancel": 3,
    "switch_method": 4,
    "change_ones_mind": 2,
    "switch_workspace": 6,
    "change_parameter": 3,
    "edit_photos": 3,
    "trim": 2,
    "nod": 2,
    "draw": 2,
    "hover_a_sample": 2,
    "resize": 1,
    "lasso": 3,
    "force": 3,
    "remedy": 3,
    "browse": 3,
    "compare": 3,
    "evaluate": 1,
    "undo": 5,
    "bookmark": 3,
    "lesson": 3,
    "prepare_teaching": 1,
    "export": 4,
    "export_and_leave": 2,
    "press_delete": 2,
    "save": 2,
    "crash": 1,
    "think_of_closing": 1,
    "pause": 10,
    "check": 4,
}


class Monkey:
    """It finds commands and controls by looking. Its other habits take several steps."""

    def __init__(self, user, teach, files, seed, monkeypatch):
        self.user, self.teach, self.files = user, teach, files
        self.window, self.state = user.window, user.window.state
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.hands = Hands(user, self.random)
        self.answers = Answers(self.hands, files, monkeypatch)
        self.keeper = Keeper(self.state, files.recovery)
        self.was_stopped = False
        self.state.learner.changed.connect(self._notice_work)
        self.state.learner.failed.connect(self._notice_stop)
        self.window.status.cancel.triggered.connect(self._notice_stop)
        self.window.status.cancel.triggered.connect(lambda: self.answers.exporting.clear())

    def act(self):
        [habit] = self.random.choices(list(HABITS), list(HABITS.values()))
        print(habit, end=" ")
        getattr(self, habit)()
        if hand_out := QApplication.activeModalWidget():
            self.user.qtbot.wait(self.pick([1, 300, 1000]))
            if QApplication.activeModalWidget():
                hand_out.findChild(QPushButton).click()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        while self.answers.exporting and not self.state.task_queue.busy:
            assert self.answers.exporting.pop().exists(), self.state.notices

    def use_a_command(self):
        self._choose_from(self.window.menuBar())

    def do_anything(self):
        self.hands.do_anything(self.pick([self.window, self.teach.lesson or self.window]))

    def open(self):
        self.window.documents.open_paths(self.pick(self.files.inputs))

    def open_and_stop(self):
        """Stay with the rough face, or the first map too, that new photos begin with."""

        def stop():
            if state.model is None and (state.snapshot or not wants_map):
                self.cancel()

        state, wants_map = self.state, self.pick([False, True])
        state.map_changed.connect(stop, Qt.ConnectionType.QueuedConnection)
        self.open_and_wait(self.pick([self.files.photos, self.files.spoiled]))
        state.map_changed.disconnect(stop)
        for _ in range(3):
            self.pick([self.draw, self.nod, self.use_a_command, self.browse, self.compare])()

    def drop(self):
        data, place = QMimeData(), self.pick([self.window.map, self.window.face])
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in self.pick(self.files.inputs)])
        at = QPointF(place.mapTo(self.window, place.rect().center()))
        still = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
        self.window.dropEvent(QDropEvent(at, Qt.DropAction.CopyAction, data, *still))

    def place(self):
        self.window.menus.place.trigger()
        self._work_in(self.window.placed)

    def add_photos(self):
        self.window.menus.add.trigger()

    def cancel(self):
        self.window.status.cancel.trigger()

    def switch_method(self):
        method = self.pick(["motion", "motion", "paper", self.pick(list(self.state.methods))])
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
        ranges = {
            "threshold": (1.0, 1.5, 2.0, 4.0),
            "shifts": (1, 3),
            "nods": (0, 2, 5),
            "mirror": (True, False),
            "keep_all": (True, False, False),
        }
        name = self.pick(list(ranges))
        self.state.set_parameters("Change Parameter", **{name: self.pick(ranges[name])})

    def edit_photos(self):
        strip, menus = self.window.filmstrip, self.window.menus
        if strip.isVisible() and strip.count():
            self.user.click_photo(self.random.randrange(strip.count()))
            self._choose_from(self.pick([strip, menus.edit]))

    def trim(self):
        if not self.state.choices.clips:
            self.open_and_wait(self.pick(self.files.clips))
        self.window.clips.edit.trigger()

    def nod(self):
        self.window.workspaces.go_to(Workspace.EXPLORE)
        self.hands.scribble(self.window.face.view)
        self.window.pose_bar.look_around.trigger()

    def draw(self):
        self.window.workspaces.go_to(Workspace.EXPLORE)
        self.pick(list(self.window.map.tools.values())).trigger()
        self.hands.scribble(self.window.map.canvas.viewport())
        self._work_in(self.window.map)

    def hover_a_sample(self):
        if self.state.snapshot:
            self.state.probe.hover(self.random.randrange(len(self.state.snapshot.kept)))

    def press_delete(self):
        edits, is_on_show = self.state.choices.edits, self.window.filmstrip.isVisible()
        self.user.qtbot.keyClick(self.window, Qt.Key.Key_Delete)
        assert is_on_show or self.state.choices.edits == edits

    def resize(self):
        self.window.resize(self.random.randint(700, 1400), self.random.randint(500, 800))

    def lasso(self):
        self.window.workspaces.go_to(Workspace.INSPECT)
        card = self.window.workspaces.inspect.map
        card.tools[Tool.LASSO].trigger()
        self.hands.scribble(card.canvas.viewport())

    def force(self):
        self.lasso()
        self.pick(list(self.window.workspaces.inspect.selection.forces.values())).trigger()

    def remedy(self):
        if self.random.random() < 0.3:
            self.open_and_wait(self.files.spoiled)
        self.window.workspaces.go_to(Workspace.INSPECT)
        space = self.window.workspaces.inspect
        space.browser.tabs.setCurrentIndex(Page.FINDINGS)
        self.user.wait()
        if count := space.browser.findings.count():
            space.browser.findings.setCurrentRow(self.pick([0, self.random.randrange(count)]))
        if offered := [each for each in space.selection.remedies.values() if each.isVisible()]:
            self.pick(offered).click()
        self._work_in(space)

    def browse(self):
        self.window.workspaces.go_to(Workspace.INSPECT)
        space = self.window.workspaces.inspect
        if self.random.random() < 0.3:
            space.map.colour.activated.emit(space.map.colour.findText(READ))
        space.browser.tabs.setCurrentIndex(self.pick(list(Page)))
        self._work_in(space.browser)

    def compare(self):
        self.window.workspaces.go_to(Workspace.COMPARE)
        space = self.window.workspaces.compare
        space.tabs.setCurrentIndex(self.random.randrange(space.tabs.count()))
        self._choose_from(space.methods.menu())
        self._work_in(next(page for page in space.findChildren(ComparePage) if page.isVisible()))

    def evaluate(self):
        self.window.workspaces.go_to(Workspace.COMPARE)
        space = self.window.workspaces.compare
        space.go_to(space.evaluation)
        self.user.wait()
        space.evaluation.go.click()
        self._work_in(space.evaluation)

    def undo(self):
        menus = self.window.menus
        self.pick([menus.undo, menus.undo, menus.redo]).trigger()

    def bookmark(self):
        self._choose_from(self.window.menus.bookmarks)
        self.change_parameter()
        self._choose_from(self.window.menus.bookmarks)

    def lesson(self):
        if not self.teach.lesson:
            self.teach.start()
        elif self.random.random() < 0.3:
            self.teach.lesson.close()
        if lesson := self.teach.lesson:
            self.pick(lesson.dots).click()
            self._work_in(lesson.stage)

    def prepare_teaching(self):
        self._choose_from(self.window.menus.teach)

    def export(self):
        self._choose_from(self.window.menus.exports)

    def export_and_leave(self):
        self.change_parameter()
        self.export()
        self.open()

    def save(self):
        self.window.menus.save.trigger()

    def crash(self):
        """Leave a recovery copy behind as a dead window would, and have the work back from it."""
        for _ in range(3):  # The keeper acts a turn of the event loop after each change.
            self.user.wait()
        if not (self.state.has_unsaved_work and self.state.is_final):
            return
        before, [copy] = self.state.choices, self.files.recovery.glob("*/changes.json")
        shutil.copytree(copy.parent, copy.parent.with_name(f"{copy.parent.name}-left"))
        self.open_and_wait(self.files.photos)
        self.answers.resolved = Button.Open
        assert self.keeper.offer(self.window)
        self.answers.resolved = None
        self.user.wait()
        after = self.state.choices
        assert (after.parameters, after.edits) == (before.parameters, before.edits)
        assert [p.name for p in after.loaded.photos] == [p.name for p in before.loaded.photos]

    def think_of_closing(self):
        if self.state.has_unsaved_work or self.state.task_queue.busy:
            self.answers.resolved = Button.Cancel
            assert not self.window.close()
            self.answers.resolved = None

    def pause(self):
        self.user.qtbot.wait(self.pick([1, 10, 60]))

    def check(self):
        """Once learning stops, all that is on show is the outcome of the present choices."""
        state, probe = self.state, self.state.probe
        workers = state.learner, state.task_queue
        self.user.qtbot.wait(1)
        self.user.qtbot.waitUntil(lambda: not any(w.busy for w in workers), timeout=PATIENCE_MS)
        probe.play(False)
        self.window.placed.clip.play(False)
        self.user.qtbot.wait(1)  # The face follows the probe in the event loop's next turn.
        assert state.model in (None, probe.model)  # Before there is one, the face is a rough one.
        if not state.is_final:
            assert self.was_stopped
            return
        assert state.model.state.parameters == state.choices.parameters
        assert set(state.thumbnails) >= set(state.model.views.photos.names)
        assert not state.choices.edits.left_out & set(state.model.views.photos.names)
        assert self.window.menus.layouts.entries[state.choices.edits.layout].isChecked()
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

    def _choose_from(self, menu):
        if offered := [each for each in commands(menu) if each.iconText() != "Quit"]:
            print(f"({(command := self.pick(offered)).iconText()})", end=" ")
            command.trigger()

    def _work_in(self, place):
        """Stay there for a little, as often as not once it has something to show."""
        if self.random.random() < 0.5:
            self.user.wait()
        for _ in range(4):
            if place.isVisible():
                self.hands.do_anything(place)

    def open_and_wait(self, path):
        self.user.wait()
        self.answers.resolved = Button.Discard
        self.window.documents.open(Source((path,)))
        self.answers.resolved = None
        self.user.wait()

    def _notice_work(self):
        self.was_stopped &= not self.state.learner.busy

    def _notice_stop(self):
        self.was_stopped = True
