"""The iterations, to scrub and play through, with their counts and loss."""

import numpy as np
import pyqtgraph as pg
from PyQt6.QtCore import QPointF, QSignalBlocker, Qt, QTimer, pyqtSignal
from PyQt6.QtGui import QColor, QHideEvent
from PyQt6.QtWidgets import QSlider

from facesynth.inspection.history import Round, iterations, rounds
from facesynth.inspection.style import REMOVED
from facesynth_gui import theme
from facesynth_gui.icons import icon
from facesynth_gui.inspection.inspector import Inspector
from facesynth_gui.views import painting
from facesynth_gui.views.parts import Card, action, button, label, named, note, row
from facesynth_gui.views.plot import Plot, add_bars

_STEP_MS = 800
_FADED = 0.4
"""The opacity of the iterations that are not on show."""
_MOST_TICKS = 12
_TIP = (
    "Bars: the samples kept, and in grey those removed. "
    "Line: the loss, which is the mean residual in squared grey levels."
)


class IterationPlot(Plot):
    """The loss above, and below it a bar of the samples kept and removed."""

    picked = pyqtSignal(int)

    def __init__(self) -> None:
        super().__init__("Counts and loss by iteration", _TIP)
        self.rounds: list[Round] = []
        self.shown = 0
        self._losses, self._counts = self.add_box(0), self.add_box(1)
        self._losses.setYRange(-0.3, 2.4)
        self._counts.setYRange(0, 1)
        self._axis = self.add_axis("bottom", self._counts, 2)
        self._axis.setHeight(18)
        self._all, self._kept = add_bars(self._counts), add_bars(self._counts)
        self._curve, self._label = pg.PlotDataItem(antialias=True), pg.TextItem()
        self._losses.addItem(self._curve)
        self._losses.addItem(self._label)

    def show_rounds(self, all_rounds: list[Round], shown: int) -> None:
        self.rounds, self.shown = all_rounds, shown
        self.refresh()

    def plot(self, colours: theme.Colours) -> None:
        self.grid.setVisible(bool(self.rounds))
        if not self.rounds:
            return
        count = len(self.rounds)
        x = np.arange(1, count + 1)
        for box in self._losses, self._counts:
            box.setXRange(0.5, count + 0.5)
        self._axis.setTicks([[(i, str(i)) for i in x[:: -(-count // _MOST_TICKS)]]])
        kept = [each.kept / (each.kept + each.removed) for each in self.rounds]
        for bars, colour, heights in (
            (self._all, REMOVED.colour, np.ones(count)),
            (self._kept, colours.accent, kept),
        ):
            faded = QColor(colour)
            faded.setAlphaF(_FADED)
            brushes = [pg.mkBrush(colour if i == self.shown else faded) for i in x]
            bars.setOpts(x=x, height=heights, width=min(0.6, count / 8), brushes=brushes)
        self._plot_loss(colours.warning)

    def _plot_loss(self, colour: str) -> None:
        """From its least at 0 to its greatest at 1. A method without residuals has none."""
        losses = np.array([each.loss for each in self.rounds])
        self._losses.setVisible(bool(np.isfinite(losses).all()))
        if not self._losses.isVisible():
            return
        x, y = np.arange(1, len(losses) + 1), 1 - (losses.max() - losses) / (np.ptp(losses) or 1)
        dots = {"symbol": "o", "symbolSize": 6, "symbolPen": None, "symbolBrush": colour}
        self._curve.setData(x, y, pen=self.pen(colour, 1.5), **dots)
        self._label.setFont(self.small_font())
        self._label.setText(f"loss {losses[self.shown - 1]:.1f}", colour)
        self._label.setAnchor(((self.shown - 0.5) / len(losses), 1))
        self._label.setPos(self.shown, y[self.shown - 1])

    def drag(self, pixel: QPointF) -> None:
        self.picked.emit(round(self._counts.mapSceneToView(pixel).x()))


class Timeline(Card):
    def __init__(self, inspector: Inspector) -> None:
        super().__init__()
        self._inspector, self._state = inspector, inspector.state
        self.play = action(self, "Play the Iterations", self._toggle, picture="play")
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "Iteration")
        self.slider.setPageStep(1)
        self.bars, self.counts = IterationPlot(), note()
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
        shown = snapshot.iteration if snapshot else 0
        self.bars.show_rounds(rounds(result.history) if snapshot and result else [], shown)
        with QSignalBlocker(self.slider):
            self.slider.setRange(1, max(len(self.bars.rounds), 1))
            self.slider.setValue(shown)
        self.slider.setEnabled(len(self.bars.rounds) > 1)
        self.play.setEnabled(len(self.bars.rounds) > 1)
        now = self.bars.rounds[shown - 1] if shown else None
        self.counts.setText(f"{now.kept:,} kept, {now.removed:,} removed" if now else "")
