"""A face, with its notes, its motion or its depth."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from PyQt6.QtCore import QLineF, QRectF
from PyQt6.QtGui import QColor, QPainter, QPaintEvent, QPixmap
from PyQt6.QtWidgets import QSizePolicy, QWidget

from facesynth.base.arrays import Floats
from facesynth_gui import theme
from facesynth_gui.views import painting
from facesynth_gui.views.parts import named

if TYPE_CHECKING:
    from facesynth.base.photos import Box
    from facesynth.core.faces import Face


class FaceView(QWidget):
    """Any face, as large as it fits, with its notes and on request its motion."""

    def __init__(self) -> None:
        super().__init__()
        self.face: Face | None = None
        self._picture = QPixmap()
        self._shows_motion = False
        self.setMinimumSize(200, 140)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        named(self, "Synthesized face")

    def show_face(self, face: Face | None, depth_in: Box | None = None) -> None:
        """Given the photos' focus, it is coloured by its depth."""
        self.face, self._picture = face, QPixmap()
        if face:
            from facesynth.inspection.depth import coloured_by_depth

            self._picture = painting.pixmap(
                coloured_by_depth(face, depth_in) if depth_in else face.image
            )
        self.setAccessibleDescription(" ".join(face.notes) if face else "")
        self.update()

    @property
    def picture_box(self) -> QRectF:
        return QRectF(painting.fitted(self._picture, QRectF(self.rect())).toRect())

    def show_motion(self, shown: bool) -> None:
        self._shows_motion = shown
        self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            if not self.face:
                painting.fill(painter, QRectF(self.rect()), QColor(theme.colours().window), 8)
                return
            box = self.picture_box
            painting.draw_large_picture(painter, self._picture, box, 8)
            if self._shows_motion and self.face.arrows is not None:
                _draw_arrows(painter, self.face.arrows, box)
            if self.face.notes:
                painting.draw_caption(painter, "\n".join(self.face.notes), box)


def _draw_arrows(painter: QPainter, arrows: Floats, box: QRectF) -> None:
    ends = arrows * (box.width(), box.height()) + (box.left(), box.top())
    tails, heads = (ends @ (1, 1j)).T
    is_long = np.abs(heads - tails) > 2
    tails, heads = tails[is_long], heads[is_long]
    back = 3.5 * (tails - heads) / np.abs(tails - heads)
    starts = np.concatenate([tails, heads + back * np.exp(0.5j), heads + back * np.exp(-0.5j)])
    pairs = zip(starts.tolist(), np.tile(heads, 3).tolist(), strict=True)
    painter.setClipRect(box)
    painter.setPen(painting.pen("#ffe14d", 1, 0.95))
    for a, b in pairs:
        painter.drawLine(QLineF(a.real, a.imag, b.real, b.imag))
