"""Named views of the work: parameters, probe and the visible part of the map."""

from dataclasses import replace

from PyQt6.QtCore import QObject, Qt
from PyQt6.QtWidgets import QInputDialog, QLineEdit, QWidget

from facesynth.core.bookmarks import Bookmark
from facesynth_gui import dialogs
from facesynth_gui.state import State
from facesynth_gui.views.map.view import MapView
from facesynth_gui.views.parts import action, named
from facesynth_gui.workspaces import Workspace, Workspaces

LONGEST_NAME = 80


class Bookmarks(QObject):
    """They live in `state.origin`, from where they are saved with the project."""

    def __init__(
        self, state: State, workspaces: Workspaces, view: MapView, window: QWidget
    ) -> None:
        super().__init__(window)
        self._state, self._workspaces, self._map, self._window = state, workspaces, view, window
        self._awaited: Bookmark | None = None
        self.add = action(self, "&Add Bookmark…", self._ask_name, "Ctrl+D")
        state.learner.changed.connect(self._follow_learning)
        self._follow_learning()

    @property
    def marks(self) -> tuple[Bookmark, ...]:
        return self._state.origin.bookmarks

    def keep(self, name: str) -> None:
        """Bookmark what is on screen, in place of any bookmark of that name."""
        state, box = self._state, self._map.box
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
        self._workspaces.go_to(Workspace.EXPLORE)
        state.choose("Go to Bookmark", replace(state.choices, parameters=mark.parameters))
        state.resume()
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
            self._map.show_range(*mark.visible)

    def _ask_name(self) -> None:
        dialog = QInputDialog(self._window, Qt.WindowType.Dialog)
        dialog.setWindowTitle("Add Bookmark")
        dialog.setLabelText("&Name for this view, its parameters and the probe:")
        dialog.setTextValue(f"Bookmark {len(self.marks) + 1}")
        for field in dialog.findChildren(QLineEdit):
            named(field, "Name")
        if dialogs.accepted(dialog) and (name := " ".join(dialog.textValue().split())):
            self.keep(name[:LONGEST_NAME])
