"""Small photos beside their points, thinned so that none covers another."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter

from facesynth.arrays import Floats
from facesynth_gui.views import painting
from facesynth_gui.views.map.overlays import Overlay, to_pixels

if TYPE_CHECKING:
    from facesynth.snapshot import Snapshot

_LARGEST, _SMALLEST = 64, 34
_CLEARANCE = 12


class Thumbnails(Overlay):
    def listen(self) -> None:
        self.boxes: dict[int, QRectF] = {}
        """Where each photo was last drawn, on this map."""
        self.source.map_changed.connect(lambda: self.boxes.clear())
        self.setCacheMode(Overlay.CacheMode.DeviceCoordinateCache)

    def room(self, snapshot: Snapshot) -> tuple[Floats, Floats]:
        """The pixels to leave free to the left and below, and to the right and above."""
        side = float(_LARGEST + _CLEARANCE)
        poses = snapshot.samples.views.poses
        path = snapshot.embedding[list(poses.stops)]
        if poses.places is not None:
            return np.array([8.0, 0.0]), np.array([8.0, _SMALLEST])
        if _is_straight(path):
            return np.array([16.0, 0.0]), np.array([16.0, side])
        # A horseshoe has thumbnails on three sides, and none where it is open.
        bend = path[:, 1].mean() - path[[0, -1], 1].mean()
        below, above = (1, 1) if poses.layout == "ring" else (0.2, 1) if bend > 0 else (1, 0.2)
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
        order = list(views.poses.order)
        anchors = to_pixels(self.box, snapshot.embedding[order])
        rows, columns = self.source.thumbnails[views.photos.photos[0].name].shape[:2]
        shape = np.array([columns, rows]) / max(rows, columns)
        spacing = float(np.quantile(np.linalg.norm(np.diff(anchors, axis=0), axis=1), 0.2))
        if views.poses.places is None:
            size = shape * np.clip((spacing - 6) / shape[0], _SMALLEST + 12, _LARGEST)
            shown = snapshot.kept | _is_straight(snapshot.embedding[order])
            centres = _beside(anchors, to_pixels(self.box, snapshot.embedding[shown]), size)
        else:
            size = shape * np.clip(0.7 * spacing, _SMALLEST, _LARGEST)
            centres = anchors - (0, size[1] / 2 + 7)
        view = np.array([self.box.width(), self.box.height()])
        centres = np.clip(centres, size / 2, view - size / 2)
        chosen: list[int] = []
        for i in np.flatnonzero(((anchors >= 0) & (anchors <= view)).all(axis=1)):
            if not (np.abs(centres[chosen] - centres[i]) < size + 2).all(axis=1).any():
                chosen.append(int(i))
        return {order[i]: QRectF(*(centres[i] - size / 2).round(), *size.round()) for i in chosen}


def _is_straight(path: Floats) -> bool:
    width, height = np.ptp(path, axis=0)
    return bool(height <= 0.02 * width)


def _beside(path: Floats, samples: Floats, size: Floats) -> Floats:
    """Centres clear of the samples: in a row above a straight path, or outside a curved one."""
    if _is_straight(path):
        top = np.nanmin(samples[:, 1]) - _CLEARANCE - size[1] / 2
        return np.column_stack([path[:, 0], np.full(len(path), top)])
    outwards = path - (path.min(axis=0) + path.max(axis=0)) / 2
    outwards /= np.linalg.norm(outwards, axis=1, keepdims=True) + 1e-9
    return np.asarray(path + outwards * (0.6 * size.max() + 2 * _CLEARANCE))
