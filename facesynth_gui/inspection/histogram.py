"""The residuals, with the threshold as a line to drag."""

import numpy as np
import pyqtgraph as pg
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter

from facesynth.base.arrays import Floats
from facesynth.core.parameters import specs
from facesynth.inspection.overruling import preview, subject_to_threshold
from facesynth.inspection.style import REMOVED
from facesynth_gui import theme
from facesynth_gui.inspection.inspector import Inspector
from facesynth_gui.inspection.overlays import SPARED
from facesynth_gui.views import painting
from facesynth_gui.views.parts import Card, label, note, row
from facesynth_gui.views.plot import Plot, add_bars

_BINS = 48
_TICKS = 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100
_LEAST_BAR = 0.015
"""Of the tallest bar, so that a lone sample can be seen."""
_LOW_QUANTILE = 0.01
"""The axis starts here, since a residual near 0 would stretch a logarithmic one without end."""
_MARGIN = 1.3
"""The axis reaches this factor beyond the residuals, so that the line can be put past them all."""
_DECIMALS = 2
_KEY_FACTOR = 1.06
"""An arrow key moves the line by about one bin."""
_KEYS = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}
_TIP = (
    "Residuals, in multiples of a reference. That is their median (for Motion, the photos'), "
    "held within bounds that the photos set, so a clean turn may lie well below 1.\n"
    "Drag the line, or hold an arrow key: the map shows what would change at first. "
    "Letting go relearns, which may remove many more."
)


class Histogram(Plot):
    """Of the samples whose fate the threshold decides. The plot's x is the residual's logarithm."""

    def __init__(self, inspector: Inspector) -> None:
        super().__init__("Threshold", _TIP)
        self._inspector = inspector
        self._span = 0.5, 4.0
        self.grid.setContentsMargins(12, 0, 12, 0)
        self._box = self.add_box(0)
        self._box.setYRange(0, 1.25)
        axis = self.add_axis("bottom", self._box, 1)
        axis.setHeight(18)
        axis.setTicks([[(np.log(tick), f"{tick:g}") for tick in _TICKS]])
        self._bars, self._line = add_bars(self._box), pg.InfiniteLine()
        self._box.addItem(self._line)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setCursor(Qt.CursorShape.SplitHCursor)
        inspector.changed.connect(self._show)
        inspector.previewed.connect(self.refresh)
        inspector.state.choices_changed.connect(self.refresh)

    @property
    def threshold(self) -> float:
        return self._inspector.threshold or self._inspector.state.choices.parameters.threshold

    def x_of(self, residual: float) -> float:
        """In pixels from the widget's left."""
        return float(self._box.mapViewToScene(QPointF(float(self._log(residual)), 0)).x())

    def plot(self, colours: theme.Colours) -> None:
        if not self._inspector.snapshot:
            return
        low, high = np.log(self._span)
        edges, groups = np.linspace(low, high, _BINS + 1), self._groups()
        counts = np.array([np.histogram(self._log(group), edges)[0] for group in groups.values()])
        heights = (counts / max(counts.sum(axis=0).max(), 1)).clip(_LEAST_BAR * (counts > 0))
        group, place = np.nonzero(counts)
        brushes = [pg.mkBrush(colour) for colour in groups]
        self._box.setXRange(low, high)
        self._bars.setOpts(
            x=(edges[place] + edges[place + 1]) / 2,
            width=0.85 * (edges[1] - edges[0]),
            y1=heights.cumsum(axis=0)[group, place],
            height=heights[group, place],
            brushes=[brushes[each] for each in group],
        )
        self._line.setPen(self.pen(colours.text, 2))
        self._line.setPos(float(self._log(self.threshold)))

    def drawForeground(self, painter: QPainter, area: QRectF) -> None:
        """The line's handle, which shows its value."""
        super().drawForeground(painter, area)
        if not self.message:
            colours, text = theme.colours(), f"{self.threshold:g}×"
            handle = QRectF(0, 0, 48, 18)
            handle.moveLeft(min(max(self.x_of(self.threshold) - 24, 0), self.width() - 48))
            painter.setFont(self.small_font())
            painting.fill(painter, handle, QColor(colours.text), 6)
            painting.draw_line(painter, text, handle, colours.card, painting.CENTRE)

    def drag(self, pixel: QPointF) -> None:
        self._try(float(np.clip(np.exp(self._box.mapSceneToView(pixel).x()), *self._span)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._inspector.apply_threshold()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if sign := _KEYS.get(event.key()):
            # Half of the last decimal keeps rounding from undoing a small step.
            self._try(self.threshold * _KEY_FACTOR**sign + sign * 10**-_DECIMALS / 2)
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() in _KEYS and not event.isAutoRepeat():
            self._inspector.apply_threshold()

    def _try(self, threshold: float) -> None:
        self._inspector.try_threshold(round(_allowed(threshold), _DECIMALS))

    def _log(self, residuals: Floats | float) -> Floats:
        return np.asarray(np.log(np.clip(np.asarray(residuals, float), *self._span)))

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
        return {colour: snapshot.residuals[mask] for colour, mask in masks.items()}

    def _show(self) -> None:
        snapshot, message = self._inspector.snapshot, self._inspector.no_residuals_reason
        if snapshot and not message:
            limit = snapshot.parameters.threshold
            auxiliary = np.append(snapshot.residuals[~snapshot.samples.is_original], [limit])
            low, high = np.nanquantile(auxiliary, (_LOW_QUANTILE, 1))
            self._span = _allowed(min(low, limit) / _MARGIN), _allowed(max(high, limit) * _MARGIN)
        self.setEnabled(not message)
        self.say(message)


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
        if inspector.no_residuals_reason or not snapshot:
            text = ""
        elif inspector.threshold is None:
            is_on = snapshot.parameters.condition_1
            text = "Drag the line" if is_on else "Drag to turn Condition 1 on"
        else:
            going, spared = preview(snapshot, inspector.threshold, inspector.edits)
            text = f"At first {going.sum():,} go, {spared.sum():,} return"
        self.outcome.setText(text)
