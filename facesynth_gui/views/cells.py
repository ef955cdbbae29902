"""A list whose rows paint themselves, and whose pointer is linked with the map."""

from PyQt6.QtCore import QEvent, QModelIndex, QRectF, QSize, Qt
from PyQt6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter
from PyQt6.QtWidgets import QListWidget, QStyledItemDelegate, QStyleOptionViewItem

from facesynth_gui import theme
from facesynth_gui.state import State
from facesynth_gui.views.painting import outline, pen
from facesynth_gui.views.parts import named


class Cells(QListWidget):
    """Each item's text is what a screen reader says; subclasses draw what the eye sees."""

    def __init__(self, state: State, name: str) -> None:
        super().__init__()
        self._state, self._probe = state, state.probe
        self._by_keyboard = False
        named(self, name)
        self.setObjectName("bare")
        self.setMouseTracking(True)
        self.setItemDelegate(_Delegate(self))
        self.setHorizontalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.entered.connect(self._hover)
        self.viewportEntered.connect(self._unhover)
        state.probe.hover_changed.connect(self.redraw)

    def sample(self, row: int) -> int | None:
        """The sample on the map that a row stands for."""
        raise NotImplementedError

    def cell_size(self, row: int) -> QSize:
        raise NotImplementedError

    def draw(self, painter: QPainter, row: int, box: QRectF) -> None:
        raise NotImplementedError

    def has_focus_on(self, row: int) -> bool:
        return self._by_keyboard and self.hasFocus() and row == self.currentRow()

    def redraw(self) -> None:
        if viewport := self.viewport():
            viewport.update()

    def _hover(self, index: QModelIndex) -> None:
        self._probe.hover(self.sample(index.row()))

    def _unhover(self) -> None:
        self._probe.hover(None)

    def leaveEvent(self, event: QEvent | None) -> None:
        self._unhover()

    def focusInEvent(self, event: QFocusEvent | None) -> None:
        self._by_keyboard = bool(event and event.reason() is not Qt.FocusReason.MouseFocusReason)
        super().focusInEvent(event)

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        self._by_keyboard = False
        super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        self._by_keyboard = True
        if event and event.key() == Qt.Key.Key_Space:
            event.ignore()  # The window plays the turn.
        else:
            super().keyPressEvent(event)


class _Delegate(QStyledItemDelegate):
    def __init__(self, cells: Cells) -> None:
        super().__init__(cells)
        self._cells = cells

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex) -> QSize:
        return self._cells.cell_size(index.row())

    def paint(
        self, painter: QPainter | None, option: QStyleOptionViewItem, index: QModelIndex
    ) -> None:
        assert painter
        box = QRectF(option.rect)
        painter.save()
        self._cells.draw(painter, index.row(), box)
        if self._cells.has_focus_on(index.row()):
            outline(painter, box.adjusted(0.5, 0.5, -0.5, -0.5), pen(theme.colours().text), 7)
        painter.restore()
