"""Each method's face at the probe's pose, between the two photos: the paper's Figs. 4 and 5."""

from functools import partial

from facesynth.base.progress import Report
from facesynth.learning.job import Result
from facesynth.learning.model import Model
from facesynth_gui.comparison.page import MethodMenu
from facesynth_gui.comparison.panels import Panel
from facesynth_gui.comparison.posed import Faces, PosedPage
from facesynth_gui.exports import Exports
from facesynth_gui.state import State
from facesynth_gui.views.parts import column, row


class FacesPage(PosedPage):
    def __init__(self, state: State, methods: MethodMenu, exports: Exports) -> None:
        super().__init__(state, methods, exports, "Faces by method")
        self.panels.magnifier.setChecked(True)
        header = row(self.progress, self.tools)
        header.setStretch(0, 1)
        self.setLayout(column(header, self.panels, self.pose_bar))
        self.describe("Drag on any face to move the magnifier, and scroll to zoom it")

    def start(self, result: Result) -> None:
        self.run("Learning", partial(_learned, result, self.methods.chosen), self.show_faces)


def _learned(result: Result, methods: tuple[str, ...], report: Report) -> Faces:
    from facesynth.evaluation.models import models_of

    return partial(_panels, models_of(result.job, methods, report, result.views))


def _panels(models: dict[str, Model], position: float, height: int) -> list[Panel]:
    from facesynth.evaluation.figures import faces_at

    height = next(iter(models.values())).views.at_most(height)
    faces = faces_at(models, position, height)
    ends = 0, len(faces) - 1
    return [Panel(title, (image,), is_marked=i in ends) for i, (title, image) in enumerate(faces)]
