"""Text that takes the largest size at which it fits, so that no translation is ever cut off."""

from collections.abc import Callable
from typing import NamedTuple

from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPaintEvent, QPolygonF
from PyQt6.QtWidgets import QSizePolicy, QWidget

from facesynth.teaching.equations import Outlines
from facesynth.teaching.text import Script, Words
from facesynth_gui import theme
from facesynth_gui.views import painting

TOP_LEFT = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft
_SMALLEST = 6
_SYMBOL_SCALE = 0.88
PROMPTS = ("try", "exercise", "answer")
"""What the box at the foot of a step can hold, by the keys of its headings."""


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


class _Boxes(NamedTuple):
    paragraphs: list[QRectF]
    equation: QRectF
    symbols: QRectF
    prompt: QRectF


class Prose(QWidget):
    """A step's sentences, its equation and symbols, and one of its `PROMPTS`."""

    def __init__(self, words: Words) -> None:
        super().__init__()
        self.script, self.equation, self.prompt = Script(), QPainterPath(), PROMPTS[0]
        self._words = words

    @property
    def prompts(self) -> dict[str, str]:
        script = self.script
        return dict(zip(PROMPTS, (script.task, script.exercise, script.answer), strict=True))

    def say(self, script: Script, equation: Outlines) -> None:
        self.script, self.equation = script, QPainterPath()
        self.equation.setFillRule(Qt.FillRule.WindingFill)
        for outline in equation:
            self.equation.addPolygon(QPolygonF([QPointF(x, y) for x, y in outline.tolist()]))
        self.show_prompt(PROMPTS[0])

    def show_prompt(self, prompt: str) -> None:
        self.prompt, script = prompt, self.script
        asked = f"{self._words(prompt)}: {self.prompts[prompt]}"
        self.setAccessibleName(f"{script.text} {script.symbols} {asked}")
        self.update()

    def _boxes(self, font: QFont) -> _Boxes:
        """The prompt is at the foot if there is room, and has room for the longest of the three."""
        em, width = font.pixelSize(), self.width()
        paragraphs, end = [], 0.0
        for line in self.script.text.splitlines():
            paragraphs.append(QRectF(0, end, width, extent(font, line, width).height()))
            end = paragraphs[-1].bottom() + 0.4 * em
        size = self.equation.boundingRect().size()
        size *= min(1.3 * em, (width - 4) / max(size.width(), 1e-9))
        legend = extent(sized(font, _SYMBOL_SCALE * em), self.script.symbols, width).height()
        asked = max(extent(font, text, width - 1.6 * em).height() for text in self.prompts.values())
        height, needed = asked + 2.4 * em, size.height() + legend + 1.2 * em
        top = max(self.height() - height, end + needed)
        equation = QRectF(QPointF((width - size.width()) / 2, (end + top - needed) / 2), size)
        symbols = QRectF(0, equation.bottom() + 0.5 * em, width, legend)
        return _Boxes(paragraphs, equation, symbols, QRectF(0, top, width, height))

    def paintEvent(self, event: QPaintEvent | None) -> None:
        colours, ink = theme.colours(), self.palette().text().color().name()
        font = largest(self.font(), lambda f: self._boxes(f).prompt.bottom() <= self.height() + 0.5)
        (paragraphs, equation, symbols, prompt), em = self._boxes(font), font.pixelSize()
        with QPainter(self) as painter:
            painter.setFont(sized(font, _SYMBOL_SCALE * em))
            painting.draw_paragraph(painter, self.script.symbols, symbols, ink, TOP_LEFT)
            painter.setFont(font)
            for line, box in zip(self.script.text.splitlines(), paragraphs, strict=True):
                painting.draw_paragraph(painter, line, box, ink, TOP_LEFT)
            if asked := self.prompts[self.prompt]:
                painting.fill(painter, prompt, QColor(colours.tint), 0.5 * em)
                inside = prompt.adjusted(0.8 * em, 0.5 * em, -0.8 * em, 0)
                painting.draw_paragraph(
                    painter, asked, inside.adjusted(0, 1.35 * em, 0, 0), ink, TOP_LEFT
                )
                painter.setFont(sized(font, em, bold=True))
                heading = self._words(self.prompt)
                painting.draw_line(painter, heading, inside, colours.accent, TOP_LEFT)
            if not equation.isEmpty():
                scale = equation.width() / self.equation.boundingRect().width()
                painter.setRenderHints(painting.SMOOTH)
                painter.translate(equation.center().x(), equation.top())
                painter.scale(scale, scale)
                painter.fillPath(self.equation, QColor(ink))
