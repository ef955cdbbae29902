"""Adjusting the crop, and checking the photos' alignment through an onion skin."""

from collections.abc import Sequence

from PyQt6.QtCore import QPointF, QRectF, QSignalBlocker, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPixmap
from PyQt6.QtWidgets import QDialog, QDialogButtonBox, QPushButton, QSizePolicy, QSlider, QWidget

from facesynth.base.arrays import Image
from facesynth.base.photos import Box
from facesynth_gui.views import painting
from facesynth_gui.views.numbers import WholeNumberField
from facesynth_gui.views.parts import STRETCH, column, label, named, row

_SMALLEST = 0.1
"""The least width and height that a crop can be dragged to, as shares of the frame."""
_GRIP = 10
"""Pixels within which the pointer takes hold of an edge."""
_FITS = "Crops to the part that holds the subject in every photo."
_FILLS = "The subject fills the frame already."
_LIMITS = {"left": "right", "top": "bottom", "right": "left", "bottom": "top"}
"""The edge that each edge must not cross."""


def with_edge(box: Box, edge: str, value: float) -> Box:
    """Move one edge, no further than the frame and the opposite edge allow."""
    other = getattr(box, _LIMITS[edge])
    low, high = (0, other - _SMALLEST) if edge in ("left", "top") else (other + _SMALLEST, 1)
    return box._replace(**{edge: round(min(max(value, low), high), 3)})


class CropCanvas(QWidget):
    dragged = pyqtSignal(Box)

    def __init__(self) -> None:
        super().__init__()
        self.box = Box()
        self.picture, self.skin, self.opacity = QPixmap(), QPixmap(), 0.0
        self._held: list[str] = []
        self._start = QPointF(), Box()
        self.setMinimumSize(520, 380)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMouseTracking(True)
        named(self, "Crop preview")

    @property
    def frame(self) -> QRectF:
        return painting.fitted(self.picture, QRectF(self.rect()).adjusted(6, 6, -6, -6))

    def pixel(self, x: float, y: float) -> QPointF:
        return self.frame.topLeft() + QPointF(x * self.frame.width(), y * self.frame.height())

    def paintEvent(self, event: QPaintEvent | None) -> None:
        crop = QRectF(self.pixel(*self.box[:2]), self.pixel(*self.box[2:]))
        with QPainter(self) as painter:
            painting.draw_picture(painter, self.picture, self.frame, 0)
            painter.setOpacity(self.opacity)
            painting.draw_picture(painter, self.skin, self.frame, 0)
            painter.setOpacity(1)
            outside = QPainterPath()
            outside.addRect(self.frame)
            outside.addRect(crop)
            painter.fillPath(outside, QColor(0, 0, 0, 150))
            painting.outline(painter, crop, painting.pen("#6677ee", 1.5), 0)
            painter.setBrush(QColor("white"))
            for x in (crop.left(), crop.center().x(), crop.right()):
                for y in (crop.top(), crop.center().y(), crop.bottom()):
                    if QPointF(x, y) != crop.center():
                        painter.drawEllipse(QPointF(x, y), 4.5, 4.5)

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        assert event
        self._held, self._start = self._edges_near(event.position()), (event.position(), self.box)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        assert event
        if not event.buttons():
            self.setCursor(_cursor(self._edges_near(event.position())))
            return
        start, box = self._start
        x = (event.position().x() - start.x()) / self.frame.width()
        y = (event.position().y() - start.y()) / self.frame.height()
        if not self._held:
            x, y = min(max(x, -box.left), 1 - box.right), min(max(y, -box.top), 1 - box.bottom)
            box = Box(*(round(edge + by, 3) for edge, by in zip(box, (x, y, x, y), strict=True)))
        for edge in self._held:
            box = with_edge(box, edge, getattr(box, edge) + (x if edge in ("left", "right") else y))
        self.dragged.emit(box)

    def _edges_near(self, at: QPointF) -> list[str]:
        low, high = self.pixel(*self.box[:2]) - at, self.pixel(*self.box[2:]) - at
        away = zip(Box._fields, (low.x(), low.y(), high.x(), high.y()), strict=True)
        return [edge for edge, distance in away if abs(distance) <= _GRIP]


