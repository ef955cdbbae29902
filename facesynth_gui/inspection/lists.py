"""The table of all samples and the gallery of removed ones, linked both ways with the map."""

from collections.abc import Callable

import numpy as np
from PyQt6.QtCore import QEvent, QItemSelectionModel, QModelIndex, QObject, QRectF, QSize, Qt
from PyQt6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PyQt6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QListView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from facesynth.core.snapshot import Snapshot
from facesynth_gui import theme
from facesynth_gui.inspection.inspector import Inspector
from facesynth_gui.inspection.rows import Column, Rows
from facesynth_gui.views import painting
from facesynth_gui.views.parts import ARROWS, TABBING, named, plain_table

_ROW = 38
_WIDTH_FOR_STATUS = 500
_CELL = QSize(68, 88)
_FOCUS = (
    "#bare { border: 1px solid transparent; } #bare:focus { border-color: palette(highlight); }"
)
_ONLY_THIS_ROW = (
    QItemSelectionModel.SelectionFlag.ClearAndSelect | QItemSelectionModel.SelectionFlag.Rows
)
_WIDEST = {
    Column.STATUS: "Removed",
    Column.REASON: "Among its own",
    Column.ITERATION: "Iteration",
    Column.RESIDUAL: "Residual",
}

Draw = Callable[[QPainter, QRectF, Inspector, Snapshot, int, QModelIndex], None]


class SampleDelegate(QStyledItemDelegate):
    """Links a view to the inspector, and draws its cells.

    The selection is painted from the inspector's array: Qt is slow with thousands of ranges.
    """

    def __init__(self, view: QAbstractItemView, rows: Rows, inspector: Inspector, draw: Draw):
        super().__init__(view)
        self.is_selecting = False
        """Whether the selection that is being announced was made in this view."""
        self._view, self._rows, self._inspector, self._draw = view, rows, inspector, draw
        self._is_following = False
        view.setStyleSheet(_FOCUS)
        view.setModel(rows)
        view.setItemDelegate(self)
        view.setMouseTracking(True)
        view.setSelectionMode(view.SelectionMode.ExtendedSelection)
        view.setVerticalScrollMode(view.ScrollMode.ScrollPerPixel)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        viewport, marks = view.viewport(), view.selectionModel()
        assert viewport
        assert marks
        self._viewport, self._marks = viewport, marks
        view.installEventFilter(self)
        view.entered.connect(self._hover)
        marks.selectionChanged.connect(self._select)
        view.clicked.connect(self._leave_finding)
        rows.modelReset.connect(self._follow)
        inspector.selected.connect(self._follow)

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex) -> QSize:
        return _CELL

    def paint(
        self, painter: QPainter | None, option: QStyleOptionViewItem, index: QModelIndex
    ) -> None:
        inspector, box = self._inspector, QRectF(option.rect)
        if not (painter and inspector.snapshot):
            return
        sample = int(self._rows.samples[index.row()])
        painter.save()
        if sample in inspector.selection:
            painter.fillRect(box, QColor(theme.colours().tint))
        self._draw(painter, box, inspector, inspector.snapshot, sample, index)
        painter.restore()

    def say_if_empty(self, text: str) -> None:
        """Call it while the view is being painted."""
        if self._inspector.snapshot and not self._rows.rowCount():
            area, ink = QRectF(self._viewport.rect()), theme.colours().muted
            with QPainter(self._viewport) as painter:
                painting.draw_paragraph(painter, text, area, ink, painting.CENTRE)

    def enter(self) -> None:
        """Take the keys, on the first row."""
        self._select_first()
        self._view.setFocus()

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if event and event.type() is QEvent.Type.Leave:
            self._inspector.state.probe.hover(None)
        elif event and event.type() is QEvent.Type.Show:
            self._view.scrollTo(self._marks.currentIndex())
        elif _comes_by_keyboard(event) and not self._marks.hasSelection():
            self._select_first()
            return isinstance(event, QKeyEvent)
        return False

    def _select_first(self) -> None:
        self._marks.setCurrentIndex(self._rows.index(0, 0), _ONLY_THIS_ROW)

    def _hover(self, index: QModelIndex) -> None:
        self._inspector.state.probe.hover(int(self._rows.samples[index.row()]))

    def _select(self) -> None:
        if self._is_following:
            return
        samples, spans = self._rows.samples, self._marks.selection()
        parts = [samples[spans[i].top() : spans[i].bottom() + 1] for i in range(len(spans))]
        row = self._marks.currentIndex().row()
        self.is_selecting = True
        self._inspector.state.probe.hover(None)
        self._inspector.select(np.concatenate([[], *parts]), int(samples[row]) if parts else None)
        self.is_selecting = False

    def _leave_finding(self) -> None:
        """A click on the row that a finding made current changes nothing that Qt would signal."""
        if self._inspector.finding:
            self._select()

    def _follow(self) -> None:
        if not self.is_selecting:
            index = self._rows.index(self._rows.row_of(self._inspector.current), 0)
            self._is_following = True
            self._marks.setCurrentIndex(index, _ONLY_THIS_ROW)
            self._is_following = False
        self._viewport.update()


