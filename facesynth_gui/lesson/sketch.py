"""Marks in the coordinates of a plot, at sizes in pixels."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np
from PyQt6.QtCore import QLineF, QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QFont, QIcon, QPainter, QPaintEvent, QPolygonF
from PyQt6.QtWidgets import QSizePolicy, QWidget

from facesynth.base.arrays import Floats
from facesynth.core.style import Style
from facesynth.teaching.text import Words
from facesynth_gui import theme
from facesynth_gui.lesson.controls import reach_by_tab
from facesynth_gui.lesson.prose import largest
from facesynth_gui.views import painting
from facesynth_gui.views.map.layers import marker_icon
from facesynth_gui.views.parts import named

_TURBO = cv2.applyColorMap(np.arange(20, 241, dtype=np.uint8), cv2.COLORMAP_TURBO).reshape(-1, 3)
"""Blue, green and red, without its darkest ends, which a dark background would hide."""


class Drawn(QWidget):
    """A plot that paints itself and is worked by dragging. Its words name it and its keys."""

    def __init__(self, words: Words) -> None:
        super().__init__()
        self.magnification = 1.0
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        reach_by_tab(named(self, words("name"))).setAccessibleDescription(words("keys"))

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def magnify(self, magnification: float) -> None:
        self.magnification = magnification
        self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(painting.SMOOTH)
            self.draw(painter)
            if self.hasFocus():
                frame = QRectF(self.rect()).adjusted(1, 1, -1, -1)
                painting.outline(painter, frame, painting.pen(theme.colours().accent, 2))


class Sketch:
    def __init__(self, painter: QPainter, to_pixels: Callable[[Floats], Floats]) -> None:
        self._painter, self._to_pixels = painter, to_pixels
        self.colours = theme.colours()

    def rings(self, points: Floats, colour: str, radius: float = 9) -> None:
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        self._painter.setPen(painting.pen(colour, radius / 4))
        for at in self._pixels(points):
            self._painter.drawEllipse(at, float(radius), float(radius))

    def dots(self, points: Floats, colour: str, radius: float = 8) -> None:
        self._painter.setBrush(QColor(colour))
        self._painter.setPen(painting.pen(self.colours.card, radius / 4))
        for at in self._pixels(points):
            self._painter.drawEllipse(at, float(radius), float(radius))

    def graded(self, points: Floats, values: Floats, radius: float) -> None:
        """Dots (n, 2) in the colours of their values (n,), from blue at 0 to red at 1."""
        colours = _TURBO[(values.clip(0, 1) * (len(_TURBO) - 1)).astype(int), ::-1].tolist()
        self._painter.setPen(painting.pen(self.colours.card, radius / 8))
        for at, colour in zip(self._pixels(points), colours, strict=True):
            self._painter.setBrush(QColor(*colour))
            self._painter.drawEllipse(at, float(radius), float(radius))

    def markers(self, points: Floats, style: Style, side: float) -> None:
        icon = marker_icon(style)
        for at in self._pixels(points):
            box = QRectF(at.x() - side / 2, at.y() - side / 2, side, side)
            icon.paint(self._painter, box.toRect(), state=QIcon.State.On)

    def line(self, points: Floats, colour: str, width: float = 2, dashed: bool = False) -> None:
        self._painter.setPen(painting.pen(colour, width, dashed=dashed))
        self._painter.drawPolyline(QPolygonF(self._pixels(points)))

    def spokes(self, hub: Floats, ends: Floats, colour: str) -> None:
        [start] = self._pixels(hub)
        self._painter.setPen(painting.pen(colour, 1.3, 0.75))
        for end in self._pixels(ends):
            self._painter.drawLine(QLineF(start, end))

    def patch(self, points: Floats, colour: str, opacity: float) -> None:
        """A rounded sheet that covers the points."""
        around = 9 * np.exp(2j * np.pi * np.arange(12) / 12).view(float).reshape(-1, 1, 2)
        hull = cv2.convexHull((self._to_pixels(points) + around).reshape(-1, 2).astype(np.float32))
        shade = QColor(colour)
        shade.setAlphaF(opacity)
        self._painter.setBrush(shade)
        self._painter.setPen(painting.pen(colour, 1.2, min(3 * opacity, 1)))
        self._painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in hull[:, 0].tolist()]))

    def _pixels(self, points: Floats) -> list[QPointF]:
        return [QPointF(x, y) for x, y in self._to_pixels(points).reshape(-1, 2).tolist()]


def draw_legend(painter: QPainter, styles: Sequence[Style], box: QRectF) -> None:
    """In one row, at the painter's type size or as much smaller as it takes."""

    def widths() -> list[float]:
        metrics = painter.fontMetrics()
        return [metrics.horizontalAdvance(style.label) + 1.7 * metrics.height() for style in styles]

    def fits(font: QFont) -> bool:
        painter.setFont(font)
        return sum(widths()) <= box.width()

    painter.setFont(largest(painter.font(), fits))
    left, em = box.center().x() - sum(widths()) / 2, painter.fontMetrics().height()
    for style, width in zip(styles, widths(), strict=True):
        sign = QRectF(left, box.center().y() - em / 2, em, em)
        marker_icon(style).paint(painter, sign.toRect(), state=QIcon.State.On)
        words = QRectF(sign.right() + 0.1 * em, box.top(), width, box.height())
        painting.draw_line(painter, style.label, words, theme.colours().text)
        left += width
