"""Gives the lesson in a window that nobody sees, and keeps its figures for a hand-out."""

from collections.abc import Generator, Iterator, Sequence

import numpy as np
from PyQt6.QtCore import QObject, Qt, QTimer, pyqtSignal
from PyQt6.QtGui import QPixmap
from PyQt6.QtWidgets import QProgressBar, QProgressDialog, QWidget

from facesynth.base.arrays import Image
from facesynth.export.html import picture_uri
from facesynth.teaching.handout import Figure, Section, Still
from facesynth.teaching.materials import Materials
from facesynth.teaching.text import Tables
from facesynth_gui import theme
from facesynth_gui.lesson.controls import Slider
from facesynth_gui.lesson.steps import STEPS
from facesynth_gui.lesson.window import LessonWindow
from facesynth_gui.state import State
from facesynth_gui.views.painting import pixels_of
from facesynth_gui.worker import Worker

_WINDOW_SIZE = 1760, 990
"""In pixels of the device. Its figures then print at about 200 to the inch."""
_STILLS = 7
_TICK_MS = 15


class Recorder(QObject):
    """It works a figure at a time, so that the main window stays alive behind its progress."""

    recorded = pyqtSignal(list)
    """Every step's `Section`. If it is cancelled or fails, nothing is sent."""

    def __init__(
        self,
        work: State,
        text: Tables,
        made: Materials | None,
        workers: Sequence[Worker],
        parent: QWidget,
    ) -> None:
        super().__init__(parent)
        self._text, self._workers = text, workers
        self._was_dark = theme.colours() is theme.DARK
        if self._was_dark:  # Paper is white.
            theme.apply(theme.Theme.LIGHT)
        self.lesson = LessonWindow(work, text, made, workers, parent)
        self.lesson.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.lesson.resize(*(round(side / parent.devicePixelRatioF()) for side in _WINDOW_SIZE))
        self.lesson.show()
        self.progress = QProgressDialog("Drawing the lesson…", "Cancel", 0, len(STEPS), parent)
        # A modal dialog's own `setValue` handles events, in the middle of a step.
        self._bar = QProgressBar()
        self._bar.setRange(0, len(STEPS))
        self.progress.setBar(self._bar)
        self.progress.setModal(True)
        self.progress.canceled.connect(self._end)
        self.progress.show()
        for worker in workers:
            worker.failed.connect(self._end)
        work.closed.connect(self._end)
        self._work = self._record()
        self._clock = QTimer(self)
        self._clock.timeout.connect(self._advance)
        self._clock.start(_TICK_MS)

    def _advance(self) -> None:
        try:
            if not any(worker.busy for worker in self._workers):
                next(self._work, None)
        except Exception:
            self._end()
            raise

    def _record(self) -> Iterator[None]:
        """After each `yield`, whatever the lesson was computing is done."""
        lesson, sections = self.lesson, []
        for index, kind in enumerate(STEPS):
            lesson.go_to(index)
            step, figures = lesson.step, []
            assert step
            if (sweeping := step.slider.sweeping).state() is sweeping.State.Running:
                sweeping.setCurrentTime(sweeping.duration())
            for _ in step.printed_figures():
                figures.append((yield from self._figure(step.slider)))
            latex, equation = self._text[kind.key]["equation"], lesson.materials.equations[kind.key]
            sections.append(Section(step.words.script, latex, equation, figures))
            self._bar.setValue(index + 1)
        self._end()
        self.recorded.emit(sections)

    def _figure(self, slider: Slider) -> Generator[None, None, Figure]:
        bar, stage, stills = slider.bar, self.lesson.stage, []
        first = bar.value()
        values = np.unique(np.linspace(bar.minimum(), bar.maximum(), _STILLS).round().astype(int))
        values[np.abs(values - first).argmin()] = first
        for value in values.tolist():
            bar.setValue(value)
            yield
            stage.chart.glide.setCurrentTime(stage.chart.glide.duration())
            picture = picture_uri(_on_white(stage.figure))
            stills.append(Still(picture, slider.reading.text(), stage.readout.text))
        bar.setValue(first)
        return Figure(bar.accessibleName(), stills, values.tolist().index(first))

    def _end(self) -> None:
        if self._clock.isActive():
            self._clock.stop()
            self.lesson.close()
            self.progress.hide()
            self.progress.deleteLater()
            self.deleteLater()
            if self._was_dark:
                theme.apply(theme.Theme.DARK)


def _on_white(figure: QWidget) -> Image:
    paper = QPixmap(figure.size() * figure.devicePixelRatioF())
    paper.setDevicePixelRatio(figure.devicePixelRatioF())
    paper.fill(Qt.GlobalColor.white)
    figure.render(paper, flags=QWidget.RenderFlag.DrawChildren)
    return pixels_of(paper)
