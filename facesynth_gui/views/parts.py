"""The small pieces that every view is built from."""

import html
from collections.abc import Callable, Iterable
from typing import TypeVar

from PyQt6.QtCore import QObject, QPointF, QSize, Qt
from PyQt6.QtGui import QAction, QKeySequence
from PyQt6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QSizePolicy,
    QTabBar,
    QTableView,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from facesynth_gui.icons import icon

GAP = 10
STRETCH = None
ARROWS: dict[int, QPointF] = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}
ZOOM_KEYS: dict[int, int] = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}
"""One step in or out."""
TABBING = Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason

W = TypeVar("W", bound=QWidget)
Part = QWidget | QLayout | None


def row(*parts: Part, spacing: int = 6) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing)


def column(*parts: Part, spacing: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing)


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


class Card(QFrame):
    """A rounded panel."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")

    def fill(self, *parts: Part) -> None:
        layout = column(*parts)
        layout.setContentsMargins(14, 8, 14, 10)
        self.setLayout(layout)


def label(text: str = "", style: str = "") -> QLabel:
    """Plain text, whatever it holds. The style is "heading", "muted" or none."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setObjectName(style)
    return made


def note(text: str = "") -> QLabel:
    """A muted label that takes the spare width of its row, and asks for none."""
    made = label(text, "muted")
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return made


def tabs(name: str, titles: Iterable[str]) -> QTabBar:
    made = named(QTabBar(), name)
    made.setDrawBase(False)
    made.setExpanding(False)
    made.setUsesScrollButtons(False)
    made.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    for title in titles:
        made.addTab(title)
    return made


def choice(name: str, options: Iterable[str], tip: str = "") -> QComboBox:
    made = named(QComboBox(), name, tip)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    made.setMaxVisibleItems(16)
    made.addItems(options)
    return made


def plain_table(table: QTableView, row_height: int) -> QHeaderView:
    """Take away a table's grid and row numbers, and return its headings."""
    across, down = table.horizontalHeader(), table.verticalHeader()
    assert across is not None
    assert down is not None
    table.setObjectName("bare")
    table.setShowGrid(False)
    table.setTabKeyNavigation(False)
    table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    down.hide()
    down.setDefaultSectionSize(row_height)
    across.setHighlightSections(False)
    return across


def as_tooltip(text: str) -> str:
    """Tooltips guess at HTML, so a file name must be escaped to stay text."""
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>"


def named(widget: W, name: str, tip: str = "") -> W:
    """Give a control its accessible name, and a tooltip."""
    widget.setAccessibleName(name)
    if tip:
        widget.setToolTip(as_tooltip(tip))
        widget.setAccessibleDescription(tip)
    return widget


def action(
    parent: QObject,
    text: str,
    call: Callable[[], object],
    keys: str | QKeySequence.StandardKey = "",
    picture: str = "",
    checkable: bool = False,
) -> QAction:
    made = QAction(text, parent)
    made.setCheckable(checkable)
    made.setShortcut(QKeySequence(keys))
    made.setIconVisibleInMenu(False)
    if picture:
        made.setIcon(icon(picture))
    if shortcut := made.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
        made.setToolTip(f"{made.toolTip()} ({shortcut})")
    made.triggered.connect(lambda: call())
    return made


def button(does: QAction, with_text: bool = False) -> QToolButton:
    made = named(QToolButton(), does.iconText())
    made.setDefaultAction(does)
    made.setIconSize(QSize(18, 18))
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if with_text:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return made
