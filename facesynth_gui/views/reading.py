"""A clip's frames as they are read, until its key frames take their place."""

from collections import deque

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter, QPaintEvent, QPixmap
from PyQt6.QtWidgets import QWidget

from facesynth.base.arrays import Image
from facesynth_gui.state import State
from facesynth_gui.views import painting
from facesynth_gui.views.parts import named

_HEIGHT, _GAP = 96, 4
_MOST_FRAMES = 64


class ReadingStrip(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.frames: deque[QPixmap] = deque(maxlen=_MOST_FRAMES)
        named(self, "Frames read so far")
        self.setFixedHeight(_HEIGHT)
        state.frame_read.connect(self._add)
        state.origin_changed.connect(self._clear)
        self.hide()

    def _add(self, frame: Image) -> None:
        if self._state.is_opening:
            self.frames.append(painting.pixmap(frame))
            self.show()
            self.update()

    def _clear(self) -> None:
        self.frames.clear()
        self.hide()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        """From the left, and once the strip is full, the newest."""
        widths = [_HEIGHT * frame.width() / frame.height() for frame in self.frames]
        left = min(0.0, self.width() - sum(widths) - _GAP * (len(widths) - 1))
        with QPainter(self) as painter:
            for frame, width in zip(self.frames, widths, strict=True):
                if left + width > 0:
                    painting.draw_picture(painter, frame, QRectF(left, 0, width, _HEIGHT))
                left += width + _GAP
