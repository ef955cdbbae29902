"""The key to the map's colours."""

import numpy as np
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QColor, QPainter

from facesynth.core.style import Marker
from facesynth.inspection.colouring import Colouring
from facesynth.inspection.style import REMOVED
from facesynth_gui import theme
from facesynth_gui.views import painting
from facesynth_gui.views.map.stamps import stamp
from facesynth_gui.views.painted import PaintedView

_BAR = 170


class Key(PaintedView):
    """A colour bar, or a swatch for each value of a label."""

    def __init__(self) -> None:
        super().__init__("Key to the map's colours")
        self._colouring: Colouring | None = None

    def show_colouring(self, colouring: Colouring | None) -> None:
        self._colouring = colouring
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        colouring = self._colouring
        if not colouring or colouring.is_by_kind:
            return
        if colouring.ends:
            _scale(painter, area, colouring.colours, colouring.ends)
        for name, colour in zip(colouring.names, colouring.colours, strict=False):
            _entry(painter, area, name, Marker.CIRCLE, colour)
        if colouring.grey:
            _entry(painter, area, colouring.grey, Marker.CIRCLE, REMOVED.colour)
        _entry(painter, area, REMOVED.label, REMOVED.marker, theme.colours().text)


def _scale(painter: QPainter, area: QRectF, colours: list[str], ends: tuple[str, str]) -> None:
    _word(painter, area, ends[0], 8)
    edges = np.linspace(area.left(), area.left() + _BAR, len(colours) + 1).round()
    for colour, left, right in zip(colours, edges, edges[1:], strict=False):
        painter.fillRect(QRectF(left, area.center().y() - 4, right - left, 8), QColor(colour))
    area.setLeft(edges[-1] + 8)
    _word(painter, area, ends[1], 24)


def _entry(painter: QPainter, area: QRectF, text: str, marker: Marker, colour: str) -> None:
    stamp(painter, np.array([[area.left() + 6, area.center().y()]]), marker, colour, 1.15)
    area.setLeft(area.left() + 16)
    _word(painter, area, text, 14)


def _word(painter: QPainter, area: QRectF, text: str, gap: int) -> None:
    """Write at the left of the area, and take that part off it."""
    width = min(painter.fontMetrics().horizontalAdvance(text) + 2, 180)
    box = QRectF(area.left(), area.top(), width, area.height())
    painting.draw_line(painter, text, box, theme.colours().text)
    area.setLeft(box.right() + gap)
