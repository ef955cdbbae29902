"""What all maps share: fitting, zooming and panning."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pyqtgraph as pg
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QWheelEvent,
)

from facesynth.base.arrays import Floats
from facesynth.inspection.style import keeps_shape
from facesynth_gui import theme
from facesynth_gui.map_source import MapSource, is_like
from facesynth_gui.views.map.overlays import Links, to_pixels
from facesynth_gui.views.map.thumbnails import Thumbnails
from facesynth_gui.views.painting import outline, pen
from facesynth_gui.views.parts import ARROWS, TABBING, named

if TYPE_CHECKING:
    from facesynth.core.snapshot import Snapshot

_PAN_STEP = 32
_MARGIN = 16


class MapView(pg.GraphicsView):  # type: ignore[misc]
    """Subclasses draw the samples, and say what the left button and the arrow keys do."""

    def __init__(self, source: MapSource) -> None:
        self.source = source
        self._fitted: Snapshot | None = None
        self._is_zoomed = False
        super().__init__(background=None)
        self._last = QPointF()
        self._by_keyboard = False
        self.box = pg.ViewBox(enableMenu=False, enableMouse=False, defaultPadding=0)
        self.box.disableAutoRange()
        self.setCentralItem(self.box)
        self.links = Links(self.box, source, depth=-200)
        self.thumbnails = Thumbnails(self.box, source, depth=10)
        self.set_panning(False)

        self.setObjectName("bare")
        self.setCacheMode(self.CacheModeFlag.CacheNone)  # The background follows the theme.
        self.setAcceptDrops(False)
        self.setMinimumSize(320, 180)
        named(self, "Map")
        source.map_changed.connect(self._show)
        self._show()

    def press(self, pixel: QPointF) -> None:
        raise NotImplementedError

    def drag(self, pixel: QPointF) -> None:
        raise NotImplementedError

    def step(self, direction: QPointF) -> None:
        """An arrow key was pressed."""
        raise NotImplementedError

    def hover(self, pixel: QPointF) -> None:
        """The pointer moved with no button down."""

    def set_panning(self, pans: bool) -> None:
        """Have the left button and the arrow keys move the map."""
        self._pans = pans
        shape = Qt.CursorShape.OpenHandCursor if pans else Qt.CursorShape.CrossCursor
        self.viewport().setCursor(shape)

    def pixel_of(self, point: Floats) -> QPointF:
        return QPointF(*to_pixels(self.box, point))

    def point_at(self, pixel: QPointF) -> Floats:
        point = self.box.mapToView(pixel)
        return np.array([point.x(), point.y()])

    def zoom(self, factor: float, about: Floats) -> None:
        self._is_zoomed = True
        self.box.scaleBy((1 / factor, 1 / factor), center=tuple(about))

    def show_range(self, left: float, low: float, right: float, high: float) -> None:
        """Show that part of the map, and keep to it as if the user had zoomed there."""
        self._is_zoomed = True
        self.box.setRange(QRectF(left, low, right - left, high - low), padding=0)

    def fit(self) -> None:
        """Show everything, as large as it goes."""
        self._is_zoomed = False
        snapshot = self._fitted = self.source.snapshot
        if not snapshot:
            return
        places = snapshot.embedding
        low, high = np.nanmin(places, axis=0), np.nanmax(places, axis=0)
        span = np.maximum(high - low, 1e-3 * (high - low).max() + 1e-12)
        size = np.array([self.width(), self.height()], float)
        before, after = (_MARGIN + room for room in self.thumbnails.room(snapshot))
        free = np.maximum(size - before - after, size / 4)
        scale = span / free
        if keeps_shape(snapshot):
            scale[:] = scale.max()
        corner = (low + high) / 2 - scale * (size + before - after) / 2
        self.box.setRange(QRectF(*corner, *(scale * size)), padding=0)
        self.box.updateMatrix()

    def _show(self) -> None:
        now, before = self.source.snapshot, self._fitted
        if not (now and before and is_like(before, now)) or self._has_outgrown(now):
            self.fit()
        self.viewport().update()

    def _has_outgrown(self, snapshot: Snapshot) -> bool:
        """Refitting after every iteration would make the map jump, so it waits for a need."""
        pixels = to_pixels(self.box, snapshot.embedding[snapshot.kept])
        size = np.array([self.width(), self.height()])
        is_lost = (pixels < 0).any() or (pixels > size).any()
        return not self._is_zoomed and bool(is_lost or (np.ptp(pixels, axis=0) < 0.4 * size).all())

    def _pan(self, pixels: QPointF) -> None:
        self._is_zoomed = True
        self.box.translateBy(tuple(self.point_at(QPointF()) - self.point_at(pixels)))

    def drawForeground(self, painter: QPainter, _: QRectF) -> None:
        if self.hasFocus() and self._by_keyboard:
            outline(
                painter, QRectF(self.rect()).adjusted(1, 1, -1, -1), pen(theme.colours().accent)
            )

    def drawBackground(self, painter: QPainter, area: QRectF) -> None:
        painter.fillRect(area, QColor(theme.colours().card))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._last, self._by_keyboard = event.position(), False
        if event.button() is Qt.MouseButton.LeftButton and not self._pans:
            self.press(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        step, self._last = at - self._last, at
        if event.buttons() == Qt.MouseButton.NoButton:
            self.hover(at)
        elif event.buttons() == Qt.MouseButton.LeftButton and not self._pans:
            self.drag(at)
        else:
            self._pan(step)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """The scene saw no press, so it must see no release."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), self.point_at(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        arrow = ARROWS.get(event.key())
        if arrow is None:
            event.ignore()
            return
        if not self._by_keyboard:
            self._by_keyboard = True
            self.viewport().update()
        if self._pans or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._pan(arrow * -_PAN_STEP)
        else:
            self.step(arrow)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._by_keyboard = event.reason() in TABBING
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._is_zoomed and event and event.oldSize().isValid():
            new, old = event.size(), event.oldSize()
            self.box.scaleBy((new.width() / old.width(), new.height() / old.height()))
        elif self._fitted:
            self.fit()
