"""Each method's face at the probe's pose, between the two photos: the paper's Figs. 4 and 5."""

from collections.abc import Iterator
from functools import partial

from facesynth.base.progress import Report
from facesynth.learning.job import Result
from facesynth.learning.model import Model
from facesynth_gui.comparison.page import MethodMenu
from facesynth_gui.comparison.panels import Panel
from facesynth_gui.comparison.posed import PosedPage
from facesynth_gui.exports import Exports
from facesynth_gui.state import State
from facesynth_gui.views.parts import column, row


class FacesPage(PosedPage):
    def __init__(self, state: State, methods: MethodMenu, exports: Exports) -> None:
        super().__init__(state, methods, exports, "Faces by method")
        self._models: dict[str, Model] = {}
        self.panels.magnifier.setChecked(True)
        header = row(self.progress, self.tools)
        header.setStretch(0, 1)
        self.setLayout(column(header, self.panels, self.pose_bar))
        self.describe("Drag on any face to move the magnifier, and scroll to zoom it")

    def start(self, result: Result) -> None:
        """Each face is shown as soon as its method is learned."""
        if missing := [name for name in self.methods.chosen if name not in self._models]:
            self.worker.stream("Learning", partial(_learned, result, missing), self._take)

    def clear(self) -> None:
        self._models = {}
        super().clear()

    def is_unfinished(self) -> bool:
        return len(self._models) < len(self.methods.chosen)

    def _take(self, learned: tuple[str, Model]) -> None:
        self._models = dict([*self._models.items(), learned])
        self.show_faces(partial(_panels, self._models))


def _learned(result: Result, methods: list[str], report: Report) -> Iterator[tuple[str, Model]]:
    from facesynth.evaluation.models import models_in_turn

    return models_in_turn(result.job, methods, report, result.views)


def _panels(models: dict[str, Model], position: float, height: int) -> list[Panel]:
    from facesynth.evaluation.figures import faces_at

    height = next(iter(models.values())).views.at_most(height)
    faces = faces_at(models, position, height)
    ends = 0, len(faces) - 1
    return [Panel(title, (image,), is_marked=i in ends) for i, (title, image) in enumerate(faces)]
