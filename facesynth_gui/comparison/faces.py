"""Each method's face at the probe's pose, between the two photos: the paper's Figs. 4 and 5."""

from functools import partial
from pathlib import Path

from PyQt6.QtGui import QShowEvent

from facesynth.base.progress import Report
from facesynth.learning.job import Result
from facesynth.learning.model import Model
from facesynth_gui.comparison.page import MethodMenu, Page
from facesynth_gui.comparison.panels import Panel, Panels
from facesynth_gui.exports import FIGURES, Exports
from facesynth_gui.state import State
from facesynth_gui.views.parts import action, button, column, row
from facesynth_gui.views.turn import TurnBar

_MOVING_HEIGHT, _RESTING_HEIGHT = 288, 640


class FacesPage(Page):
    def __init__(self, state: State, methods: MethodMenu, exports: Exports) -> None:
        super().__init__(state, methods)
        self._exports, self._renderer = exports, state.new_worker()
        self.models: dict[str, Model] = {}
        self._asked: tuple[float, int] | None = None
        """The position and height of the faces last asked for."""
        self.panels = Panels("Faces by method")
        self.panels.magnifier.setChecked(True)
        self.pose_bar = TurnBar(state)
        self.export = action(self, "Export figure…", self._export, picture="export")
        tools = (button(each, with_text=True) for each in (self.panels.magnifier, self.export))
        self.setLayout(column(row(self.progress, *tools), self.panels, self.pose_bar))
        self.describe("Drag on any face to move the magnifier, and scroll to zoom it")
        state.probe.moved.connect(self._render)
        state.task_queue.changed.connect(self._enable)

    def start(self, result: Result) -> None:
        self.run("Learning", partial(_models, result, self.methods.chosen), self._take)

    def clear(self) -> None:
        self._renderer.cancel()
        self.panels.show_panels(())
        self._take({})

    def is_unfinished(self) -> bool:
        return not self.models

    def showEvent(self, event: QShowEvent | None) -> None:
        super().showEvent(event)
        self._render()

    def _take(self, models: dict[str, Model]) -> None:
        self.models, self._asked = models, None
        self._enable()
        self._render()

    def _enable(self) -> None:
        self.export.setEnabled(bool(self.models) and not self.state.task_queue.busy)

    def _render(self) -> None:
        """One set of faces at a time, so that a moving probe starves none. Sharper at rest."""
        probe = self.state.probe
        if self._renderer.busy or not (self.models and self.isVisible()):
            return
        has_moved = not self._asked or self._asked[0] != probe.position or probe.is_playing
        wanted = probe.position, _MOVING_HEIGHT if has_moved else _RESTING_HEIGHT
        if wanted != self._asked:
            self._asked = wanted
            self._renderer.call("Making faces", partial(_panels, self.models, *wanted), self._show)

    def _show(self, panels: list[Panel]) -> None:
        self.panels.show_panels(panels)
        self._render()

    def _export(self) -> None:
        models, position, detail = self.models, self.state.probe.position, self.panels.detail

        def write(path: Path, report: Report) -> None:
            from facesynth.evaluation.figures import comparison_figure, faces_at
            from facesynth.export.printing import save_figure

            save_figure(comparison_figure(faces_at(models, position), detail), path, overwrite=True)

        self._exports.to_file("comparison", FIGURES, write)


def _models(result: Result, methods: tuple[str, ...], report: Report) -> dict[str, Model]:
    from facesynth.evaluation.models import models_of

    return models_of(result.job, methods, report, result.views)


def _panels(models: dict[str, Model], position: float, height: int, report: Report) -> list[Panel]:
    from facesynth.evaluation.figures import faces_at

    height = next(iter(models.values())).views.at_most(height)
    faces = faces_at(models, position, height)
    ends = 0, len(faces) - 1
    return [Panel(title, (image,), is_marked=i in ends) for i, (title, image) in enumerate(faces)]
