"""The real map, enlarged for a room, with samples that glide from one layout to the next."""

from collections.abc import Callable, Collection
from dataclasses import replace

import numpy as np
from PyQt6.QtCore import QEasingCurve, QPointF, QRectF, QVariantAnimation
from PyQt6.QtGui import QColor, QPainter, QResizeEvent

from facesynth.base.arrays import Floats, Image, Mask
from facesynth.core.recipes import ORIGINAL
from facesynth.core.snapshot import Snapshot
from facesynth.core.style import Style
from facesynth.inspection.style import REMOVED, STYLES
from facesynth.teaching.course import GROWTH
from facesynth.teaching.text import Words
from facesynth_gui import theme
from facesynth_gui.lesson.controls import reach_by_tab
from facesynth_gui.lesson.prose import fits_in, largest, sized
from facesynth_gui.lesson.sketch import Sketch, draw_legend
from facesynth_gui.map_source import MapSource
from facesynth_gui.views import painting
from facesynth_gui.views.map.layers import Layers
from facesynth_gui.views.map.overlays import Overlay, to_pixels
from facesynth_gui.views.map.view import MapView

GLIDE_MS = 800
_BAND = 26
"""The height of the title and of the legend."""
_MARGIN = 18
_THUMBNAIL_ROOM = 56
_KEY_STEP = 10

Annotation = Callable[[Sketch, Floats], None]
"""Draws on the map, given where each sample is at this moment."""


class _Notes(Overlay):
    annotation: Annotation | None = None
    title = ""
    legend: tuple[Style, ...] = ()

    def draw(self, painter: QPainter, snapshot: Snapshot) -> None:
        if self.annotation:
            self.annotation(Sketch(painter, lambda p: to_pixels(self.box, p)), snapshot.embedding)
        head = QRectF(4, 0, self.box.width() - 8, _BAND)
        foot = head.translated(0, self.box.height() - _BAND)
        for band in (head, foot):  # Zoomed samples pass behind the words.
            painter.fillRect(band.adjusted(-4, 0, 4, 0), QColor(theme.colours().card))
        font = sized(painter.font(), 14)
        painter.setFont(largest(font, lambda f: fits_in(f, self.title, head)))
        painting.draw_paragraph(painter, self.title, head, theme.colours().text, painting.CENTRE)
        painter.setFont(font)
        draw_legend(painter, self.legend, foot)


class ProjectedMap(MapView):
    """Its scene is smaller than the widget by `magnification`, so that all on it is drawn large."""

    magnification = 1.0

    def __init__(self, words: Words) -> None:
        super().__init__(MapSource())
        self.layers = Layers(self.box)
        self.thumbnails.band = _BAND
        self._words = words
        self._target: Snapshot | None = None
        self._start: Floats | None = None
        self._is_inset = False
        self._kinds: Collection[str] = ()
        self.on_point: Callable[[Floats], object] = lambda point: None
        """Gets the point of the map that the user clicks, drags or presses an arrow to."""
        self.pointer: Floats = np.zeros(2)
        """From where the arrow keys move on."""
        self.notes = _Notes(self.box, self.source, depth=25)
        self.layers.items[REMOVED].setBrush(REMOVED.colour)  # A projector loses faint crosses.
        self.glide = QVariantAnimation(self)
        self.glide.setStartValue(0.0)
        self.glide.setEndValue(1.0)
        self.glide.setDuration(GLIDE_MS)
        self.glide.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.glide.valueChanged.connect(self._draw_frame)
        self.setMinimumSize(120, 80)
        self.setAccessibleName(words("name"))
        reach_by_tab(self)

    @property
    def frame_shown(self) -> Snapshot | None:
        """The samples as they are drawn at this moment."""
        return self.source.snapshot

    def load(self, thumbnails: dict[str, Image]) -> None:
        """Take the photos whose samples will be shown."""
        self._target, self.source.thumbnails = None, thumbnails
        self.source.show(None)

    def set_inset(self, is_inset: bool) -> None:
        """An inset has no room for thumbnails."""
        self._is_inset = is_inset
        self.thumbnails.setVisible(not is_inset)

    def show_samples(
        self,
        snapshot: Snapshot,
        title: str,
        annotation: Annotation,
        *,
        glide: bool = False,
        kinds: Collection[str] = (ORIGINAL, *GROWTH),
    ) -> None:
        """A glide that is under way carries on, towards the new places."""
        before, shown = self._target, self.frame_shown
        self._target, self._kinds = snapshot, kinds
        self.notes.title, self.notes.annotation = title, annotation
        if not shown or shown.samples is not snapshot.samples:
            self.glide.stop()
            self._start = None
        elif glide:
            self.glide.stop()
            self._start = shown.embedding
            self.glide.start()
        if snapshot is not before or glide:
            self._draw_frame()
        self.notes.refresh()

    def sample_near(self, point: Floats, among: Mask | bool = True) -> int:
        """The visible sample that looks nearest to a point."""
        assert self.frame_shown
        away = to_pixels(self.box, self.frame_shown.embedding) - to_pixels(self.box, point)
        return int(np.where(self.layers.visible() & among, np.hypot(*away.T), np.inf).argmin())

    def magnify(self, magnification: float) -> None:
        self.magnification = magnification
        self.resizeEvent(None)
        self._draw_frame()

    def pixel_of(self, point: Floats) -> QPointF:
        return super().pixel_of(point) * self.magnification

    def point_at(self, pixel: QPointF) -> Floats:
        return super().point_at(pixel / self.magnification)

    def fit(self) -> None:
        """Every frame is fitted afresh, so that the view glides with the samples."""
        if not (frame := self.frame_shown):
            return
        low, high = frame.embedding.min(axis=0), frame.embedding.max(axis=0)
        size = np.array([self.box.width(), self.box.height()]).clip(1)
        room = _MARGIN + np.array([0, _BAND]) + (0 if self._is_inset else _THUMBNAIL_ROOM)
        scale = np.maximum(high - low, 1e-3 * (high - low).max()) / np.maximum(
            size - 2 * room, size / 4
        )
        self.box.setRange(QRectF(*((low + high - scale * size) / 2), *(scale * size)), padding=0)
        self.box.updateMatrix()

    def _draw_frame(self) -> None:
        if not (frame := self._target):
            return
        if self._start is not None and (way := self.glide.currentValue()) < 1:
            frame = replace(frame, embedding=(1 - way) * self._start + way * frame.embedding)
        self.source.show(frame)
        self.layers.show(frame)
        self.layers.plot(self.magnification)
        labels = {STYLES[kind]: self._words(kind) for kind in self._kinds}
        labels[REMOVED] = self._words("removed", count=int((~frame.kept).sum()))
        for style, item in self.layers.items.items():
            item.setVisible(style in labels)
        present = (style for style in labels if self.layers.members[style].any())
        self.notes.legend = tuple(replace(style, label=labels[style]) for style in present)

    def drawForeground(self, painter: QPainter, area: QRectF) -> None:
        """The focus frame is as large as the widget, not the scene."""
        painter.scale(1 / self.magnification, 1 / self.magnification)
        super().drawForeground(painter, area)

    def press(self, pixel: QPointF) -> None:
        self.drag(pixel)

    def drag(self, pixel: QPointF) -> None:
        self.pointer = self.point_at(pixel)
        self.on_point(self.pointer)

    def step(self, direction: QPointF) -> None:
        self.drag(self.pixel_of(self.pointer) + direction * _KEY_STEP * self.magnification)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        scene = QRectF(0, 0, self.width() / self.magnification, self.height() / self.magnification)
        self.setRange(scene, padding=0)
        self.fit()
