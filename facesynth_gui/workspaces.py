"""Explore, Inspect and Compare. The last two are built late, so that the window opens sooner."""

from enum import IntEnum
from functools import cached_property, partial
from importlib import import_module
from typing import TYPE_CHECKING

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QActionGroup
from PyQt6.QtWidgets import QStackedWidget, QWidget

from facesynth.base.progress import Report, counted
from facesynth_gui.exports import Exports
from facesynth_gui.state import State
from facesynth_gui.views.map.view import MapView
from facesynth_gui.views.painted import PaintedView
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
_LATE_MODULES = (
    ".inspection.workspace",
    ".comparison.workspace",
    ".lesson.window",
    "scipy.sparse.csgraph",
    "scipy.sparse.linalg",
)


def _import_the_rest(report: Report) -> None:
    for module in counted(_LATE_MODULES, "Loading", report):
        import_module(module, __package__)


class Workspaces(QStackedWidget):
    def __init__(self, state: State, exports: Exports, explore: QWidget) -> None:
        super().__init__()
        self._state, self._exports, self._explore = state, exports, explore
        self._loader = state.new_worker()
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
        page = self._inspect_so_far
        all(page.building)
        return page

    @cached_property
    def _inspect_so_far(self) -> "InspectWorkspace":
        from facesynth_gui.inspection.workspace import InspectWorkspace

        self.addWidget(page := InspectWorkspace(self._state, self._exports))
        return page

    @cached_property
    def compare(self) -> "CompareWorkspace":
        from facesynth_gui.comparison.workspace import CompareWorkspace

        self.addWidget(page := CompareWorkspace(self.inspect.inspector, self._exports))
        return page

    def go_to(self, space: Workspace) -> None:
        self.tabs.setCurrentIndex(space)

    def focus_map(self, reason: Qt.FocusReason = Qt.FocusReason.TabFocusReason) -> None:
        """Give the keys to the map on show, or failing that to the pictures."""
        views: list[QWidget] = [*self.findChildren(MapView), *self.findChildren(PaintedView)]
        live = (
            v for v in views if v.isVisibleTo(self) and v.focusPolicy() & Qt.FocusPolicy.TabFocus
        )
        next(live, self).setFocus(reason)

    def hide_photo(self, name: str) -> None:
        self.compare.go_to(self.compare.hiding)
        self.compare.hiding.hide_photo(name)
        self.go_to(Workspace.COMPARE)

    def _show(self, space: int) -> None:
        page = self._explore
        if space != Workspace.EXPLORE:
            page = self.inspect if space == Workspace.INSPECT else self.compare
        self._state.probe.play(False)
        self._state.probe.hover(None)
        self.commands.actions()[space].setChecked(True)
        self.setCurrentWidget(page)
        if not self.tabs.hasFocus():
            self.focus_map(Qt.FocusReason.OtherFocusReason)

    def _preload(self) -> None:
        """Once the first map is learned, import the rest of the window in the background.

        Then build Inspect a little at a time, since to do it at one go would be a stall.
        """
        if self._state.is_final and not self._state.learner.busy:
            self._state.learner.changed.disconnect(self._preload)
            self._loader.call("Loading", _import_the_rest, self._build_on)

    def _build_on(self, _: None) -> None:
        """An empty job comes back in a later turn of the event loop, unless the window closes."""
        if next(self._inspect_so_far.building, False):
            self._loader.call("Loading", lambda report: None, self._build_on)

    def _enable(self) -> None:
        """Until there are photos, the engine that the others need is still being imported."""
        self.tabs.setEnabled(self._state.result is not None)
        self.commands.setEnabled(self._state.result is not None)
