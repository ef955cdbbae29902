"""A map's pan and tilt in degrees, and the region that its kept nods open up."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from PyQt6.QtCore import QLineF, QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from facesynth.core.transformations.nod import Nod
from facesynth_gui import theme
from facesynth_gui.views import painting
from facesynth_gui.views.map.overlays import Overlay, to_pixels

if TYPE_CHECKING:
    from facesynth.core.pose_axes import PoseAxes
    from facesynth.core.snapshot import Snapshot

_TICK_STEPS = 1, 2, 5, 10, 15, 30, 45, 90
"""Degrees. The least is taken that leaves `_SPACING` pixels between ticks."""
_SPACING = 48
_LABEL_WIDTH, _LABEL_HEIGHT = 40, 14


class Axes(Overlay):
    def listen(self) -> None:
        self.ticks: tuple[dict[int, float], dict[int, float]] = {}, {}
        """The pans and the tilts that were last drawn, each with its pixel."""
        self.setCacheMode(Overlay.CacheMode.DeviceCoordinateCache)

    def draw(self, painter: QPainter, snapshot: Snapshot) -> None:
        from facesynth.core.pose_axes import PoseAxes

        self.ticks = {}, {}
        if axes := PoseAxes.of(snapshot):
            self._shade(painter, axes)
            painting.shrink_font(painter, 0.8)
            if axes.layout.is_closed:
                self._write(painter, "Pan runs round the ring, and tilt outwards", 0, 0, 300)
            else:
                self._rule(painter, axes)

    def _shade(self, painter: QPainter, axes: PoseAxes) -> None:
        region, ink = QPainterPath(), QColor(Nod.style.colour)
        region.setFillRule(Qt.FillRule.WindingFill)
        for band in axes.bands():
            region.addPolygon(QPolygonF([QPointF(*pixel) for pixel in to_pixels(self.box, band)]))
        ink.setAlphaF(0.09)
        painter.fillPath(region, ink)

    def _rule(self, painter: QPainter, axes: PoseAxes) -> None:
        width, height = self.box.width(), self.box.height()
        tilts = axes.tilts[:, None] + axes.reach
        self.ticks = (
            self._ticks(axes, 0, axes.pans.min(), axes.pans.max()),
            self._ticks(axes, 1, tilts.min(), tilts.max()),
        )
        grid = painting.pen(theme.colours().muted, 1, 0.16)
        foot = height - _LABEL_HEIGHT
        for pan, x in self.ticks[0].items():
            painter.setPen(grid)
            painter.drawLine(QLineF(x, 0, x, foot))
            if x > 1.3 * _LABEL_WIDTH:
                self._write(painter, degrees(pan), x - _LABEL_WIDTH / 4, foot)
        for tilt, y in self.ticks[1].items():
            painter.setPen(grid)
            painter.drawLine(QLineF(0.75 * _LABEL_WIDTH, y, width, y))
            if 1.5 * _LABEL_HEIGHT < y < foot - _LABEL_HEIGHT / 2:
                self._write(painter, degrees(tilt), 0, y - _LABEL_HEIGHT / 2)
        self._write(painter, "Tilt, estimated", 0, 0, 3 * _LABEL_WIDTH)
        self._write(painter, "Pan", 0, foot)

    def _ticks(self, axes: PoseAxes, axis: int, low: float, high: float) -> dict[int, float]:
        def pixel(angle: float) -> float:
            pose = (0, angle) if axis else (angle, 0)
            return float(to_pixels(self.box, axes.point_at(*pose))[axis])

        least = _SPACING * (high - low) / max(abs(pixel(high) - pixel(low)), 1)
        step = next((step for step in _TICK_STEPS if step >= least), _TICK_STEPS[-1])
        angles = step * np.arange(np.ceil(low / step), np.floor(high / step) + 1)
        return {int(angle): pixel(angle) for angle in angles}

    def _write(
        self, painter: QPainter, text: str, x: float, y: float, width: float = _LABEL_WIDTH
    ) -> None:
        painting.draw_line(painter, text, QRectF(x, y, width, _LABEL_HEIGHT), theme.colours().muted)


def degrees(angle: float) -> str:
    whole = round(angle)
    return f"{whole:+d}°".replace("-", "−") if whole else "0°"
