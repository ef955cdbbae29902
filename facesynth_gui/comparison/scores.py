"""An evaluation's table, and its plot of error by pose."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from PyQt6.QtCore import QLineF, QPointF, QRectF
from PyQt6.QtGui import QPainter, QPolygonF
from PyQt6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from facesynth.core.method import Method
from facesynth.evaluation.results import HEADINGS, Summary
from facesynth.inspection.style import style_of
from facesynth_gui import theme
from facesynth_gui.views import painting
from facesynth_gui.views.chart import Chart
from facesynth_gui.views.map.stamps import stamp
from facesynth_gui.views.parts import named, plain_table

_LEGEND = 170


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


class ErrorPlot(Chart):
    def __init__(self, title: str, methods: Mapping[str, Method]) -> None:
        super().__init__(title)
        self._methods = methods
        self.errors: dict[str, dict[float, float]] = {}
        """As `error_by_pose` gives them."""

    def draw(self, painter: QPainter, area: QRectF) -> None:
        plot = area.adjusted(46, 28, -_LEGEND, -36)
        highest = max((max(own.values()) for own in self.errors.values()), default=0)
        top = self._draw_axes(painter, plot, max(highest, 1))
        for place, (name, own) in enumerate(self.errors.items()):
            style = style_of(self._methods[name])
            size = plot.width(), -plot.height() / top
            pixels = np.array(list(own.items())) * size + (plot.left(), plot.bottom())
            painter.setPen(painting.pen(style.colour, 1.6))
            painter.drawPolyline(QPolygonF([QPointF(*pixel) for pixel in pixels]))
            entry = QRectF(plot.right() + 34, plot.top() + 19 * place, _LEGEND - 34, 18)
            swatch = entry.left() - 12, entry.center().y()
            stamp(painter, np.vstack([pixels, swatch]), style.marker, style.colour, 0.85)
            painting.draw_line(painter, style.label, entry, theme.colours().text)

    def _draw_axes(self, painter: QPainter, plot: QRectF, highest: float) -> float:
        """Return the error at the top."""
        colours, unit = theme.colours(), 10.0 ** math.floor(math.log10(highest / 5))
        step = next(unit * each for each in (1, 2, 5, 10) if 5 * unit * each >= highest)
        steps = math.ceil(highest / step)
        for tick in range(steps + 1):
            y = round(plot.bottom() - plot.height() * tick / steps) + 0.5
            painter.setPen(painting.pen(colours.border))
            painter.drawLine(QLineF(plot.left(), y, plot.right(), y))
            box = QRectF(0, y - 8, plot.left() - 8, 16)
            painting.draw_line(painter, f"{tick * step:g}", box, colours.muted, painting.RIGHT)
        for share in 0, 0.25, 0.5, 0.75, 1:
            box = QRectF(plot.left() + share * plot.width() - 24, plot.bottom() + 3, 48, 16)
            painting.draw_line(painter, f"{share:.0%}", box, colours.muted, painting.CENTRE)
        foot = QRectF(plot.left(), plot.bottom() + 18, plot.width(), 16)
        painting.draw_line(painter, "Way through the turn", foot, colours.muted, painting.CENTRE)
        head = QRectF(plot.left(), 2, plot.width(), 18)
        painting.draw_line(painter, self.accessibleName(), head, colours.text)
        return step * steps
