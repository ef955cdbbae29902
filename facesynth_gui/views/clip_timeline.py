"""A clip along its time: thumbnails, the trim's two handles, key-frame marks and a playhead."""

from PyQt6.QtCore import QPointF, QRectF, QSizeF, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QWheelEvent
from PyQt6.QtWidgets import QWidget

from facesynth_gui.theme import colours
from facesynth_gui.views import painting
from facesynth_gui.views.parts import ARROWS, ZOOM_KEYS, named

_HANDLE, _STRIP, _MARKS, _MARK_RADIUS = 10, 56, 22, 5
"""Pixels: a handle's width, the heights of the thumbnails and of the row below, a mark's size."""
_REACH = 7
"""A press within this many pixels takes hold of a mark or a handle."""
_STEP_SECONDS = 1 / 30
_LEAST_TRIM, _LEAST_SPAN = 0.1, 1.0
"""Seconds."""
_ZOOM_STEP, _NOTCH = 1.5, 120
_TIP = (
    "Drag a handle to trim, or a dot to swap that key frame. Double-click to add or remove one. "
    "Left and Right move the playhead, and with Shift go from key frame to key frame. "
    "The wheel, + and − zoom."
)


class ClipTimeline(QWidget):
    """All times are in seconds. A drag shows at once, and is signalled when it ends."""

    sought = pyqtSignal()
    trimmed = pyqtSignal()
    marks_moved = pyqtSignal()
    toggled = pyqtSignal()
    """The user wants a key frame added at the playhead, or the one there removed."""

    def __init__(self, duration: float) -> None:
        super().__init__()
        self.duration = max(duration, _LEAST_TRIM)
        self.trim = 0.0, self.duration
        self.span = self.trim
        """The part that is on show."""
        self.marks: list[float] = []
        self.time = 0.0
        self.thumbnails: dict[float, QPixmap] = {}
        self.is_editable = True
        self._held_mark: int | None = None
        self._held_end: int | None = None
        self._pressed_at: float | None = None
        """Until the mouse has moved."""
        named(self, "Timeline", _TIP)
        self.setFixedHeight(_STRIP + _MARKS)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def handle_at(self, end: int) -> QPointF:
        """The middle of the start's handle (0) or the end's (1)."""
        return QPointF(self._x(self.trim[end]) + (end - 0.5) * _HANDLE, _STRIP / 2)

    def mark_at(self, time: float) -> QPointF:
        return QPointF(self._x(time), _STRIP + _MARKS / 2)

    def thumbnail_near(self, time: float) -> QPixmap | None:
        times = self.thumbnails
        return times[min(times, key=lambda each: abs(each - time))] if times else None

    def seek(self, time: float) -> None:
        self.time = min(max(time, 0), self.duration)
        first, last = self.span
        self._show_from(min(max(first, self.time - (last - first)), self.time), last - first)
        self.sought.emit()

    def zoom(self, steps: float, about: float) -> None:
        first, last = self.span
        length = min(max((last - first) / _ZOOM_STEP**steps, _LEAST_SPAN), self.duration)
        self._show_from(about - (about - first) * length / (last - first), length)

    def wheelEvent(self, event: QWheelEvent | None) -> None:
        assert event
        self.zoom(event.angleDelta().y() / _NOTCH, self._time(event.position().x()))

    def move_end(self, end: int, time: float) -> None:
        start, stop = self.trim
        if end:
            self.trim = start, max(min(time, self.duration), start + _LEAST_TRIM)
        else:
            self.trim = max(min(time, stop - _LEAST_TRIM), 0), stop
        self.seek(self.trim[end])

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        assert event
        at = event.position()
        self._pressed_at = at.x()
        if at.y() > _STRIP:
            self._held_mark = _nearest([self._x(mark) for mark in self.marks], at.x())
        elif self.is_editable:
            self._held_end = _nearest([self.handle_at(end).x() for end in (0, 1)], at.x())
        if self._held_mark is not None:
            self.seek(self.marks[self._held_mark])
        elif self._held_end is None:
            self.seek(self._time(at.x()))

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        assert event
        x = event.position().x()
        if self._pressed_at is not None and abs(x - self._pressed_at) < _MARK_RADIUS:
            return
        self._pressed_at = None
        if self._held_end is not None:
            self.move_end(self._held_end, self._time(x - (self._held_end - 0.5) * _HANDLE))
        elif self._held_mark is not None and self.is_editable:
            self.seek(min(max(self._time(x), self.trim[0]), self.trim[1]))
            self.marks[self._held_mark] = self.time
        else:
            self.seek(self._time(x))

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        mark, end = self._held_mark, self._held_end
        self._held_mark = self._held_end = None
        if self._pressed_at is None and self.is_editable:
            if end is not None:
                self.trimmed.emit()
            elif mark is not None:
                self.marks_moved.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent | None) -> None:
        self.toggled.emit()

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        assert event
        way = ARROWS.get(event.key(), QPointF()).x()
        if event.key() in ZOOM_KEYS:
            self.zoom(ZOOM_KEYS[event.key()], self.time)
        elif not way:
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            ahead = [mark for mark in self.marks if (mark - self.time) * way > 0]
            self.seek(min(ahead, key=lambda mark: mark * way, default=self.time))
        else:
            self.seek(self.time + way * _STEP_SECONDS)

    def show_marks(self, marks: list[float]) -> None:
        self.marks, self._held_mark = sorted(marks), None
        self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        ink = colours()
        with QPainter(self) as painter:
            strip = QRectF(_HANDLE, 0, self.width() - 2 * _HANDLE, _STRIP)
            painter.fillRect(strip, QColor(ink.raised))
            self._paint_thumbnails(painter, strip)
            left, right = map(self._x, self.trim)
            veil = QColor(ink.window)
            veil.setAlphaF(0.75)
            painter.fillRect(QRectF(0, 0, left, _STRIP), veil)
            painter.fillRect(QRectF(right, 0, self.width() - right, _STRIP), veil)
            accent = QColor(ink.accent if self.is_editable else ink.disabled)
            painting.outline(
                painter,
                QRectF(left, 1, right - left, _STRIP - 2),
                painting.pen(accent.name(), 2),
                0,
            )
            for x in left - _HANDLE, right:
                painting.fill(painter, QRectF(x, 0, _HANDLE, _STRIP), accent, 3)
            painter.setPen(painting.pen(ink.text, 2.5 if self.hasFocus() else 1.5))
            painter.drawLine(QPointF(self._x(self.time), 1), self.mark_at(self.time))
            painter.setPen(painting.pen(ink.window))
            painter.setBrush(accent)
            for mark in self.marks:
                painter.drawEllipse(self.mark_at(mark), _MARK_RADIUS, _MARK_RADIUS)

    def _paint_thumbnails(self, painter: QPainter, strip: QRectF) -> None:
        if not (first := self.thumbnail_near(0)):
            return
        count = max(1, round(strip.width() * first.height() / (first.width() * _STRIP)))
        size = QSizeF(strip.width() / count, _STRIP)
        for index in range(count):
            box = QRectF(strip.topLeft() + QPointF(index * size.width(), 0), size)
            picture = self.thumbnail_near(self._time(box.center().x())) or first
            painting.draw_picture(painter, picture, painting.fitted(picture, box), 0)

    def _x(self, time: float) -> float:
        first, last = self.span
        return _HANDLE + (time - first) / (last - first) * (self.width() - 2 * _HANDLE)

    def _time(self, x: float) -> float:
        first, last = self.span
        return round(first + (x - _HANDLE) / (self.width() - 2 * _HANDLE) * (last - first), 3)

    def _show_from(self, first: float, length: float) -> None:
        first = max(min(first, self.duration - length), 0)
        self.span = first, first + length
        self.update()


def _nearest(places: list[float], x: float) -> int | None:
    gap, index = min(((abs(at - x), i) for i, at in enumerate(places)), default=(0, None))
    return index if gap <= _REACH else None
