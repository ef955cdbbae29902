"""The iterations, to scrub and play through, with their counts and loss."""

import math

from PyQt6.QtCore import QPointF, QRectF, QSignalBlocker, Qt, QTimer, pyqtSignal
from PyQt6.QtGui import QColor, QHideEvent, QMouseEvent, QPainter, QPolygonF
from PyQt6.QtWidgets import QSlider

from facesynth.inspection.history import Round, iterations, rounds
from facesynth.inspection.style import REMOVED
from facesynth_gui import theme
from facesynth_gui.icons import icon
from facesynth_gui.inspection.inspector import Inspector
from facesynth_gui.views import painting
from facesynth_gui.views.chart import Chart
from facesynth_gui.views.parts import Card, action, button, label, named, note, row

_STEP_MS = 800
_TEXT = 15
_TIP = (
    "Bars: the samples kept, and in grey those removed. "
    "Line: the loss, which is the mean residual in squared grey levels."
)


class Bars(Chart):
    picked = pyqtSignal(int)

    def __init__(self) -> None:
        super().__init__("Counts and loss by iteration", _TIP)
        self.rounds: list[Round] = []
        self.shown = 0

    def draw(self, painter: QPainter, area: QRectF) -> None:
        colours, width = theme.colours(), area.width() / max(len(self.rounds), 1)
        losses = [each.loss for each in self.rounds if not math.isnan(each.loss)]
        top, floor = 0.42 * area.height() if losses else 4, area.bottom() - _TEXT
        points = []
        for place, each in enumerate(self.rounds):
            middle, is_shown = (place + 0.5) * width, each.iteration == self.shown
            bar = QRectF(0, top, min(0.6 * width, 44), floor - top)
            bar.moveLeft(middle - bar.width() / 2)
            painter.setOpacity(1 if is_shown else 0.4)
            painter.fillRect(bar, QColor(REMOVED.colour))
            bar.setTop(floor - bar.height() * each.kept / (each.kept + each.removed))
            painter.fillRect(bar, QColor(colours.accent))
            painter.setOpacity(1)
            if is_shown or width > 20:
                foot = QRectF(middle - 20, floor, 40, _TEXT)
                ink = colours.text if is_shown else colours.muted
                painting.draw_line(painter, str(each.iteration), foot, ink, painting.CENTRE)
            if losses:
                drop = (max(losses) - each.loss) / (max(losses) - min(losses) or 1)
                points.append(QPointF(middle, _TEXT + 4 + drop * (top - _TEXT - 10)))
        self._draw_loss(painter, points, area)

    def _draw_loss(self, painter: QPainter, points: list[QPointF], area: QRectF) -> None:
        if not points:
            return
        ink, at = theme.colours().warning, points[self.shown - 1]
        painter.setPen(painting.pen(ink, 1.5))
        painter.drawPolyline(QPolygonF(points))
        painter.setPen(painting.pen(ink, 6))
        painter.drawPoints(QPolygonF(points))
        box = QRectF(min(max(at.x() - 36, 0), area.right() - 72), at.y() - _TEXT - 4, 72, _TEXT)
        text = f"loss {self.rounds[self.shown - 1].loss:.1f}"
        painting.draw_line(painter, text, box, ink, painting.CENTRE)

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        if event:
            self.picked.emit(1 + int(len(self.rounds) * event.position().x() / self.width()))

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        self.mousePressEvent(event)


class Timeline(Card):
    def __init__(self, inspector: Inspector) -> None:
        super().__init__()
        self._inspector, self._state = inspector, inspector.state
        self.play = action(self, "Play the Iterations", self._toggle, picture="play")
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "Iteration")
        self.slider.setPageStep(1)
        self.bars, self.counts = Bars(), note()
        self.counts.setAlignment(painting.RIGHT)
        self._clock = QTimer(self)
        self._clock.setInterval(_STEP_MS)
        header = row(label("Iterations", "heading"), self.counts)
        header.setStretch(1, 1)
        self.fill(header, self.bars, row(button(self.play), self.slider))
        self._clock.timeout.connect(self._advance)
        self.bars.picked.connect(self.slider.setValue)
        self.slider.valueChanged.connect(self._rewind)
        inspector.changed.connect(self._show)

    def hideEvent(self, event: QHideEvent | None) -> None:
        self._run(False)

    def _toggle(self) -> None:
        self._run(not self._clock.isActive())
        if self._clock.isActive() and self.slider.value() == self.slider.maximum():
            self.slider.setValue(1)

    def _advance(self) -> None:
        self.slider.setValue(self.slider.value() + 1)
        self._run(self.slider.value() < self.slider.maximum())

    def _run(self, runs: bool) -> None:
        if runs:
            self._clock.start()
        else:
            self._clock.stop()
        self.play.setIcon(icon("pause" if runs else "play"))

    def _rewind(self, iteration: int) -> None:
        if result := self._state.result:
            self._state.rewind(iterations(result.history)[iteration - 1])

    def _show(self) -> None:
        snapshot, result = self._inspector.snapshot, self._state.result
        self.bars.rounds = rounds(result.history) if snapshot and result else []
        shown = self.bars.shown = snapshot.iteration if snapshot else 0
        self.bars.update()
        with QSignalBlocker(self.slider):
            self.slider.setRange(1, max(len(self.bars.rounds), 1))
            self.slider.setValue(shown)
        self.slider.setEnabled(len(self.bars.rounds) > 1)
        self.play.setEnabled(len(self.bars.rounds) > 1)
        now = self.bars.rounds[shown - 1] if shown else None
        self.counts.setText(f"{now.kept:,} kept, {now.removed:,} removed" if now else "")
