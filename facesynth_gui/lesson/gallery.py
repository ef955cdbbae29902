"""Captioned pictures, laid out as large as they fit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from facesynth.core.faces import Face
from facesynth_gui.lesson.drawings import Drawing
from facesynth_gui.lesson.prose import fits_in, largest, sized
from facesynth_gui.views import painting
from facesynth_gui.views.face import FaceView

_CAPTION = 0.82
"""Of the lesson's type size."""
_LEAD = 0.58
"""The share of the height that leading tiles take."""
_BELOW = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop


@dataclass(frozen=True, eq=False)
class Tile:
    caption: str
    content: Face | Drawing


class Gallery(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tiles: Sequence[Tile] = ()
        self._views: list[FaceView] = []
        self._aspect, self._leading = 1.0, 0
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_tiles(self, tiles: Sequence[Tile], aspect: float, leading: int = 0) -> None:
        """`aspect` is a picture's width over its height. Leading tiles have a larger row."""
        self.tiles, self._aspect, self._leading = tiles, aspect, leading
        while len(self._views) < len(tiles):
            view = FaceView()
            view.setParent(self)
            view.setMinimumSize(1, 1)
            view.show_motion(True)
            self._views.append(view)
        for i, view in enumerate(self._views):
            content = tiles[i].content if i < len(tiles) else None
            view.setVisible(isinstance(content, Face))
            if isinstance(content, Face):
                view.show_face(content)
                view.setAccessibleName(tiles[i].caption)
        self.setAccessibleName(". ".join(tile.caption for tile in tiles))
        self._place()

    def _cells(self) -> list[tuple[QRectF, QRectF]]:
        """Each tile's picture and caption."""
        whole, count = QRectF(self.rect()), len(self.tiles)
        if first := self._leading:
            split = _LEAD * whole.height()
            above, below = QRectF(0, 0, whole.width(), split), whole.adjusted(0, split, 0, 0)
            rest = count - first
            lines = 1.3 + self.tiles[0].caption.count("\n")
            return self._grid(above, first, first, lines) + self._grid(below, rest, rest)
        grids = [self._grid(whole, count, columns) for columns in range(1, count + 1)]
        even = [grid for columns, grid in enumerate(grids, start=1) if count % columns == 0]
        return max(even, key=lambda grid: grid[0][0].height(), default=[])

    def _grid(
        self, room: QRectF, count: int, columns: int, lines: float = 2
    ) -> list[tuple[QRectF, QRectF]]:
        em, rows = _CAPTION * self.font().pixelSize(), math.ceil(count / columns)
        foot, gap = 1.2 * em * lines + 4, 0.6 * em
        pitch = room.width() / columns
        height = max(min(room.height() / rows - foot, (pitch - gap) / self._aspect), 1)
        width = height * self._aspect
        pitch = pitch if columns == 1 else min(pitch, width + 3 * gap)
        cells = []
        for i in range(count):
            middle = room.center().x() + (i % columns - (columns - 1) / 2) * pitch
            top = room.center().y() + (i // columns - rows / 2) * (height + foot)
            picture = QRectF(QRectF(middle - width / 2, top, width, height).toRect())
            cells.append(
                (picture, QRectF(middle - pitch / 2 + 2, top + height + 3, pitch - 4, foot - 4))
            )
        return cells

    def _place(self) -> None:
        for view, (picture, _) in zip(self._views, self._cells(), strict=False):
            view.setGeometry(picture.toRect())
        self.update()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._place()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        cells = list(zip(self.tiles, self._cells(), strict=True))
        font = largest(
            sized(self.font(), _CAPTION * self.font().pixelSize()),
            lambda f: all(fits_in(f, tile.caption, foot) for tile, (_, foot) in cells),
        )
        ink = self.palette().text().color().name()
        with QPainter(self) as painter:
            for tile, (picture, foot) in cells:
                painter.setFont(font)
                painting.draw_paragraph(painter, tile.caption, foot, ink, _BELOW)
                if not isinstance(tile.content, Face):
                    tile.content(painter, picture)
