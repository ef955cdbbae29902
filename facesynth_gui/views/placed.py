"""New photos that were placed on the map, each beside the map's face, or a clip that leads it."""

from __future__ import annotations

import math
from bisect import bisect
from typing import TYPE_CHECKING

from PyQt6.QtCore import (
    QElapsedTimer,
    QPoint,
    QPointF,
    QRect,
    QRectF,
    QSize,
    Qt,
    QTimer,
    pyqtSignal,
)
from PyQt6.QtGui import QColor, QIcon, QPainter
from PyQt6.QtWidgets import QDockWidget, QLabel, QListWidget, QListWidgetItem, QSlider, QWidget

from facesynth_gui import theme
from facesynth_gui.icons import icon
from facesynth_gui.state import State
from facesynth_gui.views.map.canvas import MapCanvas
from facesynth_gui.views.map.overlays import Overlay
from facesynth_gui.views.painting import CENTRE, pen, pixmap, shrink_font
from facesynth_gui.views.parts import (
    GAP,
    STRETCH,
    Card,
    action,
    as_tooltip,
    button,
    column,
    label,
    named,
    row,
)

if TYPE_CHECKING:
    from collections.abc import Sequence

    from facesynth.base.arrays import Image
    from facesynth.core.snapshot import Snapshot
    from facesynth.project.newcomers import Newcomers
    from facesynth.project.placing import Placed

PICTURE_HEIGHT = 110
_WIDTH = 250
_FRAME_MS = 16
_PAUSE_SECONDS = 0.5
"""At the end of a clip, before it starts again."""
_PIN_HEIGHT, _PIN_RADIUS = 30, 10
_WRAPPED = Qt.TextFlag.TextWordWrap
_ALARM = "#e5322d"


class PlacedDock(QDockWidget):
    dismissed = pyqtSignal()

    def __init__(self, state: State, canvas: MapCanvas) -> None:
        super().__init__("Placed")
        self._state = state
        self.pins = _Pins(canvas.box, state, depth=15)
        self.photos = named(QListWidget(), "Placed photos")
        self.photos.setObjectName("bare")
        self.photos.setViewMode(QListWidget.ViewMode.IconMode)
        self.photos.setFlow(QListWidget.Flow.TopToBottom)
        self.photos.setMovement(QListWidget.Movement.Static)
        self.photos.setWrapping(False)
        self.photos.setWordWrap(True)
        self.photos.setIconSize(QSize(_WIDTH - 3 * GAP, PICTURE_HEIGHT))
        self.photos.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.photos.itemClicked.connect(self._go_to)
        self.photos.currentItemChanged.connect(self._go_to)
        self.clip = _ClipPlayer(state)
        self._hint = label("Each new photo, and the map's face at its place.", "muted")
        self._hint.setWordWrap(True)
        self.dismiss = button(action(self, "Close Placed", self.dismissed.emit, picture="close"))

        card = Card()
        heading = row(label("Placed", "heading"), STRETCH, self.dismiss)
        card.fill(heading, self._hint, self.photos, self.clip)
        card.setFixedWidth(_WIDTH + 3 * GAP)
        frame = QWidget()
        frame.setLayout(column(card))
        frame.setContentsMargins(0, 0, GAP, 0)
        self.setWidget(frame)
        self.setObjectName("placed")
        self.setTitleBarWidget(QWidget())

    def present(self, new: Newcomers, pairs: Sequence[Image]) -> None:
        """`pairs` has a picture for each photo, and none for a clip."""
        self.clear()
        self.photos.setVisible(not new.is_clip)
        self._hint.setVisible(not new.is_clip)
        self.clip.setVisible(new.is_clip)
        self.show()
        if new.is_clip:
            self.clip.start(new.placed)
            return
        self.pins.put(new.placed)
        for number, (each, pair) in enumerate(zip(new.placed, pairs, strict=True), start=1):
            picture = QIcon(pixmap(pair))
            picture.addPixmap(pixmap(pair), QIcon.Mode.Selected)  # Or it would be tinted.
            item = QListWidgetItem(picture, f"{number}  {each.photo.name}\n{_score(each)}")
            item.setToolTip(as_tooltip(item.text()))
            room = self.photos.iconSize()
            text = self.fontMetrics().boundingRect(QRect(QPoint(), room), _WRAPPED, item.text())
            height = picture.actualSize(room).height() + text.height() + 2 * GAP
            item.setSizeHint(QSize(room.width() + GAP, height))
            self.photos.addItem(item)
        self.photos.setCurrentRow(0)

    def clear(self) -> None:
        self.clip.play(False)
        self.photos.clear()
        self.pins.put(())
        self.hide()

    def _go_to(self, item: QListWidgetItem | None) -> None:
        if item and self.photos.row(item) >= 0:
            self._state.probe.play(False)
            self._state.probe.move_to(self.pins.placed[self.photos.row(item)].point)


