"""The samples that make the face, with their moves and weights."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PyQt6.QtCore import QModelIndex, QPointF, QRectF, QSize, Qt
from PyQt6.QtGui import QColor, QPainter, QPixmap

from facesynth_gui import theme
from facesynth_gui.state import State
from facesynth_gui.views import painting
from facesynth_gui.views.cells import Cells
from facesynth_gui.views.parts import as_tooltip

if TYPE_CHECKING:
    from facesynth.core.faces import Ingredient

_ROW = 44
_WEIGHT = 46


class Ingredients(Cells):
    def __init__(self, state: State) -> None:
        super().__init__(state, "Ingredients of the face")
        self._parts: tuple[Ingredient, ...] = ()
        self._pictures: dict[int, QPixmap] = {}
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(3 * _ROW)
        self.activated.connect(self._visit)
        state.probe.moved.connect(self._show)
        state.map_changed.connect(self._start_afresh)

    def sample(self, row: int) -> int:
        return self._parts[row].sample

    def cell_size(self, row: int) -> QSize:
        return QSize(100, _ROW if len(self._parts) > 2 else 3 * _ROW // 2 - 4)

    def draw(self, painter: QPainter, row: int, box: QRectF) -> None:
        part, colours = self._parts[row], theme.colours()
        if part.sample == self._probe.hovered:
            painting.fill(painter, box, QColor(colours.tint), 7)
        frame = QRectF(box.left() + 3, box.top() + 3, _ROW - 6, _ROW - 6)
        picture = self._picture(part.sample)
        painting.draw_picture(painter, picture, painting.fitted(picture, frame), 4)
        line = QRectF(frame.right() + 8, frame.top(), box.width() - _ROW - 14, frame.height() / 2)
        name = line.adjusted(0, 0, -2 * _WEIGHT - 8, 0)
        painting.draw_line(painter, part.recipe.photo, name, colours.text)
        painting.draw_line(painter, f"{part.weight:.0%}", line, colours.text, painting.RIGHT)
        bar = QRectF(line.right() - 2 * _WEIGHT + 4, line.center().y() - 2, _WEIGHT, 4)
        painting.fill(painter, bar, QColor(colours.raised), 2)
        bar.setWidth(_WEIGHT * min(abs(part.weight), 1))
        painting.fill(painter, bar, QColor(colours.accent), 2)
        painting.shrink_font(painter)
        moves = part.recipe.moves or "unchanged"
        below = QRectF(line.bottomLeft(), QPointF(line.right(), box.bottom()))
        if box.height() > _ROW:
            painting.draw_paragraph(painter, moves, below, colours.muted, Qt.AlignmentFlag.AlignTop)
        else:
            painting.draw_line(painter, moves, below, colours.muted)

    def _picture(self, sample: int) -> QPixmap:
        if sample not in self._pictures:
            assert self._probe.model
            samples = self._probe.model.samples
            image = samples.render(samples.recipes[sample], 2 * _ROW)
            self._pictures[sample] = painting.pixmap(image)
        return self._pictures[sample]

    def _start_afresh(self) -> None:
        self._pictures.clear()
        self.redraw()

    def _show(self) -> None:
        self._parts = self._probe.face.ingredients if self._probe.face else ()
        if self.count() != len(self._parts):
            self.clear()
            self.addItems([""] * len(self._parts))
        wanted = {part.sample for part in self._parts}
        self._pictures = {i: picture for i, picture in self._pictures.items() if i in wanted}
        for row, part in enumerate(self._parts):
            item = self.item(row)
            assert item
            item.setText(f"{part.weight:.0%} of {part.recipe}")
            item.setToolTip(as_tooltip(item.text()))
        self.redraw()

    def _visit(self, index: QModelIndex) -> None:
        if snapshot := self._state.snapshot:
            self._probe.move_to(snapshot.embedding[self.sample(index.row())])
