"""What a step shows: a plot, pictures beside or below it, and what they measure."""

from itertools import pairwise

from PyQt6.QtWidgets import QBoxLayout, QWidget

from facesynth.teaching.text import Tables, Words
from facesynth_gui.lesson.gallery import Gallery
from facesynth_gui.lesson.plane import Plane
from facesynth_gui.lesson.projected_map import ProjectedMap
from facesynth_gui.lesson.prose import Caption
from facesynth_gui.lesson.space import Space
from facesynth_gui.views.parts import GAP, column, row
from facesynth_gui.worker import Worker


class Stage(QWidget):
    """Every step uses the same chart, so that the eye can follow a sample from step to step."""

    def __init__(self, text: Tables, relearner: Worker) -> None:
        super().__init__()
        self.words = Words(text["map"])
        self.chart = ProjectedMap(self.words)
        self.plane, self.space = Plane(Words(text["playground"])), Space(Words(text["roll"]))
        self.plots = self.chart, self.plane, self.space
        self.gallery = Gallery()
        self.readout = Caption(lines=2.1, scale=0.92)
        self.relearner = relearner
        self._controls = row()
        self._parts = row(column(*self.plots), self.gallery, spacing=GAP)
        self.figure = QWidget()
        """The plot and the pictures, without the readout and the controls."""
        self.figure.setLayout(self._parts)
        layout = column(self.figure, self.readout, self._controls, spacing=GAP)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def add_controls(self, controls: QWidget) -> None:
        """Tab reaches them first."""
        self._controls.addWidget(controls)
        stops = [each for each in controls.findChildren(QWidget) if each.focusPolicy()]
        for before, after in pairwise([self.window(), *stops]):
            self.setTabOrder(before, after)

    def arrange(self, *views: QWidget, gallery_share: int, is_stacked: bool = False) -> None:
        """Show only these. The share is in per cent of the width, or if stacked of the height."""
        for view in (*self.plots, self.gallery):
            view.setVisible(view in views)
        directions = QBoxLayout.Direction
        self._parts.setDirection(directions.TopToBottom if is_stacked else directions.LeftToRight)
        self._parts.setStretch(0, 100 - gallery_share)
        self._parts.setStretch(1, gallery_share)

    def magnify(self, magnification: float) -> None:
        for plot in self.plots:
            plot.magnify(magnification)

    def stop(self) -> None:
        self.relearner.cancel()
        self.chart.glide.stop()