def _comes_by_keyboard(event: QEvent | None) -> bool:
    if isinstance(event, QFocusEvent) and event.gotFocus():
        return event.reason() in TABBING
    is_press = event is not None and event.type() is QEvent.Type.KeyPress
    return is_press and isinstance(event, QKeyEvent) and event.key() in ARROWS


class Table(QTableView):
    def __init__(self, rows: Rows, inspector: Inspector) -> None:
        super().__init__()
        named(self, "Samples")
        self.link = SampleDelegate(self, rows, inspector, _draw_row)
        across = plain_table(self, _ROW)
        across.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        across.setSectionResizeMode(Column.SAMPLE, QHeaderView.ResizeMode.Stretch)
        for column, text in _WIDEST.items():
            across.resizeSection(column, self.fontMetrics().horizontalAdvance(text) + 16)
        across.setSortIndicator(Column.RESIDUAL, Qt.SortOrder.DescendingOrder)
        self.setSortingEnabled(True)

    def moveCursor(self, move: QTableView.CursorAction, held: Qt.KeyboardModifier) -> QModelIndex:
        """Home and End go to the first and the last row, as Qt has them do only with Ctrl."""
        if move in (self.CursorAction.MoveHome, self.CursorAction.MoveEnd):
            held |= Qt.KeyboardModifier.ControlModifier
        return super().moveCursor(move, held)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        """Where room is short the status goes, since the reason implies it."""
        self.setColumnHidden(Column.STATUS, self.width() < _WIDTH_FOR_STATUS)
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        self.link.say_if_empty("No sample matches the search and filters.")


class Gallery(QListView):
    def __init__(self, rows: Rows, inspector: Inspector) -> None:
        super().__init__()
        named(self, "Removed samples")
        self.link = SampleDelegate(self, rows, inspector, _draw_tile)
        self.setFlow(QListView.Flow.LeftToRight)
        self.setObjectName("bare")
        self.setWrapping(True)
        self.setUniformItemSizes(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        self.setBatchSize(500)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        self.link.say_if_empty("No removed sample matches the search and filters.")


def _draw_row(
    painter: QPainter,
    box: QRectF,
    inspector: Inspector,
    snapshot: Snapshot,
    sample: int,
    index: QModelIndex,
) -> None:
    colours, column = theme.colours(), Column(index.column())
    if column is not Column.SAMPLE:
        is_alarm = column is Column.STATUS and not snapshot.kept[sample]
        ink = colours.warning if is_alarm else colours.text
        painting.draw_line(painter, index.data(), box.adjusted(4, 0, -6, 0), ink, column.alignment)
        return
    picture, recipe = inspector.thumbnail(sample), snapshot.samples.recipes[sample]
    frame = QRectF(box.left() + 2, box.top() + 2, _ROW - 4, _ROW - 4)
    painting.draw_picture(painter, picture, painting.fitted(picture, frame), 4)
    line = QRectF(frame.right() + 6, frame.top(), box.width() - _ROW - 6, frame.height() / 2)
    painting.draw_line(painter, recipe.photo, line, colours.text)
    painting.shrink_font(painter, 0.82)
    moves = recipe.moves or "photo"
    painting.draw_line(painter, moves, line.translated(0, line.height()), colours.muted)


def _draw_tile(
    painter: QPainter,
    box: QRectF,
    inspector: Inspector,
    snapshot: Snapshot,
    sample: int,
    index: QModelIndex,
) -> None:
    picture, colours = inspector.thumbnail(sample), theme.colours()
    frame = painting.fitted(picture, box.adjusted(3, 3, -3, -18))
    painting.draw_picture(painter, picture, frame)
    if sample == inspector.current:
        painting.outline(painter, frame, painting.pen(colours.accent, 2))
    painting.shrink_font(painter, 0.82)
    residual = index.siblingAtColumn(Column.RESIDUAL).data()
    foot = QRectF(box.left(), box.bottom() - 18, box.width(), 16)
    painting.draw_line(painter, residual, foot, colours.muted, painting.CENTRE)
