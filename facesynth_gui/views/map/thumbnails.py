"""Small photos beside their points, thinned so that none covers another."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter

from facesynth.base.arrays import Floats
from facesynth_gui.views import painting
from facesynth_gui.views.map.overlays import Overlay, to_pixels

if TYPE_CHECKING:
    from facesynth.core.snapshot import Snapshot

_LARGEST, _SMALLEST = 64, 34
_CLEARANCE = 12
_CELL = 4
_TRIES = np.outer((1, 1.5, 2), np.exp(1j * np.radians((0, 30, -30, 60, -60, 90, -90, 120, -120))))
"""Where a thumbnail may go, best first, as multiples of the step straight outwards."""


class Thumbnails(Overlay):
    band = 0
    """The pixels at the top and at the bottom that are kept for words."""

    def listen(self) -> None:
        self.boxes: dict[int, QRectF] = {}
        """Where each photo was last drawn, on this map."""
        self.source.map_changed.connect(lambda: self.boxes.clear())
        self.setCacheMode(Overlay.CacheMode.DeviceCoordinateCache)

    def room(self, snapshot: Snapshot) -> tuple[Floats, Floats]:
        """The pixels to leave free to the left and below, and to the right and above."""
        side = float(_LARGEST + _CLEARANCE)
        layout = snapshot.samples.views.layout
        path = snapshot.embedding[list(layout.stops)]
        if not layout.is_path:
            return np.array([_SMALLEST, 0.0]), np.array([8.0, _SMALLEST])
        if _is_straight(path):
            return np.array([16.0, 0.0]), np.array([16.0, side])
        # A horseshoe has thumbnails on three sides, and none where it is open.
        bend = path[:, 1].mean() - path[[0, -1], 1].mean()
        below, above = (1, 1) if layout.is_closed else (0.2, 1) if bend > 0 else (1, 0.2)
        return 0.7 * side * np.array([1, below]), 0.7 * side * np.array([1, above])

    def photo_at(self, pixel: QPointF) -> int | None:
        hits = (photo for photo, box in self.boxes.items() if box.contains(pixel))
        return next(hits, None) if self.isVisible() else None

    def draw(self, painter: QPainter, snapshot: Snapshot) -> None:
        self.boxes = self._arranged(snapshot)
        photos = snapshot.samples.views.photos.photos
        painter.setPen(painting.pen("#8a8a8a", 1, 0.3))
        for photo, box in self.boxes.items():
            painter.drawLine(box.center(), self.pixel(snapshot.embedding[photo]))
        painting.shrink_font(painter, 0.75)
        for photo, box in self.boxes.items():
            picture = painting.pixmap(self.source.thumbnails[photos[photo].name])
            painting.draw_picture(painter, picture, box)
            if photos[photo].mirror_of:
                painting.draw_caption(painter, "mirror", box, 2)

    def _arranged(self, snapshot: Snapshot) -> dict[int, QRectF]:
        views = snapshot.samples.views
        order = list(views.layout.order)
        anchors = to_pixels(self.box, snapshot.embedding[order])
        rows, columns = self.source.thumbnails[views.photos.photos[0].name].shape[:2]
        shape = np.array([columns, rows]) / max(rows, columns)
        spacing = float(np.quantile(np.linalg.norm(np.diff(anchors, axis=0), axis=1), 0.2))
        if views.layout.is_path:
            size = shape * np.clip((spacing - 6) / shape[0], _SMALLEST + 12, _LARGEST)
            centres = self._beside(anchors, to_pixels(self.box, snapshot.embedding), size)
        else:
            size = shape * np.clip(0.7 * spacing, _SMALLEST, _LARGEST)
            centres = self._in_view(anchors - (0, size[1] / 2 + 7), size)
        chosen: list[int] = []
        is_seen = (anchors >= 0) & (anchors <= self._view) & ~np.isnan(centres)
        for i in np.flatnonzero(is_seen.all(axis=1)):
            if not (np.abs(centres[chosen] - centres[i]) < size + 2).all(axis=1).any():
                chosen.append(int(i))
        return {order[i]: QRectF(*(centres[i] - size / 2).round(), *size.round()) for i in chosen}

    @property
    def _view(self) -> Floats:
        return np.array([self.box.width(), self.box.height()])

    def _in_view(self, centres: Floats, size: Floats) -> Floats:
        margin = size / 2 + (0, self.band)
        return np.asarray(np.clip(centres, margin, self._view - margin))

    def _beside(self, path: Floats, samples: Floats, size: Floats) -> Floats:
        """Centres in a row above a straight path, or else clear of all samples, or else NaN."""
        if _is_straight(path):
            top = np.nanmin(samples[:, 1]) - _CLEARANCE - size[1] / 2
            return self._in_view(np.column_stack([path[:, 0], np.full(len(path), top)]), size)
        outwards = np.angle((path - (path.min(axis=0) + path.max(axis=0)) / 2) @ (1, 1j))
        steps = np.outer(np.exp(1j * outwards), _TRIES) * (0.6 * size.max() + 2 * _CLEARANCE)
        tries = self._in_view(path[:, None] + np.dstack([steps.real, steps.imag]), size)
        is_clear = _covered(samples, tries, size + _CLEARANCE / 2, self._view) == 0
        best = tries[np.arange(len(path)), is_clear.argmax(axis=1)]
        return np.where(is_clear.any(axis=1)[:, None], best, np.nan)


def _is_straight(path: Floats) -> bool:
    width, height = np.ptp(path, axis=0)
    return bool(height <= 0.02 * width)


def _covered(samples: Floats, centres: Floats, size: Floats, view: Floats) -> Floats:
    """How many samples lie under each box, from a summed-area table of the view."""
    xs, ys = (np.arange(-_CELL, side + 2 * _CELL, _CELL) for side in view)
    sums = np.histogram2d(samples[:, 0], samples[:, 1], (xs, ys))[0].cumsum(axis=0).cumsum(axis=1)
    corners = centres - size / 2, centres + size / 2 + _CELL
    (left, top), (right, bottom) = (
        np.moveaxis((corner // _CELL).astype(int).clip(0, np.array(sums.shape) - 1), -1, 0)
        for corner in corners
    )
    return np.asarray(sums[right, bottom] - sums[left, bottom] - sums[right, top] + sums[left, top])
