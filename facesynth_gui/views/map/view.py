"""What all maps share: fitting, zooming, panning and hovering."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pyqtgraph as pg
from PyQt6.QtCore import QEvent, QPointF, QRectF, Qt
from PyQt6.QtGui import (
    QAction,
    QColor,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QWheelEvent,
)

from facesynth.arrays import Floats, Mask
from facesynth_gui import theme
from facesynth_gui.probe import is_like
from facesynth_gui.state import State
from facesynth_gui.views.map.hover import HoverCard
from facesynth_gui.views.map.overlays import Links, to_pixels
from facesynth_gui.views.map.thumbnails import Thumbnails
from facesynth_gui.views.painting import CENTRE, draw_paragraph, outline, pen
from facesynth_gui.views.parts import ARROWS, action, named

if TYPE_CHECKING:
    from facesynth.model import Model
    from facesynth.snapshot import Snapshot

_REACH = 8
"""How near the pointer must be to a sample, in pixels."""
_PAN_STEP = 32
_ZOOM_STEP = 1.4
_MARGIN = 16


class MapView(pg.GraphicsView):  # type: ignore[misc]
    """Subclasses draw the samples, and say what the left button and the arrow keys do."""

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
        self.links = Links(self.box, state, depth=-200)
        self.thumbnails = Thumbnails(self.box, state, depth=10)
        self.card = HoverCard(self.box, state, depth=30)
        self.set_panning(False)

        self.setObjectName("bare")
        self.setCacheMode(self.CacheModeFlag.CacheNone)  # The background follows the theme.
        self.setAcceptDrops(False)
        self.setMinimumSize(320, 180)
        named(self, "Map")
        state.map_changed.connect(self._show)
        state.learner.changed.connect(self._show_wait)
        self._show()

    def press(self, pixel: QPointF) -> None:
        raise NotImplementedError

    def drag(self, pixel: QPointF) -> None:
        raise NotImplementedError

    def step(self, direction: QPointF) -> None:
        """An arrow key was pressed."""
        raise NotImplementedError

    def visible(self, snapshot: Snapshot) -> Mask:
        """Which samples are drawn."""
        return np.ones(len(snapshot.kept), bool)

    def set_panning(self, pans: bool) -> None:
        """Have the left button and the arrow keys move the map."""
        self._pans = pans
        shape = Qt.CursorShape.OpenHandCursor if pans else Qt.CursorShape.CrossCursor
        self.viewport().setCursor(shape)

    def zoom_actions(self) -> list[QAction]:
        key = QKeySequence.StandardKey
        return [
            action(self, "Zoom &Out", lambda: self.zoom(1 / _ZOOM_STEP), key.ZoomOut, "zoom out"),
            action(self, "Zoom &In", lambda: self.zoom(_ZOOM_STEP), key.ZoomIn, "zoom in"),
            action(self, "&Fit", self.fit, "Ctrl+0", "fit"),
        ]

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
        away[~self.visible(snapshot) | np.isnan(away)] = np.inf
        nearest = int((away - _REACH / 2 * snapshot.samples.is_original).argmin())
        return nearest if away[nearest] <= _REACH else None

    def zoom(self, factor: float, about: Floats | None = None) -> None:
        self._is_zoomed = True
        centre = self._probe.point if about is None else about
        self.box.scaleBy((1 / factor, 1 / factor), center=tuple(centre))

    def show_range(self, left: float, low: float, right: float, high: float) -> None:
        """Show that part of the map, and keep to it as if the user had zoomed there."""
        self._is_zoomed = True
        self.box.setRange(QRectF(left, low, right - left, high - low), padding=0)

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
        if event.button() is Qt.MouseButton.LeftButton and not self._pans:
            self.press(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        step, self._last = at - self._last, at
        if event.buttons() == Qt.MouseButton.NoButton:
            photo = self.thumbnails.photo_at(at)
            self._probe.hover(self.sample_at(at) if photo is None else photo)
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
        elif self._pans or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._pan(arrow * -_PAN_STEP)
        else:
            self.step(arrow)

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
