"""Named views of the work: parameters, probe and the visible part of the map."""

from dataclasses import replace
from functools import partial

from PyQt6.QtCore import QObject, Qt
from PyQt6.QtWidgets import QInputDialog, QLineEdit, QMenu

from facesynth.bookmarks import Bookmark
from facesynth_gui import dialogs
from facesynth_gui.views.parts import action, named
from facesynth_gui.window import Window
from facesynth_gui.workspaces import Workspace

_WITH_KEYS = 9
_LONGEST_NAME = 80


class Bookmarks(QObject):
    """They live in `state.origin`, from where they are saved with the project."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._state = window, window.state
        self._awaited: Bookmark | None = None
        self.menu = QMenu("&Bookmarks", window)
        self.add = action(self, "&Add Bookmark…", self._ask_name, "Ctrl+D")
        self.removals = QMenu("&Remove", window)
        self._state.origin_changed.connect(self._list)
        self._state.learner.changed.connect(self._follow_learning)
        self._list()

    @property
    def marks(self) -> tuple[Bookmark, ...]:
        return self._state.origin.bookmarks

    def keep(self, name: str) -> None:
        """Bookmark what is on screen, in place of any bookmark of that name."""
        state, box = self._state, self._window.map.canvas.box
        (left, right), (low, high) = box.viewRange()
        x, y = state.probe.point.tolist()
        visible = float(left), float(low), float(right), float(high)
        mark = Bookmark(name, state.choices.parameters, (x, y), visible)
        by_name = {each.name: each for each in (*self.marks, mark)}
        state.set_bookmarks("Add Bookmark", tuple(by_name.values()))

    def remove(self, mark: Bookmark) -> None:
        others = tuple(each for each in self.marks if each is not mark)
        self._state.set_bookmarks("Remove Bookmark", others)

    def go_to(self, mark: Bookmark) -> None:
        """Its probe and view belong to its own map, so they wait until that is learned."""
        state = self._state
        self._window.workspaces.go_to(Workspace.EXPLORE)
        state.choose("Go to Bookmark", replace(state.choices, parameters=mark.parameters))
        if not (state.is_final or state.learner.busy):
            state.relearn()
        self._awaited = mark
        self._follow_learning()

    def _follow_learning(self) -> None:
        state = self._state
        self.add.setEnabled(state.is_final)
        if state.learner.busy:
            return
        mark, self._awaited = self._awaited, None
        if mark in self.marks and state.is_final and state.choices.parameters == mark.parameters:
            state.probe.play(False)
            state.probe.move_to(mark.probe)
            self._window.map.canvas.show_range(*mark.visible)

    def _ask_name(self) -> None:
        dialog = QInputDialog(self._window, Qt.WindowType.Dialog)
        dialog.setWindowTitle("Add Bookmark")
        dialog.setLabelText("&Name for this view, its parameters and the probe:")
        dialog.setTextValue(f"Bookmark {len(self.marks) + 1}")
        for field in dialog.findChildren(QLineEdit):
            named(field, "Name")
        if dialogs.accepted(dialog) and (name := " ".join(dialog.textValue().split())):
            self.keep(name[:_LONGEST_NAME])

    def _list(self) -> None:
        self.menu.clear()
        self.removals.clear()
        self.menu.addAction(self.add)
        self.menu.addMenu(self.removals)
        self.menu.addSeparator()
        self.removals.setEnabled(bool(self.marks))
        self.add.setEnabled(self._state.is_final)
        for number, mark in enumerate(self.marks, start=1):
            text = " ".join(mark.name[:_LONGEST_NAME].replace("&", "&&").split())
            keys = f"Ctrl+Alt+{number}" if number <= _WITH_KEYS else ""
            self.menu.addAction(action(self.menu, text, partial(self.go_to, mark), keys))
            self.removals.addAction(action(self.removals, text, partial(self.remove, mark)))
