"""A pyqtgraph plot in the theme's colours."""

import pyqtgraph as pg
from PyQt6.QtCore import QEvent, QPointF, QRectF, Qt
from PyQt6.QtGui import (
    QColor,
    QFocusEvent,
    QFont,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
    QWheelEvent,
)

from facesynth_gui import theme
from facesynth_gui.views import painting
from facesynth_gui.views.parts import TABBING, named


class Plot(pg.GraphicsView):  # type: ignore[misc]
    """Subclasses lay out their items once, and set data and colours in `plot`.

    It neither pans nor zooms. With a `message`, that is shown instead.
    """

    def __init__(self, name: str, tip: str = "") -> None:
        self.message = ""
        self._axes: list[pg.AxisItem] = []
        self._by_keyboard = False
        super().__init__(background=None)
        self.grid = pg.GraphicsLayout()
        self.grid.setContentsMargins(0, 0, 0, 0)
        self.grid.setSpacing(0)
        self.setCentralItem(self.grid)
        self.setObjectName("bare")
        self.setCacheMode(self.CacheModeFlag.CacheNone)  # The background follows the theme.
        self.setAcceptDrops(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        named(self, name, tip)

    def plot(self, colours: theme.Colours) -> None:
        raise NotImplementedError

    def drag(self, pixel: QPointF) -> None:
        """A button was pressed here, or the pointer came here with one down."""

    def add_box(self, row: int, column: int = 0) -> pg.ViewBox:
        box = pg.ViewBox(enableMenu=False, enableMouse=False, defaultPadding=0)
        box.disableAutoRange()
        self.grid.addItem(box, row, column)
        return box

    def add_axis(self, side: str, box: pg.ViewBox, row: int, column: int = 0) -> pg.AxisItem:
        axis = pg.AxisItem(side, linkView=box, maxTickLength=0)
        axis.setStyle(maxTickLevel=0, hideOverlappingLabels=False)
        axis.enableAutoSIPrefix(False)
        self.grid.addItem(axis, row, column)
        self._axes.append(axis)
        return axis

    def pen(self, colour: str, width: float) -> QPen:
        """pyqtgraph counts a width in the screen's own pixels, which may be very fine."""
        made: QPen = pg.mkPen(colour, width=width * self.devicePixelRatioF())
        return made

    def small_font(self) -> QFont:
        return painting.shrunk(self.font())

    def say(self, message: str) -> None:
        self.message = message
        self.refresh()

    def refresh(self) -> None:
        colours = theme.colours()
        self.grid.setVisible(not self.message)
        if not self.message:
            for axis in self._axes:
                axis.setPen(colours.border)
                axis.setTextPen(colours.muted)
                axis.setTickFont(self.small_font())
            self.plot(colours)
        self.viewport().update()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.StyleChange and self.isVisible():
            self.refresh()

    def showEvent(self, event: QEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def drawBackground(self, painter: QPainter, area: QRectF) -> None:
        painter.fillRect(area, QColor(theme.colours().card))

    def drawForeground(self, painter: QPainter, _: QRectF) -> None:
        area, colours = QRectF(self.rect()), theme.colours()
        painting.draw_paragraph(painter, self.message, area, colours.muted, painting.CENTRE)
        if self.hasFocus() and self._by_keyboard:
            painting.outline(painter, area.adjusted(1, 1, -1, -1), painting.pen(colours.accent))

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._by_keyboard = event.reason() in TABBING
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.drag(event.position())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.drag(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self.drag(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """The scene saw no press, so it must see no release."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def add_bars(box: pg.ViewBox) -> pg.BarGraphItem:
    """Bars without outlines, for `setOpts` to fill in."""
    bars = pg.BarGraphItem(x=[0], height=[0], width=1, pen=pg.mkPen(None))
    box.addItem(bars)
    return bars
