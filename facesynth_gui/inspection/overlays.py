"""What the Inspect map draws: the samples, their thumbnails, and the selection."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PyQt6.QtCore import QLineF, QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QPainter, QPolygonF

from facesynth.base.arrays import TINY, Floats
from facesynth.core.snapshot import Snapshot
from facesynth.core.style import Marker
from facesynth.inspection.colouring import Colouring, layer_of
from facesynth.inspection.evidence import judges_of
from facesynth.inspection.overruling import preview
from facesynth.inspection.style import LAYERS, REMOVED, STYLES
from facesynth_gui import theme
from facesynth_gui.inspection.inspector import Inspector
from facesynth_gui.views import painting
from facesynth_gui.views.map.layers import CROWD
from facesynth_gui.views.map.overlays import Overlay, to_pixels
from facesynth_gui.views.map.stamps import stamp

SPARED = "#1fa055"
_FAINT = "#808a8a8a"
_UNLISTED = "#408a8a8a"
_TILE = 48
_FEW_HALOS = 100
"""More than these would merge and hide their markers, so they are fainter."""


class SampleOverlay(Overlay):
    """An overlay of the inspector's snapshot."""

    def __init__(self, box: pg.ViewBox, inspector: Inspector, depth: float) -> None:
        self.inspector = inspector
        super().__init__(box, inspector.state, depth)
        inspector.filtered.connect(self.refresh)

    def paint(self, *arguments: Any) -> None:
        if self.inspector.snapshot:  # It has none while the map is only a sketch.
            super().paint(*arguments)

    def places(self, snapshot: Snapshot) -> Floats:
        return to_pixels(self.box, snapshot.embedding)


class Dots(SampleOverlay):
    """A marker for each sample: its shape is its kind, or a cross if it was removed."""

    colouring: Colouring | None = None

    def listen(self) -> None:
        self.setCacheMode(Overlay.CacheMode.DeviceCoordinateCache)

    def draw(self, painter: QPainter, snapshot: Snapshot) -> None:
        if not self.colouring:
            return
        places, colours = self.places(snapshot), [_FAINT, *self.colouring.colours]
        groups = (self.colouring.codes.astype(int) + 1) * len(LAYERS) + layer_of(snapshot)
        listed = self.inspector.listed
        stamp(painter, places[~listed], Marker.CIRCLE, _UNLISTED, 0.45)
        places, groups = places[listed], groups[listed]
        for group in np.unique(groups).tolist():
            colour, layer = divmod(group, len(LAYERS))
            scale = _scale(snapshot) if layer else 1
            stamp(painter, places[groups == group], LAYERS[layer].marker, colours[colour], scale)


class Tiles(SampleOverlay):
    """Samples as thumbnails: none covers another, so zooming in shows more."""

    def listen(self) -> None:
        self.boxes: dict[int, QRectF] = {}
        """Where each sample was last drawn, on this map."""
        self.source.map_changed.connect(lambda: self.boxes.clear())
        self.setCacheMode(Overlay.CacheMode.DeviceCoordinateCache)

    def sample_at(self, pixel: QPointF) -> int | None:
        hits = (sample for sample, box in self.boxes.items() if box.contains(pixel))
        return next(hits, None) if self.isVisible() else None

    def draw(self, painter: QPainter, snapshot: Snapshot) -> None:
        self.boxes = {}
        for sample, (x, y) in self._thinned(snapshot).items():
            picture = self.inspector.thumbnail(sample)
            room = QRectF(x - _TILE / 2, y - _TILE / 2, _TILE, _TILE).adjusted(2, 2, -2, -2)
            box = self.boxes[sample] = painting.fitted(picture, room)
            kind = snapshot.samples.recipes[sample].kind
            style = STYLES[kind] if snapshot.kept[sample] else REMOVED
            painting.draw_picture(painter, picture, box, 4)
            edge = painting.pen(style.colour, 2, dashed=style is REMOVED)
            painting.outline(painter, box, edge, 4)

    def _thinned(self, snapshot: Snapshot) -> dict[int, Floats]:
        """Photos first, then a fair mix of the rest, each unless a chosen one is too near."""
        priority = np.random.default_rng(0).random(len(snapshot.kept))
        order = np.argsort(priority - snapshot.samples.is_original)
        places = self.places(snapshot)[order]
        free = ((places >= 0) & (places <= (self.box.width(), self.box.height()))).all(axis=1)
        free &= self.inspector.listed[order]
        across, down = np.ascontiguousarray(places.T)
        chosen = {}
        while free.any():
            first = free.argmax()
            x, y = chosen[int(order[first])] = places[first]
            free &= (np.abs(across - x) >= _TILE) | (np.abs(down - y) >= _TILE)
        return chosen


