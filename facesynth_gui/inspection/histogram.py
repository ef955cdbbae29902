"""The residuals, with the threshold as a line to drag."""

import numpy as np
from PyQt6.QtCore import QLineF, QRectF, Qt
from PyQt6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter

from facesynth.base.arrays import Floats
from facesynth.core.parameters import specs
from facesynth.inspection.overruling import preview, subject_to_threshold
from facesynth.inspection.style import REMOVED
from facesynth_gui import theme
from facesynth_gui.inspection.inspector import Inspector
from facesynth_gui.inspection.overlays import SPARED
from facesynth_gui.views import painting
from facesynth_gui.views.chart import Chart
from facesynth_gui.views.parts import Card, label, note, row

_BINS = 48
_TEXT = 16
_SIDE = 12
_TICKS = 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100
_KEYS = {Qt.Key.Key_Left.value: 1 / 1.06, Qt.Key.Key_Right.value: 1.06}
_TIP = (
    "Residuals, in multiples of a reference. That is their median (for Motion, the photos'), "
    "held within bounds that the photos set, so a clean turn may lie well below 1.\n"
    "Drag the line, or hold an arrow key: the map shows what would change at first. "
    "Letting go relearns, which may remove many more."
)


class Histogram(Chart):
    """Of the samples whose fate the threshold decides, on a logarithmic axis."""

    def __init__(self, inspector: Inspector) -> None:
        super().__init__("Threshold", _TIP)
        self._inspector = inspector
        self._span = 0.5, 4.0
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.SplitHCursor)
        inspector.changed.connect(self._measure)
        inspector.previewed.connect(self.update)
        inspector.state.choices_changed.connect(self.update)

    @property
    def threshold(self) -> float:
        return self._inspector.threshold or self._inspector.state.choices.parameters.threshold

    def x_of(self, residuals: Floats | float) -> Floats:
        logs = np.log(np.clip(residuals, *self._span))
        return np.asarray(np.interp(logs, np.log(self._span), (_SIDE, self.width() - _SIDE)))

    def draw(self, painter: QPainter, area: QRectF) -> None:
        colours, floor, x = theme.colours(), area.bottom() - _TEXT, float(self.x_of(self.threshold))
        edges = np.linspace(_SIDE, self.width() - _SIDE, _BINS + 1)
        groups = self._groups()
        counts = np.array([np.histogram(self.x_of(group), edges)[0] for group in groups.values()])
        heights = counts * (floor - _TEXT - 4) / max(counts.sum(axis=0).max(), 1)
        heights[counts > 0] = heights[counts > 0].clip(1.5)
        for ink, own, reach in zip(groups, heights, heights.cumsum(axis=0), strict=True):
            for i in np.flatnonzero(own):
                bar = QRectF(edges[i], floor - reach[i], edges[1] - edges[0] - 1, own[i])
                painter.fillRect(bar, QColor(ink))
        painter.setPen(painting.pen(colours.border))
        painter.drawLine(QLineF(edges[0], floor + 0.5, edges[-1], floor + 0.5))
        for tick in (tick for tick in _TICKS if self._span[0] <= tick <= self._span[1]):
            box = QRectF(float(self.x_of(tick)) - 20, floor + 1, 40, _TEXT)
            painting.draw_line(painter, f"{tick:g}", box, colours.muted, painting.CENTRE)
        painter.setPen(painting.pen(colours.text, 2))
        painter.drawLine(QLineF(x, _TEXT, x, floor))
        handle = QRectF(min(max(x - 24, 0), area.right() - 48), 0, 48, _TEXT + 2)
        painting.fill(painter, handle, QColor(colours.text), 6)
        painting.draw_line(painter, f"{self.threshold:g}×", handle, colours.card, painting.CENTRE)

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        if event:
            ends = _SIDE, self.width() - _SIDE
            self._try(float(np.exp(np.interp(event.position().x(), ends, np.log(self._span)))))

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        self._inspector.apply_threshold()

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if event and (factor := _KEYS.get(event.key())):
            self._try(self.threshold * factor + 0.005 * np.sign(factor - 1))
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent | None) -> None:
        if event and event.key() in _KEYS and not event.isAutoRepeat():
            self._inspector.apply_threshold()

    def _try(self, threshold: float) -> None:
        self._inspector.try_threshold(round(_allowed(threshold), 2))

    def _groups(self) -> dict[str, Floats]:
        """The residuals under each colour, from the bottom of the stack."""
        inspector, colours = self._inspector, theme.colours()
        snapshot = inspector.snapshot
        assert snapshot
        subject = subject_to_threshold(snapshot, inspector.edits)
        going, spared = preview(snapshot, self.threshold, inspector.edits)
        masks = {
            colours.accent: subject & snapshot.kept & ~going,
            REMOVED.colour: subject & ~snapshot.kept & ~spared,
            colours.warning: going,
            SPARED: spared,
        }
        return {ink: snapshot.residuals[mask] for ink, mask in masks.items()}

    def _measure(self) -> None:
        snapshot = self._inspector.snapshot
        self.say(self._inspector.unjudged)
        self.setEnabled(not self.message)
        if snapshot and not self.message:
            low, high = np.nanquantile(snapshot.residuals, (0.01, 1))
            limit = snapshot.parameters.threshold
            self._span = _allowed(min(low, limit) / 1.3), _allowed(max(high, limit) * 1.3)


def _allowed(threshold: float) -> float:
    limits = dict(specs())["threshold"].limits
    assert limits
    return float(np.clip(threshold, *limits))


class ThresholdCard(Card):
    def __init__(self, inspector: Inspector) -> None:
        super().__init__()
        self._inspector = inspector
        self.histogram, self.outcome = Histogram(inspector), note()
        self.outcome.setAlignment(painting.RIGHT)
        header = row(label("Residual ÷ reference", "heading"), self.outcome)
        header.setStretch(1, 1)
        self.fill(header, self.histogram)
        inspector.changed.connect(self._show)
        inspector.previewed.connect(self._show)

    def _show(self) -> None:
        inspector = self._inspector
        snapshot = inspector.snapshot
        if inspector.unjudged or not snapshot:
            text = ""
        elif inspector.threshold is None:
            is_on = snapshot.parameters.condition_1
            text = "Drag the threshold" if is_on else "Drag to turn Condition 1 on"
        else:
            going, spared = preview(snapshot, inspector.threshold, inspector.edits)
            text = f"At first {going.sum():,} go, {spared.sum():,} return"
        self.outcome.setText(text)
