"""The face as a control: dragging it turns and nods the head, and the probe follows."""

import math

from PyQt6.QtCore import QPointF, Qt
from PyQt6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent

from facesynth_gui import theme
from facesynth_gui.probe import Probe
from facesynth_gui.views.face import FaceView
from facesynth_gui.views.painting import outline, pen
from facesynth_gui.views.parts import ARROWS

_FACE_DEPTH = 1.2
"""In radii of the head, how far in front of the axis the part lies that follows the pointer."""
_KEY_STEP = 6
"""The pixels of dragging that an arrow key stands for."""


class DraggableFace(FaceView):
    def __init__(self, probe: Probe) -> None:
        super().__init__()
        self._probe = probe
        self._grip = QPointF()
        self._position, self._pose = 0.0, (0.0, 0.0)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        if event and event.button() is Qt.MouseButton.LeftButton:
            self._take_hold(event.position())
            self.setCursor(Qt.CursorShape.ClosedHandCursor)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event and event.buttons() & Qt.MouseButton.LeftButton:
            self._drag_to(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        self.setCursor(Qt.CursorShape.OpenHandCursor)

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if event and (arrow := ARROWS.get(event.key())) is not None:
            self._take_hold(QPointF())
            self._drag_to(arrow * _KEY_STEP)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        if self.hasFocus() and self.face:
            with QPainter(self) as painter:
                outline(
                    painter,
                    self.picture_box.adjusted(1, 1, -1, -1),
                    pen(theme.colours().accent, 2),
                    8,
                )

    def _take_hold(self, pixel: QPointF) -> None:
        self._probe.play(False)
        self._grip, self._position = pixel, self._probe.position
        self._pose = (self.face and self.face.pose) or (0.0, 0.0)

    def _drag_to(self, pixel: QPointF) -> None:
        if not (model := self._probe.model):
            return
        moved = (pixel - self._grip) / max(self.picture_box.width(), 1)
        if model.axes:
            focus = model.views.photos.focus
            lever = _FACE_DEPTH * model.axes.head.radius * (focus.right - focus.left)
            pan, tilt = (math.degrees(arc / lever) for arc in (moved.x(), -moved.y()))
            self._probe.move_to(model.axes.point_at(self._pose[0] + pan, self._pose[1] + tilt))
        else:  # With no angles to go by, the picture's width is the whole turn.
            position = self._position + moved.x() * model.gaps
            self._probe.go_to_position(
                position % model.gaps if model.loops else min(max(position, 0), model.gaps)
            )
