"""What a step shows: the map, pictures beside it, and what they measure."""

from collections.abc import Sequence
from itertools import pairwise

from PyQt6.QtWidgets import QWidget

from facesynth.teaching.text import Words
from facesynth_gui.lesson.gallery import Gallery
from facesynth_gui.lesson.plane import Plane
from facesynth_gui.lesson.projected_map import ProjectedMap
from facesynth_gui.lesson.prose import Caption
from facesynth_gui.views.parts import GAP, column, row
from facesynth_gui.worker import Worker


class Stage(QWidget):
    """Every step uses the same chart, so that the eye can follow a sample from step to step."""

    def __init__(
        self, map_words: Words, playground_words: Words, workers: Sequence[Worker]
    ) -> None:
        super().__init__()
        self.words = map_words
        self.chart, self.second_chart = ProjectedMap(map_words), ProjectedMap(map_words)
        self.plane = Plane(playground_words)
        self.gallery = Gallery()
        self.readout = Caption(lines=2.1, scale=0.92)
        self.linker, self.relearner = workers
        """One for each step that relearns, since a worker drops a job when it gets another."""
        self._controls = row()
        self._views: list[QWidget] = [self.chart, self.second_chart, self.plane, self.gallery]
        plots = column(self.chart, self.second_chart, self.plane)
        for plot in range(plots.count()):
            plots.setStretch(plot, 1)
        self._row = row(plots, self.gallery, spacing=GAP)
        layout = column(self._row, self.readout, self._controls, spacing=GAP)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def add_controls(self, controls: QWidget) -> None:
        """Tab reaches them first."""
        self._controls.addWidget(controls)
        stops = [each for each in controls.findChildren(QWidget) if each.focusPolicy()]
        for before, after in pairwise([self.window(), *stops]):
            self.setTabOrder(before, after)

    def arrange(self, *views: QWidget, gallery_share: int = 42) -> None:
        """Show only these. The share is in per cent of the width."""
        for view in self._views:
            view.setVisible(view in views)
        self._row.setStretch(0, 100 - gallery_share)
        self._row.setStretch(1, gallery_share)

    def magnify(self, magnification: float) -> None:
        for plot in (self.chart, self.second_chart, self.plane):
            plot.magnify(magnification)

    def cancel(self) -> None:
        self.linker.cancel()
        self.relearner.cancel()

    def stop(self) -> None:
        self.cancel()
        for chart in (self.chart, self.second_chart):
            chart.glide.stop()
