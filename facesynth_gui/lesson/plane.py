"""The playground's plane, with samples to drag along the curve."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QIcon, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from facesynth.base.arrays import Floats
from facesynth.core.snapshot import Reason
from facesynth.core.style import Marker, Style
from facesynth.core.transformations.flip import Flip
from facesynth.core.transformations.shift import Shift
from facesynth.inspection.style import PHOTOS, REMOVED
from facesynth.teaching.playground import ARC, Outcome, curve
from facesynth.teaching.text import Words
from facesynth_gui.lesson.controls import reach_by_tab
from facesynth_gui.lesson.prose import sized
from facesynth_gui.lesson.sketch import Sketch, draw_legend
from facesynth_gui.views import painting
from facesynth_gui.views.map.layers import marker_icon
from facesynth_gui.views.parts import ARROWS, named

_IN_VIEW = np.array([2.35, 1.15])
_BAND = 26
_KEY_STEP = 0.02
_STYLES = {
    "arcs": Shift.style,
    "mirrored": Flip.style,
    "by_condition_2": REMOVED,
    "by_condition_1": replace(REMOVED, colour="#b04fe0"),
    "synthesized": Style("", "#f07f00", Marker.DIAMOND),
    "samples": PHOTOS,
}
"""From the bottom up."""


class Plane(QWidget):
    def __init__(self, words: Words) -> None:
        super().__init__()
        self.outcome: Outcome | None = None
        self.on_move: Callable[[int, float], object] = lambda sample, x: None
        self._styles = {key: replace(style, label=words(key)) for key, style in _STYLES.items()}
        self._magnification = 1.0
        self._chosen = 0
        self._hovered: int | None = None
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        reach_by_tab(named(self, words("name"))).setAccessibleDescription(words("keys"))

    def show_outcome(self, outcome: Outcome) -> None:
        self.outcome, self._hovered = outcome, None
        self.update()

    def magnify(self, magnification: float) -> None:
        self._magnification = magnification
        self.update()

    def to_pixels(self, points: Floats) -> Floats:
        size = np.array([self.width(), self.height() - _BAND * self._magnification])
        return np.asarray(size / 2 + points * (1, -1) * (size / _IN_VIEW).min())

    def _nearest(self, points: Floats, pixel: QPointF) -> tuple[int, float]:
        away = np.hypot(*(self.to_pixels(points) - (pixel.x(), pixel.y())).T)
        return int(away.argmin()), float(away.min())

    def _samples(self) -> Floats:
        assert self.outcome
        return self.outcome.points[self.outcome.is_sample]

    def _drag_to(self, pixel: QPointF) -> None:
        track = curve(np.linspace(-1, 1, 401))
        self.on_move(self._chosen, track[self._nearest(track, pixel)[0], 0])

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        assert event
        self._chosen = self._nearest(self._samples(), event.position())[0]
        self._drag_to(event.position())

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        assert event
        if event.buttons() != Qt.MouseButton.NoButton:
            self._drag_to(event.position())
        elif self.outcome:
            point, away = self._nearest(self.outcome.points, event.position())
            self._hovered = point if away < 14 * self._magnification else None
            self.update()

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        assert event
        arrow, samples = ARROWS.get(event.key()), self._samples()
        if not arrow:
            event.ignore()
        elif arrow.x():
            x = samples[self._chosen, 0] + arrow.x() * _KEY_STEP
            self.on_move(self._chosen, np.clip(x, -1, 1))
        else:
            self._chosen = (self._chosen - round(arrow.y())) % len(samples)
            self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        if not (outcome := self.outcome):
            return
        scale, points = self._magnification, outcome.points
        with QPainter(self) as painter:
            painter.setRenderHints(painting.SMOOTH)
            sketch = Sketch(painter, self.to_pixels)
            for arc in points.reshape(-1, ARC, 2):
                sketch.line(arc, sketch.colours.disabled, scale)
            sketch.line(curve(np.linspace(-1.1, 1.1, 120)), _STYLES["samples"].colour, 2 * scale)
            if self._hovered is not None:
                around = points[outcome.neighbours[self._hovered]]
                sketch.rings(around, sketch.colours.text, 8 * scale)
                sketch.spokes(points[self._hovered], around, sketch.colours.text)
            for key, layer in _layers(outcome).items():
                side, icon = scale * (26 if key == "samples" else 14), marker_icon(_STYLES[key])
                for x, y in self.to_pixels(layer) - side / 2:
                    icon.paint(painter, QRectF(x, y, side, side).toRect(), state=QIcon.State.On)
            sketch.rings(outcome.ghosts, _STYLES["synthesized"].colour, 11 * scale)
            if self.hasFocus():
                sketch.rings(self._samples()[self._chosen], sketch.colours.accent, 18 * scale)
            painter.setFont(sized(self.font(), 14 * scale))
            foot = QRectF(0, self.height() - _BAND * scale, self.width(), _BAND * scale)
            draw_legend(painter, list(self._styles.values()), foot)


def _layers(outcome: Outcome) -> dict[str, Floats]:
    points, reasons = outcome.points, outcome.reasons
    kept, misfit = reasons == Reason.KEPT, reasons == Reason.RESIDUAL
    return {
        "arcs": points[kept & ~outcome.is_mirrored],
        "mirrored": points[kept & outcome.is_mirrored],
        "by_condition_2": points[~kept & ~misfit],
        "by_condition_1": points[misfit],
        "synthesized": outcome.synthesized,
        "samples": points[outcome.is_sample],
    }
