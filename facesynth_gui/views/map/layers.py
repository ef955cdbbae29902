"""The samples as markers: a layer for each kind, and one for those removed."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pyqtgraph as pg
from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QColor, QIcon, QPainter, QPixmap, QPixmapCache
from PyQt6.QtWidgets import QGraphicsItem
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols

from facesynth.base.arrays import Mask
from facesynth.core.style import Marker, Style
from facesynth.inspection.style import LAYERS, PHOTOS, REMOVED, in_layers
from facesynth_gui.views.painting import SMOOTH

if TYPE_CHECKING:
    from facesynth.core.snapshot import Snapshot

SYMBOLS = {
    Marker.SQUARE: ("s", 10),
    Marker.DIAMOND: ("d", 11),
    Marker.CIRCLE: ("o", 6.5),
    Marker.PLUS: ("+", 8.5),
    Marker.TRIANGLE: ("t1", 7),
    Marker.CROSS: ("x", 7),
    Marker.PENTAGON: ("p", 8.5),
}
"""pyqtgraph's name for each shape, and a size at which they all weigh about the same."""
_CACHE_KILOBYTES = 256 * 1024
"""Room for every layer on a 4K screen. Qt's default holds too few, and then all are redrawn."""
CROWD = 2000
"""With more samples than this, markers are smaller."""


class _Scatter(pg.ScatterPlotItem):  # type: ignore[misc]
    def boundingRect(self) -> QRectF:
        """The whole view. Qt asks many times a frame, and the exact bounds are slow to find."""
        box = self.getViewBox()
        return box.viewRect() if isinstance(box, pg.ViewBox) else QRectF()


class Layers:
    """Each layer shares one brush and is cached as a bitmap, so a moving probe redraws none."""

    def __init__(self, box: pg.ViewBox) -> None:
        QPixmapCache.setCacheLimit(_CACHE_KILOBYTES)
        self.members: dict[Style, Mask] = {}
        self._snapshot: Snapshot | None = None
        self.items: dict[Style, pg.ScatterPlotItem] = {}
        for depth, style in enumerate(LAYERS):
            colour = QColor(style.colour)
            colour.setAlphaF(0.45 if style is REMOVED else 1.0 if depth < 2 else 0.8)
            item = self.items[style] = _Scatter(pen=None, brush=colour)
            item.setSymbol(SYMBOLS[style.marker][0])
            item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
            item.setZValue(len(LAYERS) - depth)
            box.addItem(item)

    def show(self, snapshot: Snapshot | None) -> None:
        """Sort the samples into layers. The markers wait for `plot`: a hidden map needs none."""
        self._snapshot = snapshot
        self.members = in_layers(snapshot.samples.kinds, snapshot.kept) if snapshot else {}

    def plot(self, scale: float = 1) -> None:
        snapshot = self._snapshot
        for style, item in self.items.items():
            item.clear()
            if snapshot:
                is_small = len(snapshot.kept) > CROWD and style is not PHOTOS
                item.setSize(SYMBOLS[style.marker][1] * scale * (0.65 if is_small else 1))
                item.setData(*snapshot.embedding[self.members[style]].T)

    def visible(self) -> Mask:
        """Which samples are drawn."""
        masks = [mask & self.items[style].isVisible() for style, mask in self.members.items()]
        return np.asarray(np.any(masks, axis=0))


def marker_icon(style: Style) -> QIcon:
    """In its colour when on, and faint when off."""
    made = QIcon()
    for state, opacity in ((QIcon.State.On, 1.0), (QIcon.State.Off, 0.25)):
        picture = QPixmap(48, 48)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setRenderHints(SMOOTH)
            painter.setOpacity(opacity)
            painter.translate(24, 24)
            painter.scale(36, 36)
            painter.fillPath(Symbols[SYMBOLS[style.marker][0]], QColor(style.colour))
        made.addPixmap(picture, QIcon.Mode.Normal, state)
    return made
