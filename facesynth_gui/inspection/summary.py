"""What became of the samples of each transformation and of each photo."""

import numpy as np
from PyQt6.QtCore import QRectF, QSize, Qt
from PyQt6.QtGui import QColor, QPainter, QShowEvent
from PyQt6.QtWidgets import QWidget

from facesynth.inspection.photos import short_name
from facesynth.inspection.style import REMOVED
from facesynth.inspection.summary import Tally, by_photo, by_transformation
from facesynth_gui import theme
from facesynth_gui.inspection.inspector import Inspector
from facesynth_gui.views import painting
from facesynth_gui.views.cells import Cells
from facesynth_gui.views.painted import PaintedView
from facesynth_gui.views.parts import as_tooltip, column, label, row

_FATES = "Kept", "Condition 1", "Condition 2", "Forced out"


def _fate_colours() -> tuple[str, ...]:
    colours = theme.colours()
    return colours.accent, colours.warning, REMOVED.colour, colours.text


def _counts(tally: Tally) -> tuple[int, ...]:
    return tally.kept, tally.by_condition_1, tally.by_condition_2, tally.forced_out


class Tallies(Cells):
    """A bar for each group. Choosing one selects its samples."""

    def __init__(self, inspector: Inspector, name: str) -> None:
        super().__init__(inspector.state, name)
        self._inspector = inspector
        self._tallies: list[Tally] = []
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemSelectionChanged.connect(self._select)

    def show_tallies(self, tallies: list[Tally]) -> None:
        self._tallies = []
        self.clear()
        self._tallies = tallies
        for place, tally in enumerate(tallies):
            fates = (f"{fate} {n:,}" for fate, n in zip(_FATES, _counts(tally), strict=True) if n)
            self.addItem(f"{tally.label}: {', '.join(fates)}")
            if item := self.item(place):
                item.setToolTip(as_tooltip(item.text()))

    def sample(self, row: int) -> None:
        return None

    def cell_size(self, row: int) -> QSize:
        return QSize(100, 22)

    def draw(self, painter: QPainter, row: int, box: QRectF) -> None:
        tally, colours = self._tallies[row], theme.colours()
        if np.array_equal(np.flatnonzero(tally.members), self._inspector.selection):
            painting.fill(painter, box, QColor(colours.tint), 5)
        painting.shrink_font(painter)
        box = box.adjusted(4, 0, -6, 0)
        split, end = 0.42 * box.width(), 0.72 * box.width()
        painting.draw_line(
            painter,
            short_name(tally.label),
            box.adjusted(0, 0, split - box.width(), 0),
            colours.text,
        )
        painting.draw_line(
            painter, f"{tally.kept}/{tally.total}", box, colours.muted, painting.RIGHT
        )
        left = box.left() + split + 4
        for count, ink in zip(_counts(tally), _fate_colours(), strict=True):
            width = (end - split) * count / tally.total
            painter.fillRect(QRectF(left, box.center().y() - 4, width, 8), QColor(ink))
            left += width

    def _select(self) -> None:
        if self._tallies and self.selectedItems():
            self._inspector.select(np.flatnonzero(self._tallies[self.currentRow()].members))


class _Key(PaintedView):
    def draw(self, painter: QPainter, area: QRectF) -> None:
        left = 4.0
        for fate, ink in zip(_FATES, _fate_colours(), strict=True):
            painter.fillRect(QRectF(left, area.center().y() - 4, 8, 8), QColor(ink))
            painting.draw_line(
                painter, fate, area.adjusted(left + 13, 0, 0, 0), theme.colours().text
            )
            left += painter.fontMetrics().horizontalAdvance(fate) + 30


class Summary(QWidget):
    def __init__(self, inspector: Inspector) -> None:
        super().__init__()
        self._inspector = inspector
        self.transformations = Tallies(inspector, "By transformation")
        self.photos = Tallies(inspector, "By photo")
        self._key = _Key("Key to the bars")
        self._key.setFixedHeight(18)
        halves = [column(label(t.accessibleName(), "muted"), t, spacing=2) for t in self._lists]
        self.setLayout(column(row(*halves, spacing=12), self._key))
        inspector.changed.connect(self._show)
        for tallies in self._lists:
            inspector.selected.connect(tallies.redraw)

    @property
    def _lists(self) -> tuple[Tallies, Tallies]:
        return self.transformations, self.photos

    def showEvent(self, event: QShowEvent | None) -> None:
        self._show()

    def _show(self) -> None:
        snapshot = self._inspector.snapshot if self.isVisible() else None
        self.transformations.show_tallies(by_transformation(snapshot) if snapshot else [])
        self.photos.show_tallies(by_photo(snapshot) if snapshot else [])
        self._key.say("" if self.photos.count() else "There are no auxiliary samples.")
