"""Thousands of markers in one call, each a copy of one small bitmap."""

from functools import lru_cache
from typing import Any

import numpy as np
from PyQt6 import sip
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QColor, QPainter, QPixmap
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols

from facesynth.base.arrays import Floats
from facesynth.core.style import Marker
from facesynth_gui.views.map.layers import SYMBOLS
from facesynth_gui.views.painting import SMOOTH


def stamp(painter: QPainter, pixels: Floats, marker: Marker, colour: str, scale: float = 1) -> None:
    """Draw a marker at each of the pixels, (n, 2)."""
    device = painter.device()
    if not (device and len(pixels)):
        return
    ratio = device.devicePixelRatioF()
    bitmap = _bitmap(marker, colour, SYMBOLS[marker][1] * scale * ratio)
    fragments: Any = sip.array(QPainter.PixmapFragment, len(pixels))  # type: ignore[call-arg]
    # A fragment is x, y, its part of the bitmap, two scales, a rotation and an opacity.
    fields = np.frombuffer(fragments, np.float64).reshape(-1, 10)
    fields[:, :2] = np.round(pixels * ratio) / ratio
    fields[:, 2:] = 0, 0, bitmap.width(), bitmap.height(), 1 / ratio, 1 / ratio, 0, 1
    painter.setRenderHints(SMOOTH, False)
    painter.drawPixmapFragments(fragments, bitmap)
    painter.setRenderHints(SMOOTH)


@lru_cache(maxsize=1024)
def _bitmap(marker: Marker, colour: str, size: float) -> QPixmap:
    half = int(0.7 * size) + 1
    bitmap = QPixmap(2 * half, 2 * half)
    bitmap.fill(Qt.GlobalColor.transparent)
    with QPainter(bitmap) as painter:
        painter.setRenderHints(SMOOTH)
        painter.translate(half, half)
        painter.scale(size, size)
        painter.fillPath(Symbols[SYMBOLS[marker][0]], QColor(colour))
    return bitmap