def _cursor(edges: list[str]) -> Qt.CursorShape:
    shape = Qt.CursorShape
    if len(edges) == 2:
        is_falling = edges in (["left", "top"], ["right", "bottom"])
        return shape.SizeFDiagCursor if is_falling else shape.SizeBDiagCursor
    if not edges:
        return shape.SizeAllCursor
    return shape.SizeHorCursor if edges[0] in ("left", "right") else shape.SizeVerCursor


class CropDialog(QDialog):
    def __init__(
        self,
        photos: Sequence[tuple[str, Image]],
        crop: Box | None,
        subject: Box | None,
        parent: QWidget,
    ):
        super().__init__(parent)
        self.setWindowTitle("Crop and Alignment")
        self._photos = photos
        self.canvas = CropCanvas()
        self._names = label(style="muted")
        self._names.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.photo = named(QSlider(Qt.Orientation.Horizontal), "Photo")
        self.photo.setRange(0, len(photos) - 1)
        self.photo.setPageStep(1)
        self.photo.setValue(len(photos) // 2)
        tip = "Lays the next photo over this one. What is steady is not doubled."
        self.onion = named(QSlider(Qt.Orientation.Horizontal), "Onion skin", tip)
        self.onion.setRange(0, 100)
        self.edges = {edge: self._edge(edge) for edge in Box._fields}

        kind = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kind.Ok | kind.Cancel)
        whole = buttons.addButton("Whole Frame", QDialogButtonBox.ButtonRole.ResetRole)
        assert whole
        whole.clicked.connect(lambda: self._show_box(Box()))
        self.fit = QPushButton("Fit to the Subject")
        self.fit.setAutoDefault(False)
        self.fit.setEnabled(subject is not None)
        self.fit.setToolTip(_FITS if subject else _FILLS)
        self.fit.clicked.connect(lambda: self._show_box(subject or Box()))
        buttons.addButton(self.fit, QDialogButtonBox.ButtonRole.ResetRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        edges = [
            part for e, spin in self.edges.items() for part in (label(e.title()), spin, STRETCH)
        ]
        sliders = row(label("Photo"), self.photo, label("Onion skin"), self.onion, spacing=12)
        layout = column(self.canvas, self._names, sliders, row(*edges[:-1]), buttons, spacing=12)
        layout.setContentsMargins(16, 12, 16, 16)
        self.setLayout(layout)
        self.resize(640, 620)

        self.canvas.dragged.connect(self._show_box)
        self.photo.valueChanged.connect(self._show_photos)
        self.onion.valueChanged.connect(self._show_photos)
        self._show_photos()
        self._show_box(crop or Box())

    @property
    def crop(self) -> Box | None:
        return None if self.canvas.box == Box() else self.canvas.box

    def _edge(self, edge: str) -> WholeNumberField:
        spin = named(WholeNumberField(), f"{edge.title()} edge")
        spin.setRange(0, 100)
        spin.setSuffix("%")
        spin.setKeyboardTracking(False)
        spin.valueChanged.connect(
            lambda v: self._show_box(with_edge(self.canvas.box, edge, v / 100))
        )
        return spin

    def _show_box(self, box: Box) -> None:
        self.canvas.box = box
        self.canvas.update()
        for edge, spin in self.edges.items():
            with QSignalBlocker(spin):
                spin.setValue(round(100 * getattr(box, edge)))

    def _show_photos(self) -> None:
        i = self.photo.value()
        name, image = self._photos[i]
        other, skin = self._photos[i + 1 if i < self.photo.maximum() else i - 1]
        self.canvas.picture, self.canvas.skin = painting.pixmap(image), painting.pixmap(skin)
        self.canvas.opacity = self.onion.value() / 100
        self.canvas.update()
        self._names.setText(f"{name}, under {other}" if self.onion.value() else name)
