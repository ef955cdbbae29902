"""A page of faces side by side that follow the probe's pose."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PyQt6.QtGui import QShowEvent

from facesynth.base.photos import WORKING_SIDE
from facesynth.base.progress import Report
from facesynth_gui.comparison.page import MethodMenu, Page
from facesynth_gui.comparison.panels import Panel, Panels
from facesynth_gui.exports import FIGURES, Exports
from facesynth_gui.state import State
from facesynth_gui.views.parts import action, button, row
from facesynth_gui.views.pose_bar import PoseBar

_MOVING_HEIGHT, _RESTING_HEIGHT = 288, 640

Faces = Callable[[float, int], list[Panel]]
"""At a position along the path, and at most a height."""


class PosedPage(Page):
    """Subclasses learn, hand `show_faces` the way to make the faces, and lay out the parts."""

    def __init__(self, state: State, methods: MethodMenu, exports: Exports, name: str) -> None:
        super().__init__(state, methods)
        self._exports, self._renderer = exports, state.new_worker()
        self._faces: Faces | None = None
        self._asked: tuple[float, int] | None = None
        """The position and height of the faces last asked for."""
        self.panels = Panels(name)
        self.pose_bar = PoseBar(state, shows_nods=False)
        self.export = action(self, "Export figure…", self._export, picture="export")
        self.tools = row(*(button(a, with_text=True) for a in (self.panels.magnifier, self.export)))
        state.probe.moved.connect(self._render)
        state.task_queue.changed.connect(self._enable)

    def show_faces(self, faces: Faces | None) -> None:
        self._faces, self._asked = faces, None
        self._enable()
        self._render()

    def clear(self) -> None:
        self._renderer.cancel()
        self.panels.show_panels(())
        self.show_faces(None)

    def is_unfinished(self) -> bool:
        return not self._faces

    def showEvent(self, event: QShowEvent | None) -> None:
        super().showEvent(event)
        self._render()

    def _enable(self) -> None:
        self.export.setEnabled(not (self.is_unfinished() or self.state.task_queue.busy))

    def _render(self) -> None:
        """One set of faces at a time, so that a moving probe starves none. Sharper at rest."""
        probe, faces = self.state.probe, self._faces
        if self._renderer.busy or not (faces and self.isVisible()):
            return
        has_moved = not self._asked or self._asked[0] != probe.position or probe.is_playing
        wanted = probe.position, _MOVING_HEIGHT if has_moved else _RESTING_HEIGHT
        if wanted != self._asked:
            self._asked = wanted
            self._renderer.call("Making faces", lambda report: faces(*wanted), self._show)

    def _show(self, panels: list[Panel]) -> None:
        self.panels.show_panels(panels)
        self._render()

    def _export(self) -> None:
        assert self._faces
        make = partial(self._faces, self.state.probe.position, WORKING_SIDE)
        detail = self.panels.detail

        def write(path: Path, report: Report) -> None:
            from facesynth.evaluation.figures import comparison_figure
            from facesynth.export.printing import save_figure

            faces = [(panel.title, panel.images[0]) for panel in make()]
            save_figure(comparison_figure(faces, detail), path, overwrite=True)

        self._exports.to_file("comparison", FIGURES, write)
