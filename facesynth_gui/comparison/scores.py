"""An evaluation's table, and its plot of error by pose."""

from collections.abc import Mapping, Sequence

import pyqtgraph as pg
from PyQt6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from facesynth.core.method import Method
from facesynth.evaluation.results import HEADINGS, Summary
from facesynth.inspection.style import style_of
from facesynth_gui import theme
from facesynth_gui.views import painting
from facesynth_gui.views.map.layers import SYMBOLS
from facesynth_gui.views.parts import named, plain_table
from facesynth_gui.views.plot import Plot

_LEGEND_WIDTH = 180
_PADDING = 0.045
"""Of each range, so that the labels at its ends have room."""


class ScoreTable(QTableWidget):
    def __init__(self) -> None:
        super().__init__(0, len(HEADINGS))
        named(self, "Scores")
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        for column, heading in enumerate(HEADINGS):
            self.setHorizontalHeaderItem(column, _cell(heading, column))
        across = plain_table(self, 28)
        across.setMinimumSectionSize(76)
        across.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        across.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def show_summaries(self, summaries: Sequence[Summary], methods: Mapping[str, Method]) -> None:
        """By protocol, best first."""
        self.setRowCount(0)
        self.setRowCount(len(summaries))
        protocols = [each.protocol for each in summaries]
        ranked = sorted(summaries, key=lambda each: (protocols.index(each.protocol), each.mse))
        for place, each in enumerate(ranked):
            texts = methods[each.method].title, each.protocol.value.title(), *each.figures
            is_best = not place or ranked[place - 1].protocol is not each.protocol
            for column, text in enumerate(texts):
                cell, font = _cell(text, column), self.font()
                font.setBold(is_best)
                cell.setFont(font)
                self.setItem(place, column, cell)


def _cell(text: str, column: int) -> QTableWidgetItem:
    cell = QTableWidgetItem(text)
    cell.setTextAlignment(painting.RIGHT if column > 1 else painting.LEFT)
    return cell


class ErrorPlot(Plot):
    """A line for each method: its error against the way through the turn."""

    def __init__(self, title: str, methods: Mapping[str, Method]) -> None:
        super().__init__(title)
        self.errors: dict[str, dict[float, float]] = {}
        """As `error_by_pose` gives them."""
        self._styles = {name: style_of(method) for name, method in methods.items()}
        self._title = self.grid.addLabel(title, 0, 1, justify="left")
        self._box = self.add_box(1, 1)
        left = self.add_axis("left", self._box, 1, 0)
        left.setWidth(46)
        left.setGrid(255)
        left.setZValue(self._box.zValue() - 1)
        left.setStyle(tickAlpha=255)
        left.setTickDensity(1.6)
        self._bottom = self.add_axis("bottom", self._box, 2, 1)
        self._bottom.setTicks([[(i / 4, f"{i / 4:.0%}") for i in range(5)]])
        self._legend = pg.LegendItem(frame=False, verSpacing=-2)
        self._legend.setParentItem(self._box.parentItem())
        self._legend.anchor((0, 0), (1, 0), (-_LEGEND_WIDTH + 8, 14))
        self.grid.setContentsMargins(0, 0, _LEGEND_WIDTH, 0)
        self._curves = {name: pg.PlotDataItem(antialias=True) for name in methods}
        for curve in self._curves.values():
            self._box.addItem(curve)

    def show_errors(self, errors: dict[str, dict[float, float]]) -> None:
        self.errors = errors
        self.setVisible(bool(errors))
        self.refresh()

    def plot(self, colours: theme.Colours) -> None:
        size = f"{self.small_font().pointSizeF():.1f}pt"
        self._title.setText(self.accessibleName(), color=colours.text, size=size)
        self._bottom.setLabel("Way through the turn", color=colours.muted, **{"font-size": size})
        self._legend.clear()
        self._legend.setLabelTextColor(colours.text)
        self._legend.setLabelTextSize(size)
        for name, curve in self._curves.items():
            curve.setVisible(name in self.errors)
        for name, own in self.errors.items():
            style = self._styles[name]
            symbol, width = SYMBOLS[style.marker]
            self._curves[name].setData(
                list(own),
                list(own.values()),
                pen=self.pen(style.colour, 1.6),
                symbol=symbol,
                symbolSize=0.85 * width,
                symbolPen=None,
                symbolBrush=style.colour,
            )
            self._legend.addItem(self._curves[name], style.label)
        for _, label in self._legend.items:
            self._legend.layout.setAlignment(label, painting.LEFT)
        highest = max((max(own.values()) for own in self.errors.values()), default=0)
        self._box.setRange(xRange=(0, 1), yRange=(0, 1.04 * max(highest, 1)), padding=_PADDING)
