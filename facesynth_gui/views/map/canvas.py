"""The plot of the samples, and what the mouse and the keys do on it."""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING

import numpy as np
import pyqtgraph as pg
from PyQt6.QtCore import QEvent, QPointF, QRectF, Qt
from PyQt6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QWheelEvent,
)

from facesynth.arrays import Floats
from facesynth_gui import theme
from facesynth_gui.probe import is_like
from facesynth_gui.state import State
from facesynth_gui.views.map.hover import HoverCard
from facesynth_gui.views.map.layers import Layers
from facesynth_gui.views.map.overlays import Links, Marks, to_pixels
from facesynth_gui.views.map.thumbnails import Thumbnails
from facesynth_gui.views.painting import CENTRE, draw_paragraph, outline, pen
from facesynth_gui.views.parts import named

if TYPE_CHECKING:
    from facesynth.model import Model

_REACH = 8
"""How near the pointer must be to a sample, in pixels."""
_KEY_STEP = 8
_MARGIN = 16
_ARROWS = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}


class Tool(Enum):
    """What the left button and the arrow keys do."""

    PROBE = auto()
    PAN = auto()
    DRAW = auto()


class MapCanvas(pg.GraphicsView):  # type: ignore[misc]
    def __init__(self, state: State) -> None:
        self._state, self._probe = state, state.probe
        self._fitted: Model | None = None
        self._is_zoomed = False
        super().__init__(background=None)
        self._last = QPointF()
        self._by_keyboard = False
        self.box = pg.ViewBox(enableMenu=False, enableMouse=False, defaultPadding=0)
        self.box.disableAutoRange()
        self.setCentralItem(self.box)
        self.layers = Layers(self.box)
        self.links = Links(self.box, state, depth=-200)
        self.thumbnails = Thumbnails(self.box, state, depth=10)
        self.marks = Marks(self.box, state, depth=20)
        self.card = HoverCard(self.box, state, depth=30)
        self.use(Tool.PROBE)

        self.setObjectName("bare")
        self.setCacheMode(self.CacheModeFlag.CacheNone)  # The background follows the theme.
        self.setAcceptDrops(False)
        self.setMinimumSize(320, 180)
        named(self, "Map")
        self.setAccessibleDescription("The arrow keys move the probe, or with Shift the map.")
        state.map_changed.connect(self._show)
        state.learner.changed.connect(self._show_wait)
        self._show()

    def use(self, tool: Tool) -> None:
        self.tool = tool
        shape = Qt.CursorShape.OpenHandCursor if tool is Tool.PAN else Qt.CursorShape.CrossCursor
        self.viewport().setCursor(shape)

    def pixel_of(self, point: Floats) -> QPointF:
        return QPointF(*to_pixels(self.box, point))

    def point_at(self, pixel: QPointF) -> Floats:
        point = self.box.mapToView(pixel)
        return np.array([point.x(), point.y()])

    def sample_at(self, pixel: QPointF) -> int | None:
        """The visible sample under a pixel. A photo wins over the samples that crowd it."""
        snapshot = self._state.snapshot
        if not snapshot:
            return None
        away = np.hypot(*(to_pixels(self.box, snapshot.embedding) - (pixel.x(), pixel.y())).T)
        away[~self.layers.visible() | np.isnan(away)] = np.inf
        nearest = int((away - _REACH / 2 * snapshot.samples.is_original).argmin())
        return nearest if away[nearest] <= _REACH else None

    def zoom(self, factor: float, about: Floats | None = None) -> None:
        self._is_zoomed = True
        centre = self._probe.point if about is None else about
        self.box.scaleBy((1 / factor, 1 / factor), center=tuple(centre))

    def fit(self) -> None:
        """Show everything. Only a line's axes scale apart: a ring or a sheet keeps its shape."""
        self._is_zoomed = False
        model = self._fitted = self._state.model
        if not model:
            return
        places = model.state.embedding
        low, high = np.nanmin(places, axis=0), np.nanmax(places, axis=0)
        span = np.maximum(high - low, 1e-3 * (high - low).max() + 1e-12)
        size = np.array([self.width(), self.height()], float)
        before, after = (_MARGIN + room for room in self.thumbnails.room(model))
        free = np.maximum(size - before - after, size / 4)
        scale = span / free
        if model.loops or model.views.poses.places is not None:
            scale[:] = scale.max()
        corner = (low + high) / 2 - scale * (size + before - after) / 2
        self.box.setRange(QRectF(*corner, *(scale * size)), padding=0)
        self.box.updateMatrix()

    def _show(self) -> None:
        model, before = self._state.model, self._fitted
        self.layers.show(self._state.snapshot)
        if not (model and before and is_like(before, model)) or self._has_outgrown(model):
            self.fit()
        self.viewport().update()

    def _has_outgrown(self, model: Model) -> bool:
        """Refitting after every iteration would make the map jump, so it waits for a need."""
        pixels = to_pixels(self.box, model.state.embedding[model.state.kept])
        size = np.array([self.width(), self.height()])
        is_lost = (pixels < 0).any() or (pixels > size).any()
        return not self._is_zoomed and bool(is_lost or (np.ptp(pixels, axis=0) < 0.4 * size).all())

    def _show_wait(self) -> None:
        if not self._state.model:
            self.viewport().update()

    def _pan(self, pixels: QPointF) -> None:
        self._is_zoomed = True
        self.box.translateBy(tuple(self.point_at(QPointF()) - self.point_at(pixels)))

    def _probe_at(self, point: Floats) -> None:
        self._probe.play(False)
        self._probe.hover(None)
        self._probe.move_to(point)
        if self.tool is Tool.DRAW and self._state.model:
            self._probe.extend_trail()

    def drawForeground(self, painter: QPainter, _: QRectF) -> None:
        colours, whole = theme.colours(), QRectF(self.rect())
        if not self._state.model:
            idle = "Drop photos, a video or a project here,\nor choose File > Open."
            text = "Learning the map…" if self._state.learner.busy else idle
            draw_paragraph(painter, text, whole, colours.muted, CENTRE)
        if self.hasFocus() and self._by_keyboard:
            outline(painter, whole.adjusted(1, 1, -1, -1), pen(colours.accent))

    def drawBackground(self, painter: QPainter, area: QRectF) -> None:
        painter.fillRect(area, QColor(theme.colours().card))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._last, self._by_keyboard = event.position(), False
        if event.button() is not Qt.MouseButton.LeftButton or self.tool is Tool.PAN:
            return
        photo = self.thumbnails.photo_at(event.position())
        if self.tool is Tool.DRAW:
            self._probe.clear_trail()
        elif photo is not None:
            self._probe.go_to_photo(photo)
            return
        self._probe_at(self.point_at(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        step, self._last = at - self._last, at
        if event.buttons() == Qt.MouseButton.NoButton:
            photo = self.thumbnails.photo_at(at)
            self._probe.hover(self.sample_at(at) if photo is None else photo)
        elif event.buttons() == Qt.MouseButton.LeftButton and self.tool is not Tool.PAN:
            self._probe_at(self.point_at(at))
        else:
            self._pan(step)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """The scene saw no press, so it must see no release."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), self.point_at(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        arrow = _ARROWS.get(event.key())  # type: ignore[call-overload]
        if arrow is None:
            event.ignore()
        elif self.tool is Tool.PAN or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._pan(arrow * -4 * _KEY_STEP)
        else:
            self._probe_at(self.point_at(self.pixel_of(self._probe.point) + arrow * _KEY_STEP))

    def focusInEvent(self, event: QFocusEvent) -> None:
        reasons = Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason
        self._by_keyboard = event.reason() in reasons
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def leaveEvent(self, event: QEvent) -> None:
        self._probe.hover(None)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._is_zoomed and event and event.oldSize().isValid():
            new, old = event.size(), event.oldSize()
            self.box.scaleBy((new.width() / old.width(), new.height() / old.height()))
        elif self._fitted:
            self.fit()
