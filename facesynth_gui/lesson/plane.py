"""The playground's plane, with photos to drag along the curve."""

from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum

import numpy as np
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QKeyEvent, QMouseEvent, QPainter

from facesynth.base.arrays import Floats
from facesynth.core.style import Marker, Style
from facesynth.core.transformations.flip import Flip
from facesynth.core.transformations.shift import Shift
from facesynth.inspection.style import PHOTOS, REMOVED
from facesynth.teaching.playground import Outcome, Setup
from facesynth.teaching.text import Words
from facesynth_gui.lesson.prose import sized
from facesynth_gui.lesson.sketch import Drawn, Sketch, draw_legend
from facesynth_gui.views import painting
from facesynth_gui.views.parts import ARROWS

_BAND = 26
"""The height of the legend."""
_MARGIN = 0.15
"""Round the samples, for their markers and for noise."""
_KEY_STEP = 0.01
_TRACK = np.linspace(0, 1, 201)
_STYLES = {
    "removed": REMOVED,
    "rotated": Shift.style,
    "mirrored": Flip.style,
    "synthesized": Style("", "#f07f00", Marker.DIAMOND),
    "photos": PHOTOS,
}
"""From the bottom up."""


class Shown(IntEnum):
    """The stages of the method."""

    PHOTOS = 0
    SAMPLES = 1
    NEIGHBOURS = 2
    MAP = 3
    OUTLIERS = 4
    SYNTHESIS = 5


class Plane(Drawn):
    def __init__(self, words: Words) -> None:
        super().__init__(words)
        self.outcome: Outcome | None = None
        self.on_move: Callable[[int, float], object] = lambda photo, t: None
        self._setup, self._shown, self._chosen = Setup(), Shown.PHOTOS, 0
        self._bounds = self._setup.bounds
        self._styles = {key: replace(style, label=words(key)) for key, style in _STYLES.items()}
        self._axis_name = words("coordinate")

    def show_outcome(self, setup: Setup, outcome: Outcome, shown: Shown) -> None:
        self._setup, self.outcome, self._shown = setup, outcome, shown
        self._bounds = setup.bounds
        self.update()

    def to_pixels(self, points: Floats) -> Floats:
        low, high = self._bounds
        size = np.array([self.width(), self.height() - _BAND * self.magnification])
        middle, scale = (low + high) / 2, (size / (high - low + _MARGIN)).min()
        return np.asarray(size / 2 + (points - middle) * (1, -1) * scale)

    def _nearest(self, points: Floats, pixel: QPointF) -> int:
        return int(np.hypot(*(self.to_pixels(points) - (pixel.x(), pixel.y())).T).argmin())

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        assert event
        self._chosen = self._nearest(self._setup.photos, event.position())

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event and event.buttons() != Qt.MouseButton.NoButton:
            t = _TRACK[self._nearest(self._setup.on_curve(_TRACK), event.position())]
            self.on_move(self._chosen, float(t))

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        assert event
        arrow, places = ARROWS.get(event.key()), self._setup.places
        if not arrow:
            event.ignore()
        elif arrow.x():
            self.on_move(self._chosen, np.clip(places[self._chosen] + arrow.x() * _KEY_STEP, 0, 1))
        else:
            self._chosen = (self._chosen - round(arrow.y())) % len(places)
            self.update()

    def draw(self, painter: QPainter) -> None:
        if not (outcome := self.outcome):
            return
        scale, points, shown = self.magnification, outcome.points, self._shown
        sketch = Sketch(painter, self.to_pixels)
        painter.setFont(sized(self.font(), 14 * scale))
        sketch.line(self._setup.on_curve(_TRACK), PHOTOS.colour, 1.5 * scale)
        if shown in (Shown.PHOTOS, Shown.SYNTHESIS):
            sketch.line(points[outcome.photos], sketch.colours.muted, 1.5 * scale, dashed=True)
        if shown is Shown.SAMPLES:
            sketch.rings(np.zeros(2), sketch.colours.muted, 5 * scale)
        if shown is Shown.NEIGHBOURS:
            for point, around in zip(points, points[outcome.neighbours], strict=True):
                sketch.spokes(point, around, sketch.colours.muted)
        if shown is Shown.MAP:
            sketch.graded(points, outcome.coordinates, 6 * scale)
        layers = _layers(outcome, shown)
        for key, layer in layers.items():
            sketch.markers(layer, _STYLES[key], scale * (24 if key == "photos" else 14))
        if self.hasFocus():
            sketch.rings(self._setup.photos[self._chosen], sketch.colours.accent, 18 * scale)
        foot = QRectF(0, self.height() - _BAND * scale, self.width(), _BAND * scale)
        if shown is Shown.MAP:
            self._draw_map(painter, outcome, foot)
        else:
            draw_legend(painter, [self._styles[key] for key in reversed(layers)], foot)

    def _draw_map(self, painter: QPainter, outcome: Outcome, foot: QRectF) -> None:
        """The map is a line, on which each sample has its learned coordinate."""
        scale, along = self.magnification, outcome.coordinates
        left = painter.fontMetrics().horizontalAdvance(self._axis_name) + 20 * scale
        x = left + (along - along.min()) / np.ptp(along) * (foot.width() - left - 14 * scale)
        on_line = np.column_stack([x, np.full(len(x), foot.center().y())])
        sketch = Sketch(painter, lambda pixels: pixels)
        painting.draw_line(painter, self._axis_name, foot, sketch.colours.text)
        sketch.graded(on_line, along, 6 * scale)
        sketch.markers(on_line[outcome.photos], PHOTOS, 20 * scale)


def _layers(outcome: Outcome, shown: Shown) -> dict[str, Floats]:
    points, layers = outcome.points, {}
    kept = outcome.kept | (shown < Shown.OUTLIERS)
    if shown is Shown.OUTLIERS:
        layers["removed"] = points[~kept]
    if shown not in (Shown.PHOTOS, Shown.MAP):
        layers["rotated"] = points[kept & ~outcome.is_mirrored]
        layers["mirrored"] = points[kept & outcome.is_mirrored]
    if shown is Shown.SYNTHESIS:
        layers["synthesized"] = outcome.synthesized
    return layers | {"photos": points[outcome.photos]}