def _score(placed: Placed) -> str:
    if math.isnan(placed.residual):
        return "Too few photos to score it by"
    verdict = f"an outlier: {placed.objection}" if placed.objection else "it fits"
    return f"{placed.residual:.1f}×, {verdict}"


class _Pins(Overlay):
    """A numbered pin at each placed photo's point."""

    placed: Sequence[Placed] = ()

    def put(self, placed: Sequence[Placed]) -> None:
        self.placed = placed
        self.refresh()

    def draw(self, painter: QPainter, snapshot: Snapshot) -> None:
        colours = theme.colours()
        shrink_font(painter)
        for number, each in enumerate(self.placed, start=1):
            foot = self.pixel(each.point)
            head, reach = foot - QPointF(0, _PIN_HEIGHT), QPointF(_PIN_RADIUS, _PIN_RADIUS)
            painter.setPen(pen(_ALARM if each.objection else colours.text, 1.6))
            painter.setBrush(QColor(colours.card))
            painter.drawLine(foot, head)
            painter.drawEllipse(head, _PIN_RADIUS, _PIN_RADIUS)
            painter.drawText(QRectF(head - reach, head + reach), CENTRE, str(number))


class _ClipPlayer(QWidget):
    """Plays a clip at its own speed, over and over, and the probe goes where each frame lies."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self._probe = state.probe
        self._frames: Sequence[Placed] = ()
        self._times: list[float] = []
        self._started_at, self._since_start = 0.0, QElapsedTimer()
        self._clock = QTimer(self)
        self._clock.setInterval(_FRAME_MS)
        self._clock.timeout.connect(self._advance)
        self._picture, self._name = QLabel(), label("", "muted")
        self._picture.setAlignment(CENTRE)
        self._name.setWordWrap(True)
        self._toggle = action(self, "Play the Clip", lambda: self.play(not self.is_playing))
        self.toggle = button(self._toggle)
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "Frame of the clip")
        self.slider.valueChanged.connect(self._show)
        self.slider.actionTriggered.connect(lambda: self.play(False))
        self.setLayout(column(self._picture, row(self.toggle, self.slider), self._name, STRETCH))
        state.probe.playing_changed.connect(self._give_way)
        state.closed.connect(self._clock.stop)

    @property
    def is_playing(self) -> bool:
        return self._clock.isActive()

    def start(self, frames: Sequence[Placed]) -> None:
        self._frames, self._times = frames, [frame.photo.time or 0.0 for frame in frames]
        self.slider.setValue(0)
        self.slider.setMaximum(len(frames) - 1)
        self._show(0)
        self.play(True)

    def play(self, playing: bool) -> None:
        if playing:
            self._probe.play(False)
            self._started_at = self._times[self.slider.value()]
            self._since_start.start()
            self._clock.start()
        else:
            self._clock.stop()
        self._toggle.setIcon(icon("pause" if playing else "play"))

    def _give_way(self, probe_is_playing: bool) -> None:
        if probe_is_playing:
            self.play(False)

    def _advance(self) -> None:
        time = self._started_at + self._since_start.elapsed() / 1000
        self.slider.setValue(bisect(self._times, time % (self._times[-1] + _PAUSE_SECONDS)) - 1)

    def _show(self, index: int) -> None:
        frame = self._frames[index]
        self._picture.setPixmap(pixmap(frame.photo.pixels))
        self._name.setText(frame.photo.name)
        self._probe.move_to(frame.point)
