"""The Swiss roll in three dimensions, to be turned by mouse or keys."""

import numpy as np
from PyQt6.QtCore import QPointF, Qt
from PyQt6.QtGui import QKeyEvent, QMouseEvent, QPainter

from facesynth.base.arrays import Floats
from facesynth.teaching.roll import Roll
from facesynth.teaching.text import Words
from facesynth_gui.lesson.sketch import Drawn, Sketch
from facesynth_gui.views.parts import ARROWS

_FIRST_VIEW = 0.35, 1.05
"""Yaw and pitch in radians, from which the spiral and the width both show."""
_RADIANS_PER_PIXEL = 0.008
_KEY_PIXELS = 15
_FILL = 0.92
_LEAST_REACH = 0.2
"""In lengths of the sheet. The roll fits in a ball of this radius, however it is turned."""


class Space(Drawn):
    def __init__(self, words: Words) -> None:
        super().__init__(words)
        self.roll: Roll | None = None
        self.view = np.array(_FIRST_VIEW)
        """Yaw and pitch. Unrolling brings them to 0, so that the map faces the viewer."""
        self._share = 0.0
        self._grabbed = QPointF()

    def show_roll(self, roll: Roll, share: float) -> None:
        """Unrolled by this share, from 0 to 1."""
        if share > self._share:
            self.view *= (1 - share) / (1 - self._share)
        elif share < self._share:
            self.view += (_FIRST_VIEW - self.view) * (1 - share / self._share)
        self.roll, self._share = roll, share
        self.update()

    def _turn(self, pixels: QPointF) -> None:
        self.view += _RADIANS_PER_PIXEL / self.magnification * np.array([pixels.x(), pixels.y()])
        self.update()

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        assert event
        self._grabbed = event.position()

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event and event.buttons() != Qt.MouseButton.NoButton:
            self._turn(event.position() - self._grabbed)
            self._grabbed = event.position()

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        assert event
        if arrow := ARROWS.get(event.key()):
            self._turn(arrow * _KEY_PIXELS * self.magnification)
        else:
            event.ignore()

    def draw(self, painter: QPainter) -> None:
        if not (roll := self.roll):
            return
        x, y, z = roll.unrolled(self._share).T
        yawed = (x + 1j * z) * np.exp(-1j * self.view[0])
        pitched = (y + 1j * yawed.imag) * np.exp(1j * self.view[1])
        points, nearness = np.column_stack([yawed.real, pitched.real]), pitched.imag
        size = np.array([self.width(), self.height()])
        reach = np.maximum(np.abs(points).max(axis=0), _LEAST_REACH)
        scale = _FILL * (size / 2 / reach).min()

        def to_pixels(at: Floats) -> Floats:
            return np.asarray(size / 2 + scale * at * (1, -1))

        sketch, back_to_front = Sketch(painter, to_pixels), nearness.argsort()
        for pair in roll.shortcuts:
            sketch.line(points[pair], sketch.colours.warning, self.magnification)
        sketch.graded(
            points[back_to_front], roll.flat[back_to_front, 0] + 0.5, 6 * self.magnification
        )
