"""A map of the user's work, on which samples are hovered over."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from PyQt6.QtCore import QEvent, QPointF, QRectF
from PyQt6.QtGui import QAction, QKeySequence, QPainter

from facesynth.base.arrays import Mask
from facesynth_gui import theme
from facesynth_gui.state import State
from facesynth_gui.views.map.axes import Axes
from facesynth_gui.views.map.hover import HoverCard
from facesynth_gui.views.map.overlays import to_pixels
from facesynth_gui.views.map.view import MapView
from facesynth_gui.views.painting import CENTRE, draw_paragraph
from facesynth_gui.views.parts import action

if TYPE_CHECKING:
    from facesynth.core.snapshot import Snapshot

_REACH = 8
"""How near the pointer must be to a sample, in pixels."""
_ZOOM_STEP = 1.4
_EMPTY = "Drop photos, a video or a project here,\nor choose File > Open."
_STOPPED = "Learning was stopped before there was a map.\nTo go on, choose Learn Again (Ctrl+R)."


class WorkMap(MapView):
    def __init__(self, state: State) -> None:
        self._state, self._probe = state, state.probe
        super().__init__(state)
        self.axes = Axes(self.box, state, depth=-300)
        self.card = HoverCard(self.box, state, depth=30)
        state.learner.changed.connect(self._show_wait)

    def visible(self, snapshot: Snapshot) -> Mask:
        """Which samples are drawn."""
        return np.ones(len(snapshot.kept), bool)

    def sample_at(self, pixel: QPointF) -> int | None:
        """The visible sample under a pixel. A photo wins over the samples that crowd it."""
        snapshot = self._state.snapshot
        if not snapshot:
            return None
        away = np.hypot(*(to_pixels(self.box, snapshot.embedding) - (pixel.x(), pixel.y())).T)
        away[~self.visible(snapshot) | np.isnan(away)] = np.inf
        nearest = int((away - _REACH / 2 * snapshot.samples.is_original).argmin())
        return nearest if away[nearest] <= _REACH else None

    def hover(self, pixel: QPointF) -> None:
        photo = self.thumbnails.photo_at(pixel)
        self._probe.hover(self.sample_at(pixel) if photo is None else photo)

    def zoom_actions(self) -> list[QAction]:
        def zoom(factor: float) -> None:
            self.zoom(factor, self._probe.point)

        key = QKeySequence.StandardKey
        return [
            action(self, "Zoom &Out", lambda: zoom(1 / _ZOOM_STEP), key.ZoomOut, "zoom out"),
            action(self, "Zoom &In", lambda: zoom(_ZOOM_STEP), key.ZoomIn, "zoom in"),
            action(self, "&Fit", self.fit, "Ctrl+0", "fit"),
        ]

    def _show_wait(self) -> None:
        if not self._state.snapshot:
            self.viewport().update()

    def drawForeground(self, painter: QPainter, area: QRectF) -> None:
        if not self._state.snapshot:
            idle = _STOPPED if self._state.result else _EMPTY
            text = "Learning the map…" if self._state.learner.busy else idle
            draw_paragraph(painter, text, QRectF(self.rect()), theme.colours().muted, CENTRE)
        super().drawForeground(painter, area)

    def leaveEvent(self, event: QEvent) -> None:
        self._probe.hover(None)
