"""Captioned faces in a grid, with one magnifier for all of them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PyQt6.QtCore import QPointF, QRectF, QSizeF, Qt
from PyQt6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPixmap, QWheelEvent

from facesynth.base.arrays import Image
from facesynth.base.photos import Box
from facesynth_gui import theme
from facesynth_gui.views import painting
from facesynth_gui.views.painted import PaintedView
from facesynth_gui.views.parts import ARROWS, ZOOM_KEYS, action

_LENS = "#f08c00"
_GAP = 12
_LINE = 18
_INSET = 0.5
"""The magnified part's share of a face's shorter side."""
_OVERHANG = 0.22
"""How far it juts out to the right, as a share of the width, to leave the mouth clear."""
_KEY_STEP = 0.02
_ZOOM_STEP = 1.2
_WHEEL_ZOOM = 1.001
"""For each of the 120 units of a wheel's notch."""
_LEAST_SIDE, _GREATEST_SIDE = 0.05, 0.4
"""Of the magnified square, as shares of a face's shorter side."""


class Panel(NamedTuple):
    title: str
    images: tuple[Image, ...]
    """Side by side."""
    remark: str = ""
    is_marked: bool = False


class Panels(PaintedView):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.panels: Sequence[Panel] = ()
        self.boxes: list[QRectF] = []
        """Where each image was last drawn."""
        self._pictures: list[list[QPixmap]] = []
        self._centre, self._side = QPointF(0.5, 0.42), 0.18
        self.magnifier = action(self, "Magnifier", self.update, "Ctrl+L", "zoom in", True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleDescription("The arrow keys move the magnifier, and + and - zoom it.")
        self.setMinimumSize(400, 220)

    @property
    def detail(self) -> Box | None:
        """The square that is magnified."""
        if not (self.panels and self.magnifier.isChecked()):
            return None
        rows, columns = self.panels[0].images[0].shape[:2]
        width, height = (self._side * min(rows, columns) / side for side in (columns, rows))
        left = min(max(self._centre.x() - width / 2, 0), 1 - width)
        top = min(max(self._centre.y() - height / 2, 0), 1 - height)
        return Box(left, top, left + width, top + height)

    @property
    def _widening(self) -> float:
        return 1 + _OVERHANG * self.magnifier.isChecked()

    def show_panels(self, panels: Sequence[Panel]) -> None:
        self.panels, self.boxes = panels, []
        self._pictures = [[painting.pixmap(image) for image in panel.images] for panel in panels]
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        self.boxes, colours = [], theme.colours()
        if not self.panels:
            painting.fill(painter, area, QColor(colours.window), 8)
            return
        for panel, pictures, cell in zip(self.panels, self._pictures, self._cells(), strict=True):
            width = cell.width() / max(map(len, self._pictures))
            start = cell.center().x() - width * len(pictures) / 2
            for place, picture in enumerate(pictures):
                left, own = start + place * width, width / self._widening - 2
                room = QRectF(left, cell.top(), own, cell.height())
                self.boxes.append(QRectF(painting.fitted(picture, room).toRect()))
                painting.draw_picture(painter, picture, self.boxes[-1])
                self._magnify(painter, picture, self.boxes[-1])
            line = QRectF(cell.left(), cell.bottom() + 1, cell.width(), _LINE)
            line.setRight(line.right() - width + width / self._widening)
            ink = colours.accent if panel.is_marked else colours.text
            painting.draw_line(painter, panel.title, line, ink, painting.CENTRE)
            line.translate(0, _LINE - 2)
            painting.draw_line(painter, panel.remark, line, colours.muted, painting.CENTRE)

    def _cells(self) -> list[QRectF]:
        """The grid in which the images come out largest."""
        count, first = len(self.panels), self._pictures[0][0]
        shape = QSizeF(
            self._widening * first.width() * max(map(len, self._pictures)), first.height()
        )
        foot = _LINE * (1 + any(panel.remark for panel in self.panels))

        def size(columns: int) -> QSizeF:
            down = self.height() / math.ceil(count / columns) - foot - _GAP / 2
            room = QSizeF(self.width() / columns - _GAP, max(down, 1))
            return shape.scaled(room, Qt.AspectRatioMode.KeepAspectRatio)

        columns = max(range(1, count + 1), key=lambda columns: size(columns).height())
        cell = size(columns)
        across, down = cell.width() + _GAP, cell.height() + foot + _GAP / 2
        left = (self.width() - columns * across + _GAP) / 2
        top = (self.height() - math.ceil(count / columns) * down + _GAP / 2) / 2
        corners = (
            QPointF(left + i % columns * across, top + i // columns * down) for i in range(count)
        )
        return [QRectF(corner, cell) for corner in corners]

    def _magnify(self, painter: QPainter, picture: QPixmap, box: QRectF) -> None:
        """Frame the detail, and show it large in a corner that is clear of it."""
        if not (detail := self.detail):
            return
        side = _INSET * min(box.width(), box.height())
        left = box.right() + _OVERHANG * box.width() - side
        top = box.top() if self._centre.y() > 0.6 else box.bottom() - side
        inset = QRectF(left, top, side, side)
        painting.outline(painter, _part(box, detail), painting.pen(_LENS, 1.2), 0)
        painter.drawPixmap(inset, picture, _part(QRectF(picture.rect()), detail))
        painting.outline(painter, inset, painting.pen(_LENS, 1.5), 1)

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        for box in self.boxes:
            if event and box.contains(event.position()):
                at = event.position() - box.topLeft()
                self._move(QPointF(at.x() / box.width(), at.y() / box.height()))

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent | None) -> None:
        if event:
            self._zoom(_WHEEL_ZOOM ** event.angleDelta().y())

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if event and event.key() in ARROWS:
            self._move(self._centre + ARROWS[event.key()] * _KEY_STEP)
        elif event and event.key() in ZOOM_KEYS:
            self._zoom(_ZOOM_STEP ** ZOOM_KEYS[event.key()])
        else:
            super().keyPressEvent(event)

    def _move(self, to: QPointF) -> None:
        self._centre = QPointF(min(max(to.x(), 0), 1), min(max(to.y(), 0), 1))
        self.magnifier.setChecked(True)
        self.update()

    def _zoom(self, factor: float) -> None:
        self._side = min(max(self._side / factor, _LEAST_SIDE), _GREATEST_SIDE)
        self.update()


def _part(whole: QRectF, box: Box) -> QRectF:
    width, height = whole.width(), whole.height()
    corners = (
        QPointF(box.left * width, box.top * height),
        QPointF(box.right * width, box.bottom * height),
    )
    return QRectF(*corners).translated(whole.topLeft())
