"""Explore, Inspect and Compare. The last two are built when they are first shown."""

from collections.abc import Iterator
from enum import IntEnum
from functools import cached_property, partial
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from PyQt6.QtGui import QActionGroup
from PyQt6.QtWidgets import QStackedWidget, QWidget

from facesynth.progress import Report
from facesynth_gui.exports import Exports
from facesynth_gui.state import State
from facesynth_gui.views.map.view import MapView
from facesynth_gui.views.parts import action, tabs

if TYPE_CHECKING:
    from facesynth_gui.comparison.workspace import CompareWorkspace
    from facesynth_gui.inspection.workspace import InspectWorkspace


class Workspace(IntEnum):
    EXPLORE = 0
    INSPECT = 1
    COMPARE = 2


_ENTRIES = {
    Workspace.EXPLORE: ("&Explore", "F2", "Make faces on the map"),
    Workspace.INSPECT: ("In&spect", "F3", "See which samples were removed and why"),
    Workspace.COMPARE: ("&Compare", "F4", "Set the methods side by side and score them"),
}


def _modules(report: Report) -> Iterator[ModuleType]:
    for package in "inspection", "comparison":
        yield import_module(f"{__package__}.{package}.workspace")


class Workspaces(QStackedWidget):
    def __init__(self, state: State, exports: Exports, explore: QWidget) -> None:
        super().__init__()
        self._state, self._exports, self._explore = state, exports, explore
        self.addWidget(explore)
        self.tabs = tabs("Workspace", (space.name.title() for space in Workspace))
        self.commands = QActionGroup(self)
        for space, (text, keys, tip) in _ENTRIES.items():
            command = action(self, text, partial(self.go_to, space), keys, checkable=True)
            command.setChecked(space is Workspace.EXPLORE)
            self.commands.addAction(command)
            self.tabs.setTabToolTip(space, f"{tip} ({keys})")
        self.tabs.currentChanged.connect(self._show)
        state.map_changed.connect(self._enable)
        state.learner.changed.connect(self._preload)
        self._enable()

    @cached_property
    def inspect(self) -> "InspectWorkspace":
        from facesynth_gui.inspection.workspace import InspectWorkspace

        return InspectWorkspace(self._state)

    @cached_property
    def compare(self) -> "CompareWorkspace":
        from facesynth_gui.comparison.workspace import CompareWorkspace

        return CompareWorkspace(self._state, self._exports)

    def go_to(self, space: Workspace) -> None:
        self.tabs.setCurrentIndex(space)

    def hide_photo(self, name: str) -> None:
        self.compare.go_to(self.compare.hiding)
        self.compare.hiding.hide_photo(name)
        self.go_to(Workspace.COMPARE)

    def _show(self, space: int) -> None:
        page = self._explore
        if space != Workspace.EXPLORE:
            page = self.inspect if space == Workspace.INSPECT else self.compare
        if self.indexOf(page) < 0:
            self.addWidget(page)
        self._state.probe.play(False)
        self._state.probe.hover(None)
        self.commands.actions()[space].setChecked(True)
        self.setCurrentWidget(page)
        if not self.tabs.hasFocus() and (canvas := page.findChild(MapView)):
            canvas.setFocus()

    def _preload(self) -> None:
        """Once the first map is learned, import the other workspaces in the background."""
        if self._state.is_final and not self._state.learner.busy:
            self._state.learner.changed.disconnect(self._preload)
            self._state.new_worker().stream("Loading", _modules, lambda _: None)

    def _enable(self) -> None:
        """Until there are photos, the engine that the others need is still being imported."""
        self.tabs.setEnabled(self._state.result is not None)
        self.commands.setEnabled(self._state.result is not None)
