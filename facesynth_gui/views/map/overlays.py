"""What is drawn over and under the markers. Sizes are in pixels, whatever the zoom."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pyqtgraph as pg
from PyQt6.QtCore import QLineF, QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QPainter, QPolygonF
from PyQt6.QtWidgets import QGraphicsObject, QStyleOptionGraphicsItem, QWidget

from facesynth.base.arrays import Floats
from facesynth.inspection.style import PHOTOS
from facesynth_gui import theme
from facesynth_gui.map_source import MapSource
from facesynth_gui.state import State
from facesynth_gui.views.painting import SMOOTH, pen

if TYPE_CHECKING:
    from facesynth.core.snapshot import Snapshot


_PAD = 18
"""More than the radius of any mark."""


def to_pixels(box: pg.ViewBox, points: Floats) -> Floats:
    t = box.childTransform()
    return np.asarray(points * (t.m11(), t.m22()) + (t.dx(), t.dy()))


class Overlay(QGraphicsObject):
    """A transparent sheet the size of the map. Subclasses `draw` on it."""

    def __init__(self, box: pg.ViewBox, source: MapSource, depth: float) -> None:
        super().__init__()
        self.box, self.source = box, source
        self.setParentItem(box)
        self.setZValue(depth)
        if depth < 0:
            self.setFlag(QGraphicsObject.GraphicsItemFlag.ItemStacksBehindParent)
        box.sigResized.connect(self._resize)
        box.sigTransformChanged.connect(self.refresh)
        source.map_changed.connect(self.refresh)
        self.listen()

    def listen(self) -> None:
        """Connect whatever else calls for a `refresh`."""

    def draw(self, painter: QPainter, snapshot: Snapshot) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        self.update()

    def pixel(self, point: Floats) -> QPointF:
        return QPointF(*to_pixels(self.box, point))

    def boundingRect(self) -> QRectF:
        return QRectF(self.box.rect())

    def paint(
        self,
        painter: QPainter | None,
        option: QStyleOptionGraphicsItem | None,
        widget: QWidget | None = None,
    ) -> None:
        if painter and (snapshot := self.source.snapshot):
            painter.setRenderHints(SMOOTH)
            self.draw(painter, snapshot)

    def _resize(self) -> None:
        self.prepareGeometryChange()
        self.refresh()


class Links(Overlay):
    """Neighbouring photos joined up, dashed where the motion between them is unreliable."""

    def listen(self) -> None:
        self.setCacheMode(QGraphicsObject.CacheMode.DeviceCoordinateCache)

    def draw(self, painter: QPainter, snapshot: Snapshot) -> None:
        views, red = snapshot.samples.views, PHOTOS.colour
        places = [QPointF(*p) for p in to_pixels(self.box, snapshot.embedding[: len(views.index)])]
        doubted = {frozenset(link) for link in snapshot.doubted_links}
        sound = pen(red, 1.6, 0.8) if views.layout.is_path else pen(red, 1, 0.3)
        unreliable = pen("#8a8a8a", sound.widthF(), dashed=True)
        for a, b in views.layout.links:
            painter.setPen(unreliable if {a, b} in doubted else sound)
            painter.drawLine(places[a], places[b])
        painter.setPen(pen(red, 1.2))
        for photo, place in zip(views.photos.photos, places, strict=True):
            if photo.mirror_of:
                painter.drawRect(QRectF(place - QPointF(8, 8), place + QPointF(8, 8)))


class ProbeOverlay(Overlay):
    def __init__(self, box: pg.ViewBox, state: State, depth: float) -> None:
        self.probe = state.probe
        super().__init__(box, state, depth)


class Marks(ProbeOverlay):
    """The probe, its ties to the samples that make its face, and the path that the user drew."""

    def listen(self) -> None:
        self._painted = QRectF()
        self.probe.moved.connect(self._follow)
        self.probe.trail_changed.connect(self.refresh)

    def _follow(self) -> None:
        """Repaint only where the marks were and will be."""
        self.update(self._painted | self._extent())

    def _extent(self) -> QRectF:
        snapshot, face = self.source.snapshot, self.probe.face
        if not (snapshot and face):
            return self.boundingRect()
        sources = snapshot.embedding[[part.sample for part in face.ingredients]]
        pixels = to_pixels(self.box, np.vstack([self.probe.point, sources]))
        return QRectF(QPointF(*pixels.min(axis=0) - _PAD), QPointF(*pixels.max(axis=0) + _PAD))

    def draw(self, painter: QPainter, snapshot: Snapshot) -> None:
        colours, face = theme.colours(), self.probe.face
        if len(self.probe.trail) > 1:
            pixels = to_pixels(self.box, np.array(self.probe.trail))
            painter.setPen(pen(colours.accent, 2.5, 0.8))
            painter.drawPolyline(QPolygonF([QPointF(*pixel) for pixel in pixels]))
        if not face:
            return
        at, self._painted = self.pixel(self.probe.point), self._extent()
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for part in face.ingredients:
            source = self.pixel(snapshot.embedding[part.sample])
            painter.setPen(pen(colours.text, 1 + 2 * min(abs(part.weight), 1), 0.55))
            painter.drawLine(QLineF(at, source))
            painter.setPen(pen(colours.text, 1.4, 0.8))
            painter.drawEllipse(source, 9.5, 9.5)
        halo = QColor(colours.accent)
        halo.setAlphaF(0.22)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(halo)
        painter.drawEllipse(at, 15.0, 15.0)
        painter.setPen(pen(colours.card, 2))
        painter.setBrush(QColor(colours.accent))
        painter.drawEllipse(at, 7.5, 7.5)
