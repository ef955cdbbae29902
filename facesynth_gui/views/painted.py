"""A widget that paints itself."""

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QFocusEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from facesynth_gui import theme
from facesynth_gui.views import painting
from facesynth_gui.views.parts import TABBING, named


class PaintedView(QWidget):
    """Subclasses `draw`, in small type. With a `message`, that is shown instead."""

    def __init__(self, name: str, tip: str = "") -> None:
        super().__init__()
        self.message = ""
        self._by_keyboard = False
        named(self, name, tip)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        raise NotImplementedError

    def say(self, message: str) -> None:
        self.message = message
        self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        area, colours = QRectF(self.rect()), theme.colours()
        with QPainter(self) as painter:
            painter.setRenderHints(painting.SMOOTH)
            if self.message:
                painting.draw_paragraph(painter, self.message, area, colours.muted, painting.CENTRE)
            else:
                painting.shrink_font(painter)
                self.draw(painter, area)
            if self.hasFocus() and self._by_keyboard:
                painting.outline(painter, area.adjusted(1, 1, -1, -1), painting.pen(colours.accent))

    def focusInEvent(self, event: QFocusEvent | None) -> None:
        self._by_keyboard = bool(event and event.reason() in TABBING)
        self.update()
