"""The lesson's pictures that are not faces."""

from collections.abc import Callable

import numpy as np
from PyQt6.QtCore import QLineF, QRectF
from PyQt6.QtGui import QColor, QPainter

from facesynth.base.arrays import TINY, Floats, Image
from facesynth.base.imaging import as_bytes
from facesynth_gui import theme
from facesynth_gui.views import painting

Drawing = Callable[[QPainter, QRectF], None]

_DIVERGING = np.array([(33, 90, 200), (247, 247, 247), (205, 30, 35)])
_BINS = 24
_MOST_TICKS = 6


def signed(change: Floats, full: float) -> Image:
    """Red where a change (height, width) is positive, blue where negative, fully so at `full`."""
    level = change / max(full, TINY)
    return as_bytes(np.dstack([np.interp(level, (-1, 0, 1), ramp) for ramp in _DIVERGING.T]))


def histogram(values: Floats, threshold: float, top: int, counted: str) -> Drawing:
    """Of (n,), from 0 to `top`. One more bar holds all beyond. `counted` names the upright axis."""
    edges = np.linspace(0, top, _BINS + 1)
    edges = np.append(edges, [top + edges[1]])
    counts = np.histogram(values.clip(max=top), edges)[0]
    over = np.histogram(values[values >= threshold].clip(max=top), edges)[0]

    def draw(painter: QPainter, box: QRectF) -> None:
        colours, em = theme.colours(), painter.fontMetrics().height()
        plot = box.adjusted(2 * em, 1.5 * em, -em / 2, -1.2 * em)
        across, up = plot.width() / edges[-1], plot.height() / max(counts.max(), 1)
        for bars, colour in ((counts, colours.accent), (over, colours.warning)):
            for left, height in zip(plot.left() + edges * across, bars * up, strict=False):
                bar = QRectF(left, plot.bottom() - height, edges[1] * across - 1, height)
                painter.fillRect(bar, QColor(colour))
        for tick in range(top, -1, -(1 + (top - 1) // _MOST_TICKS)):
            foot = QRectF(plot.left() + tick * across - em, plot.bottom(), 2 * em, 1.2 * em)
            text = f"{tick}{'+' * (tick == top)}"
            painting.draw_line(painter, text, foot, colours.text, painting.CENTRE)
        for count in {0, int(counts.max()) // 2, int(counts.max())}:
            side = QRectF(box.left() - em, plot.bottom() - count * up - em / 2, 2.8 * em, em)
            painting.draw_line(painter, str(count), side, colours.text, painting.RIGHT)
        painting.draw_line(
            painter, counted, QRectF(box.left(), box.top(), 6 * em, em), colours.text
        )
        x = plot.left() + threshold * across
        painting.draw_line(painter, "λ", QRectF(x + 5, plot.top(), em, em), colours.warning)
        painter.setPen(painting.pen(colours.warning, 2, dashed=True))
        painter.drawLine(QLineF(x, plot.top(), x, plot.bottom()))
        painter.setPen(painting.pen(colours.muted))
        painter.drawLine(QLineF(plot.bottomLeft(), plot.bottomRight()))
        painter.drawLine(QLineF(plot.bottomLeft(), plot.topLeft()))

    return draw
