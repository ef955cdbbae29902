"""The lesson's pictures that are not single faces."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from PyQt6.QtCore import QLineF, QPointF, QRectF
from PyQt6.QtGui import QColor, QPainter

from facesynth.base.arrays import TINY, Floats, Image
from facesynth.base.imaging import as_bytes
from facesynth_gui import theme
from facesynth_gui.views import painting

Drawing = Callable[[QPainter, QRectF], None]

_DIVERGING = np.array([(33, 90, 200), (247, 247, 247), (205, 30, 35)])
_BINS = 30


class Piece(NamedTuple):
    picture: Floats
    """Grey, from 0 to 1."""
    frame: str = ""
    """The colour of its frame, if it has one."""
    opacity: float = 1.0


def in_grey(picture: Floats) -> Image:
    """From (height, width), 0 to 1."""
    return as_bytes(255 * np.dstack(3 * [picture]))


def signed(change: Floats, full: float) -> Image:
    """Red where a change (height, width) is positive, blue where negative, fully so at `full`."""
    level = change / max(full, TINY)
    return as_bytes(np.dstack([np.interp(level, (-1, 0, 1), ramp) for ramp in _DIVERGING.T]))


def collage(pieces: Sequence[Piece], centres: Floats, size: float) -> Drawing:
    """Centres (n, 2) and size are fractions of the whole drawing."""
    pictures = [painting.pixmap(in_grey(piece.picture)) for piece in pieces]

    def draw(painter: QPainter, box: QRectF) -> None:
        for piece, picture, (x, y) in zip(pieces, pictures, centres, strict=True):
            cell = QRectF(QPointF(), box.size() * size)
            cell.moveCenter(box.topLeft() + QPointF(x * box.width(), y * box.height()))
            cell = painting.fitted(picture, cell)
            painter.setOpacity(piece.opacity)
            painting.draw_picture(painter, picture, cell, 2)
            if piece.frame:
                painting.outline(
                    painter, cell, painting.pen(piece.frame, 1.5 + cell.width() / 40), 2
                )
        painter.setOpacity(1)

    return draw


def grid(pieces: Sequence[Piece], columns: int = 0) -> Drawing:
    """Square, unless the columns are given."""
    columns = columns or math.ceil(math.sqrt(len(pieces)))
    rows, across = np.divmod(np.arange(len(pieces)), columns)
    side = max(columns, int(rows.max()) + 1)
    centres = np.column_stack([across - across.max() / 2, rows - rows.max() / 2]) / side + 0.5
    return collage(pieces, centres, 0.88 / side)


def plane(pieces: Sequence[Piece], places: Floats) -> Drawing:
    """Pictures at their places (n, 2) on a shaded sheet, at one scale for both axes."""
    middle = (places.min(axis=0) + places.max(axis=0)) / 2
    span = max(np.ptp(places, axis=0).max(), TINY)
    pictures = collage(pieces, 0.5 + 0.8 * (places - middle) / span, 0.16)

    def draw(painter: QPainter, box: QRectF) -> None:
        painting.fill(painter, box, QColor(theme.colours().tint), 8)
        pictures(painter, box)

    return draw


def histogram(values: Floats, threshold: float, top: float) -> Drawing:
    """Of (n,), from 0 to `top`. Heights are square roots, so that a lone outlier can be seen."""
    edges = np.linspace(0, top, _BINS + 1)
    heights = np.sqrt(np.histogram(values.clip(max=top), edges)[0])
    over = np.sqrt(np.histogram(values[values >= threshold].clip(max=top), edges)[0])

    def draw(painter: QPainter, box: QRectF) -> None:
        colours, em = theme.colours(), painter.fontMetrics().height()
        plot = box.adjusted(em / 2, 0, -em / 2, -1.2 * em)
        width, unit = plot.width() / _BINS, plot.height() / max(heights.max(), 1)
        for bars, colour in ((heights, colours.accent), (over, colours.warning)):
            for i, height in enumerate(bars * unit):
                bar = QRectF(plot.left() + i * width, plot.bottom() - height, width - 1, height)
                painter.fillRect(bar, QColor(colour))
        for tick in range(0, int(top) + 1, math.ceil(top / 5)):
            foot = QRectF(
                plot.left() + tick / top * plot.width() - em, plot.bottom(), 2 * em, 1.2 * em
            )
            painting.draw_line(painter, str(tick), foot, colours.text, painting.CENTRE)
        x = plot.left() + threshold / top * plot.width()
        painting.draw_line(painter, "λ", QRectF(x + 5, plot.top(), em, em), colours.warning)
        painter.setPen(painting.pen(colours.warning, 2, dashed=True))
        painter.drawLine(QLineF(x, plot.top(), x, plot.bottom()))
        painter.setPen(painting.pen(colours.muted))
        painter.drawLine(QLineF(plot.bottomLeft(), plot.bottomRight()))

    return draw
