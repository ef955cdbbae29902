"""Text that takes the largest size at which it fits, so that no translation is ever cut off."""

from collections.abc import Callable

from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPaintEvent, QPolygonF
from PyQt6.QtWidgets import QSizePolicy, QWidget

from facesynth.teaching.equations import Outlines
from facesynth_gui import theme
from facesynth_gui.views import painting

TOP_LEFT = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft
_SMALLEST = 6


def sized(font: QFont, pixels: float, bold: bool = False) -> QFont:
    made = QFont(font)
    made.setPixelSize(max(round(pixels), _SMALLEST))
    made.setBold(bold)
    return made


def extent(font: QFont, text: str, width: float) -> QRectF:
    """Of wrapped text. A word that is too long makes it wider than asked."""
    room = QRectF(0, 0, width, 0)
    return QFontMetricsF(font).boundingRect(room, Qt.TextFlag.TextWordWrap, text)


def largest(font: QFont, fits: Callable[[QFont], bool]) -> QFont:
    """This font, or else the largest smaller one that fits."""
    fonts = (sized(font, size, font.bold()) for size in range(font.pixelSize(), _SMALLEST, -1))
    return next(filter(fits, fonts), sized(font, _SMALLEST))


def fits_in(font: QFont, text: str, box: QRectF) -> bool:
    needed = extent(font, text, box.width())
    return needed.height() <= box.height() and needed.width() <= box.width()


class Caption(QWidget):
    """A few lines of plain text in a fixed room."""

    def __init__(self, lines: float, scale: float = 1.0, bold: bool = False) -> None:
        super().__init__()
        self.text = ""
        self._lines, self._scale, self._bold = lines, scale, bold
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def set_type_size(self, pixels: int) -> None:
        self.setFixedHeight(round(1.25 * pixels * self._scale * self._lines))

    def say(self, text: str) -> None:
        self.text = text
        self.setAccessibleName(text)
        self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        box = QRectF(self.rect())
        wanted = sized(self.font(), self.font().pixelSize() * self._scale, self._bold)
        with QPainter(self) as painter:
            painter.setFont(largest(wanted, lambda font: fits_in(font, self.text, box)))
            painting.draw_paragraph(painter, self.text, box, self.palette().text().color().name())


class Prose(QWidget):
    """A step's sentences, its equation, and the thing to try."""

    def __init__(self, try_label: str) -> None:
        super().__init__()
        self.text = self.task = ""
        self.equation = QPainterPath()
        self._try_label = try_label

    def say(self, text: str, equation: Outlines, task: str) -> None:
        self.text, self.task = text, task
        self.equation = QPainterPath()
        self.equation.setFillRule(Qt.FillRule.WindingFill)
        for outline in equation:
            self.equation.addPolygon(QPolygonF([QPointF(x, y) for x, y in outline.tolist()]))
        self.setAccessibleName(f"{text} {self._try_label}: {task}")
        self.update()

    def _boxes(self, font: QFont) -> tuple[list[QRectF], QRectF, QRectF]:
        """For the paragraphs, the equation and the task, which is at the foot if there is room."""
        em, width = font.pixelSize(), self.width()
        paragraphs, end = [], 0.0
        for line in self.text.splitlines():
            paragraphs.append(QRectF(0, end, width, extent(font, line, width).height()))
            end = paragraphs[-1].bottom() + 0.5 * em
        size = self.equation.boundingRect().size()
        size *= min(1.45 * em, (width - 4) / max(size.width(), 1e-9))
        height = extent(font, self.task, width - 1.6 * em).height() + 2.7 * em
        top = max(self.height() - height, end + size.height() + 1.2 * em)
        equation = QRectF(QPointF(), size)
        equation.moveCenter(QPointF(width / 2, (end - 0.5 * em + top) / 2))
        return paragraphs, equation, QRectF(0, top, width, height)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        colours, ink = theme.colours(), self.palette().text().color().name()
        font = largest(self.font(), lambda f: self._boxes(f)[2].bottom() <= self.height() + 0.5)
        (paragraphs, equation, task), em = self._boxes(font), font.pixelSize()
        with QPainter(self) as painter:
            painter.setFont(font)
            for line, box in zip(self.text.splitlines(), paragraphs, strict=True):
                painting.draw_paragraph(painter, line, box, ink, TOP_LEFT)
            if self.task:
                painting.fill(painter, task, QColor(colours.tint), 0.5 * em)
                inside = task.adjusted(0.8 * em, 0.65 * em, -0.8 * em, 0)
                body = inside.adjusted(0, 1.35 * em, 0, 0)
                painting.draw_paragraph(painter, self.task, body, ink, TOP_LEFT)
                painter.setFont(sized(font, em, bold=True))
                painting.draw_line(painter, self._try_label, inside, colours.accent, TOP_LEFT)
            if not equation.isEmpty():
                scale = equation.width() / self.equation.boundingRect().width()
                painter.setRenderHints(painting.SMOOTH)
                painter.translate(equation.center().x(), equation.top())
                painter.scale(scale, scale)
                painter.fillPath(self.equation, QColor(ink))