class RemovedPhotos(Tiles):
    """Each hangs below its place, where a cross would be lost among the rest."""

    def draw(self, painter: QPainter, snapshot: Snapshot) -> None:
        self.boxes, colours = {}, theme.colours()
        for sample in np.flatnonzero(snapshot.samples.is_outlier & self.inspector.listed).tolist():
            at, picture = self.pixel(snapshot.embedding[sample]), self.inspector.thumbnail(sample)
            room = QRectF(at.x() - _TILE / 2, at.y() + _TILE / 3, _TILE, _TILE)
            if not any(room.intersects(box) for box in self.boxes.values()):
                box = self.boxes[sample] = painting.fitted(picture, room)
                painter.setPen(painting.pen(colours.warning, 1.2))
                painter.drawLine(at, box.center())
                painting.draw_picture(painter, picture, box, 4)
                painting.outline(painter, box, painting.pen(colours.warning, 2), 4)
            for ink, scale in (colours.card, 2.3), (colours.warning, 1.8):
                stamp(painter, np.array([[at.x(), at.y()]]), REMOVED.marker, ink, scale)


class Halos(SampleOverlay):
    """Behind the markers: the selection, or what the threshold being tried would change."""

    def listen(self) -> None:
        self.setCacheMode(Overlay.CacheMode.DeviceCoordinateCache)
        self.inspector.selected.connect(self.refresh)
        self.inspector.previewed.connect(self.refresh)

    def draw(self, painter: QPainter, snapshot: Snapshot) -> None:
        inspector, colours, places = self.inspector, theme.colours(), self.places(snapshot)
        groups = {colours.accent: places[inspector.selection]}
        if inspector.threshold is not None:
            going, spared = preview(snapshot, inspector.threshold, inspector.edits)
            groups = {colours.warning: places[going], SPARED: places[spared]}
        for colour, pixels in groups.items():
            alpha, size = ("58", 2.4) if len(pixels) <= _FEW_HALOS else ("28", 1.9)
            stamp(painter, pixels, Marker.CIRCLE, f"#{alpha}{colour[1:]}", size * _scale(snapshot))


class NeighbourLines(SampleOverlay):
    """The current sample joined to its neighbours, and the outline that is being dragged."""

    def listen(self) -> None:
        self.outline = QPolygonF()
        self.inspector.selected.connect(self.refresh)

    def draw(self, painter: QPainter, snapshot: Snapshot) -> None:
        colours, sample = theme.colours(), self.inspector.current
        is_group = self.inspector.finding and len(self.inspector.selection) > 1
        if sample is not None and not is_group:
            at, (near, given) = self.pixel(snapshot.embedding[sample]), judges_of(snapshot, sample)
            ends = to_pixels(self.box, snapshot.embedding[near])
            weights = np.array(given) if given else np.ones(len(near))
            for (x, y), share in zip(ends, weights / weights.max(initial=TINY), strict=True):
                painter.setPen(painting.pen(colours.text, 0.4 + 0.8 * share, 0.6))
                painter.drawLine(QLineF(at, QPointF(x, y)))
                painter.drawEllipse(QPointF(x, y), 5.0, 5.0)
            for colour, width in (colours.card, 5), (colours.accent, 2.5):
                painter.setPen(painting.pen(colour, width))
                painter.drawEllipse(at, 10.0, 10.0)
        painter.setPen(painting.pen(colours.accent, 1.2, dashed=True))
        painter.setBrush(QColor(f"#20{colours.accent[1:]}"))
        painter.drawPolygon(self.outline, Qt.FillRule.OddEvenFill)


def _scale(snapshot: Snapshot) -> float:
    return 0.7 if len(snapshot.kept) > CROWD else 1.05
