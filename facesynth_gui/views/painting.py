"""Drawing pictures and text the same way in every view."""

import numpy as np
from PyQt6.QtCore import QRectF, QSizeF, Qt
from PyQt6.QtGui import QBrush, QColor, QFont, QImage, QPainter, QPen, QPixmap, QTransform

from facesynth.base.arrays import Image

SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_SMALL_TYPE = 0.88
_AVERAGED = 0.7
"""Below this scale a picture is shrunk first, since a painter does so without averaging."""


def pixmap(image: Image) -> QPixmap:
    height, width = image.shape[:2]
    data = np.ascontiguousarray(image).tobytes()
    return QPixmap.fromImage(QImage(data, width, height, 3 * width, QImage.Format.Format_RGB888))


def pixels_of(picture: QPixmap) -> Image:
    image = picture.toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    bits = image.constBits()
    assert bits
    data = np.frombuffer(bits.asstring(image.sizeInBytes()), np.uint8)
    return data.reshape(image.height(), image.width(), 4)[..., :3]


def pen(colour: str, width: float = 1.0, alpha: float = 1.0, dashed: bool = False) -> QPen:
    ink = QColor(colour)
    ink.setAlphaF(alpha)
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return QPen(ink, width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def fitted(picture: QPixmap, room: QRectF) -> QRectF:
    """The largest rectangle of the picture's shape, in the middle of the room."""
    box = QRectF()
    box.setSize(QSizeF(picture.size()).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
    box.moveCenter(room.center())
    return box


def draw_picture(painter: QPainter, picture: QPixmap, box: QRectF, radius: float = 5) -> None:
    """With rounded corners."""
    device = painter.device()
    assert device
    size = (box.size() * device.devicePixelRatioF()).toSize()
    if 0 < size.height() < _AVERAGED * picture.height():
        picture = picture.scaled(size, transformMode=Qt.TransformationMode.SmoothTransformation)
    brush = QBrush(picture)
    across, down = box.width() / picture.width(), box.height() / picture.height()
    brush.setTransform(QTransform(across, 0, 0, down, box.left(), box.top()))
    fill(painter, box, brush, radius)


def draw_large_picture(painter: QPainter, picture: QPixmap, box: QRectF, radius: float) -> None:
    """The same, twice as fast: only the rows of the corners are painted through a brush."""
    if box.height() < _AVERAGED * picture.height():
        draw_picture(painter, picture, box, radius)
        return
    painter.save()
    for top in box.top(), box.bottom() - 2 * radius:
        painter.setClipRect(QRectF(box.left(), top, box.width(), 2 * radius))
        draw_picture(painter, picture, box, radius)
    painter.setClipRect(box.adjusted(0, radius, 0, -radius))
    painter.drawPixmap(box, picture, QRectF(picture.rect()))
    painter.restore()


def fill(painter: QPainter, box: QRectF, brush: QBrush | QColor, radius: float) -> None:
    painter.setRenderHints(SMOOTH)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(brush)
    painter.drawRoundedRect(box, radius, radius)


def outline(painter: QPainter, box: QRectF, line: QPen, radius: float = 5) -> None:
    painter.setRenderHints(SMOOTH)
    painter.setPen(line)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(box, radius, radius)


def draw_line(
    painter: QPainter, text: str, box: QRectF, colour: str, align: Qt.AlignmentFlag = LEFT
) -> None:
    """One line of text, shortened in the middle if need be."""
    short = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, int(box.width()))
    painter.setPen(QColor(colour))
    painter.drawText(box, align, short)


def draw_paragraph(
    painter: QPainter, text: str, box: QRectF, colour: str, align: Qt.AlignmentFlag = LEFT
) -> None:
    painter.setPen(QColor(colour))
    painter.drawText(box, align | Qt.TextFlag.TextWordWrap, text)


def draw_caption(painter: QPainter, text: str, picture: QRectF, margin: float = 8) -> None:
    """White on a dark plate, at the foot of a picture."""
    room = picture.adjusted(2 * margin, 0, -2 * margin, -1.6 * margin)
    flags = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextWordWrap
    painter.setPen(QColor("white"))  # Without a pen, text measures nothing.
    box = painter.boundingRect(room, flags, text)
    plate = box.adjusted(-margin, -0.6 * margin, margin, 0.6 * margin)
    fill(painter, plate, QColor(15, 17, 22, 205), 0.7 * margin)
    painter.setPen(QColor("white"))
    painter.drawText(room, flags, text)


def shrunk(font: QFont, factor: float = _SMALL_TYPE) -> QFont:
    smaller = QFont(font)
    smaller.setPointSizeF(font.pointSizeF() * factor)
    return smaller


def shrink_font(painter: QPainter, factor: float = _SMALL_TYPE) -> None:
    painter.setFont(shrunk(painter.font(), factor))
