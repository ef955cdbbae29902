"""Small maps of the same samples. What is hovered over or selected on one is marked on all."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from PyQt6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPixmap

from facesynth.base.arrays import TINY, Floats
from facesynth.core.recipes import Recipe
from facesynth.core.samples import Samples
from facesynth.core.style import Marker
from facesynth.flow.morph import Link
from facesynth.inspection.heat import portrait_of
from facesynth.inspection.style import PHOTOS
from facesynth_gui import theme
from facesynth_gui.inspection.inspector import Inspector
from facesynth_gui.views import painting
from facesynth_gui.views.map.stamps import stamp
from facesynth_gui.views.painted import PaintedView
from facesynth_gui.views.parts import ARROWS, action

if TYPE_CHECKING:
    from facesynth.evaluation.maps import DrawnMap

_GAP, _LINE = 10, 18
_THUMBNAIL, _PORTRAIT, _CARD_WIDTH = 30, 84, 280
_REACH = 8
"""How near the pointer must be to a sample, in pixels. A shorter drag is a click."""
_MOST_PICTURES = 200
_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


class MapGrid(PaintedView):
    def __init__(self, inspector: Inspector) -> None:
        super().__init__("Maps by algorithm", "Click or drag to select, here and in Inspect.")
        self._inspector = inspector
        self._picture = lru_cache(_MOST_PICTURES)(self._render)
        self.thumbnails = action(self, "Thumbnails", self.update, "", "picture", True)
        self.thumbnails.setChecked(True)
        self.setMinimumSize(400, 220)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        inspector.selected.connect(self.update)
        self.begin(None, 0)

    def begin(self, samples: Samples | None, algorithms: int) -> None:
        """Make room for two maps by each algorithm, of the photos of these samples."""
        self._samples, self._columns = samples, algorithms
        self.maps: list[DrawnMap] = []
        self._rows: list[dict[Recipe, int]] = []
        self.hovered: Recipe | None = None
        self._pointer = QPointF()
        self._pressed: QPointF | None = None
        self._picture.cache_clear()
        self.update()

    def add(self, drawn: DrawnMap) -> None:
        self.maps.append(drawn)
        self._rows.append({recipe: row for row, recipe in enumerate(drawn.recipes)})
        self.setAccessibleDescription(". ".join(f"{m.title}. {m.scores}" for m in self.maps))
        self.update()

    @property
    def is_full(self) -> bool:
        return len(self.maps) == 2 * self._columns > 0

    @property
    def links(self) -> tuple[Link, ...]:
        return self._samples.views.layout.links if self._samples else ()

    def pixels(self, place: int) -> Floats:
        """Where a map's samples are drawn, (n, 2). One scale keeps a faint second axis faint."""
        box = self._cell(place).adjusted(20, 2 * _LINE + 12 + _THUMBNAIL, -20, -14)
        points = self.maps[place].embedding
        low, high = points.min(axis=0), points.max(axis=0)
        room = np.maximum((box.width(), box.height()), 1)
        scale = 1 / max(((high - low) / room).max(), TINY)
        return np.asarray(
            (points - (low + high) / 2) * (scale, -scale) + (box.center().x(), box.center().y())
        )

    def draw(self, painter: QPainter, area: QRectF) -> None:
        colours, chosen = theme.colours(), set(self._inspector.chosen)
        if not self.maps:
            painting.fill(painter, area, QColor(colours.window), 8)
        for place, drawn in enumerate(self.maps):
            cell, pixels, rows = self._cell(place), self.pixels(place), self._rows[place]
            painting.outline(painter, cell.adjusted(1, 1, -1, -1), painting.pen(colours.border), 8)
            line = QRectF(cell.left() + 10, cell.top() + 6, cell.width() - 20, _LINE)
            painting.draw_line(painter, drawn.title, line, colours.text)
            painting.draw_line(painter, drawn.scores, line.translated(0, _LINE), colours.muted)
            selected = pixels[[rows[recipe] for recipe in chosen & rows.keys()]]
            stamp(painter, selected, Marker.CIRCLE, f"#70{colours.accent[1:]}", 2.2)
            self._draw_samples(painter, drawn, pixels)
            if self.hovered in rows:
                spot = QPointF(*pixels[rows[self.hovered]])
                for colour, width in (colours.card, 4), (colours.text, 2):
                    painting.outline(painter, _square(spot, 14), painting.pen(colour, width), 7)
        if self._pressed is not None:
            box = QRectF(self._pressed, self._pointer).normalized()
            painting.outline(painter, box, painting.pen(colours.accent, 1.2, dashed=True), 0)
        elif self.hovered:
            self._draw_card(painter, self.hovered, area)

    def _draw_samples(self, painter: QPainter, drawn: DrawnMap, pixels: Floats) -> None:
        for style, members in reversed(drawn.layers.items()):
            if style is PHOTOS:
                painter.setPen(painting.pen(PHOTOS.colour, 1.4, 0.8))
                for a, b in self.links:
                    painter.drawLine(QLineF(*pixels[a], *pixels[b]))
            stamp(painter, pixels[members], style.marker, style.colour, 0.7)
        taken: list[QRectF] = []
        for photo in np.flatnonzero(drawn.layers[PHOTOS] & self.thumbnails.isChecked()):
            room = _square(QPointF(*pixels[photo] - (0, _THUMBNAIL / 2 + 6)), _THUMBNAIL)
            if not any(room.adjusted(-6, -6, 6, 6).intersects(other) for other in taken):
                taken.append(room)
                picture = self._picture(drawn.recipes[photo])
                painting.draw_picture(painter, picture, painting.fitted(picture, room), 4)

    def _draw_card(self, painter: QPainter, recipe: Recipe, area: QRectF) -> None:
        colours, picture = theme.colours(), self._picture(recipe)
        card = QRectF(self._pointer.x() + 16, self._pointer.y() + 16, _CARD_WIDTH, _PORTRAIT + 16)
        if card.right() > area.right():
            card.moveRight(self._pointer.x() - 16)
        if card.bottom() > area.bottom():
            card.moveBottom(self._pointer.y() - 16)
        painting.fill(painter, card, QColor(colours.card), 9)
        painting.outline(painter, card, painting.pen(colours.disabled), 9)
        frame = QRectF(card.left() + 8, card.top() + 8, _PORTRAIT, _PORTRAIT)
        painting.draw_picture(painter, picture, painting.fitted(picture, frame))
        words = card.adjusted(_PORTRAIT + 16, 8 + _LINE, -8, -8)
        title = QRectF(words.left(), frame.top(), words.width(), _LINE)
        painting.draw_line(painter, recipe.photo, title, colours.text)
        moves = recipe.moves or "photo"
        painting.draw_paragraph(painter, moves, words, colours.muted, Qt.AlignmentFlag.AlignTop)

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        if event:
            self._pressed = self._pointer = event.position()

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event:
            before, self._pointer = self.hovered, event.position()
            self.hovered = next(iter(self._under(self._pointer, self._pointer)), None)
            if before or self.hovered or self._pressed is not None:
                self.update()

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        start, self._pressed = self._pressed, None
        if event and start is not None:
            kept = self._inspector.chosen if event.modifiers() & _ADDING else ()
            self._inspector.choose(dict.fromkeys((*kept, *self._under(start, event.position()))))

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        """The arrows step through the photos in pose order."""
        if not (event and event.key() in ARROWS and self._samples):
            super().keyPressEvent(event)
            return
        photos = [self._samples.recipes[i] for i in self._samples.views.layout.order]
        step, chosen = ARROWS[event.key()], self._inspector.chosen
        is_on_one = len(chosen) == 1 and chosen[0] in photos
        place = photos.index(chosen[0]) + int(step.x() + step.y()) if is_on_one else 0
        self._inspector.choose([photos[place % len(photos)]])

    def leaveEvent(self, event: QEvent | None) -> None:
        self.hovered = None
        self.update()

    def _under(self, start: QPointF, end: QPointF) -> list[Recipe]:
        """On the map where it starts: all within a drag, or the nearest to a click."""
        for place, drawn in enumerate(self.maps):
            if not self._cell(place).contains(start):
                continue
            pixels, corners = self.pixels(place), np.array([(p.x(), p.y()) for p in (start, end)])
            if np.ptp(corners, axis=0).max() > _REACH:
                is_inside = (pixels >= corners.min(axis=0)) & (pixels <= corners.max(axis=0))
                return [drawn.recipes[row] for row in np.flatnonzero(is_inside.all(axis=1))]
            away = np.linalg.norm(pixels - corners[0], axis=1)
            nearest = int((away - _REACH / 2 * drawn.layers[PHOTOS]).argmin())
            return [drawn.recipes[nearest]] if away[nearest] <= _REACH else []
        return []

    def _cell(self, place: int) -> QRectF:
        across, down = (self.width() + _GAP) / self._columns, (self.height() + _GAP) / 2
        return QRectF(place // 2 * across, place % 2 * down, across - _GAP, down - _GAP)

    def _render(self, recipe: Recipe) -> QPixmap:
        assert self._samples
        return painting.pixmap(portrait_of(self._samples, recipe, 2 * _PORTRAIT))


def _square(centre: QPointF, side: float) -> QRectF:
    return QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)
