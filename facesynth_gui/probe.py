"""Where the user is looking on the map, and the face there. It holds no widget."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike
from PyQt6.QtCore import QObject, Qt, QTimer, pyqtSignal

from facesynth.base.arrays import Floats
from facesynth.base.photos import QUICK_HEIGHT
from facesynth_gui.viewpoint import Viewpoint, face_at

if TYPE_CHECKING:
    from facesynth.core.faces import Face
    from facesynth.learning.model import Model

_REST_MS = 150
_FRAME_MS = 16
_TURN_SECONDS = 4.0
_MOST_GAPS_PER_SECOND = 6.0
_LONGEST_STEP_SECONDS = 0.1
"""After a longer pause, playing carries on where it was and does not jump."""
_LOOK_SECONDS = 6.0
_LEAST_HEIGHT = 64


class Probe(QObject):
    """Moves that come faster than faces can be made are merged into one."""

    moved = pyqtSignal()
    """`point`, `position` and `face`."""
    hover_changed = pyqtSignal()
    playing_changed = pyqtSignal(bool)
    trail_changed = pyqtSignal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.model: Model | None = None
        self.point: Floats = np.zeros(2)
        self.position = 0.0
        """Of the nearest point along the photos' path, in gaps."""
        self.face: Face | None = None
        self.hovered: int | None = None
        """The sample under the pointer, in whichever view."""
        self.trail: tuple[Floats, ...] = ()
        """The path that the user drew."""
        self._height = QUICK_HEIGHT
        self._on_path = True
        self._direction = 1
        self._loop: Floats | None = None
        self._phase = 0.0
        self._last_tick = 0.0
        self._soon = self._timer(0, self._render_moving)
        self._rest = self._timer(_REST_MS, self._render_at_rest)
        self._clock = self._timer(_FRAME_MS, self._advance)
        self._clock.setSingleShot(False)

    @property
    def is_playing(self) -> bool:
        return self._clock.isActive()

    @property
    def is_looking_around(self) -> bool:
        return self._loop is not None

    @property
    def viewpoint(self) -> Viewpoint:
        point = None if self._on_path else self.point
        return Viewpoint(self._height, self.model, self.position, point)

    def follow(self, model: Model | None) -> None:
        """Carry on in another model: at the same point of a like map, else at the same pose."""
        before, self.model = self.viewpoint, model
        alike = before.shares_map_with(model)
        if not alike:
            self.clear_trail()
        if model is None:
            self.play(False)
            self.face = None
            self.moved.emit()
        elif (point := before.point_in(model)) is not None:
            self.move_to(point)
        else:
            self.go_to_position(before.position_in(model))
        if self.is_looking_around:
            self.look_around(True)
        if not alike:  # The old face's ingredients are rows of other samples.
            self._render_moving()

    def move_to(self, point: ArrayLike) -> None:
        """Where there are nods, the probe goes no further than the kept ones."""
        if self.model:
            at = np.asarray(point, float)
            at = self.model.axes.bounded(at) if self.model.axes else at
            self._place(at, self.model.position_of(at), on_path=False)

    def go_to_position(self, position: float) -> None:
        if self.model:
            self._place(self.model.point_at(position), position, on_path=True)

    def go_to_photo(self, photo: int) -> None:
        if self.model:
            self.play(False)
            self.go_to_position(self.model.views.layout.order.index(photo))

    def hover(self, sample: int | None) -> None:
        if sample != self.hovered:
            self.hovered = sample
            self.hover_changed.emit()

    def extend_trail(self) -> None:
        """Add the probe's point to the drawn path."""
        self.trail = (*self.trail, self.point)
        self.trail_changed.emit()

    def clear_trail(self) -> None:
        self.trail = ()
        self.trail_changed.emit()

    def play(self, playing: bool) -> None:
        """Turn the head to and fro, or round and round on a ring."""
        self._loop = None
        self._run(playing)

    def look_around(self, looking: bool) -> None:
        """Turn and nod the head in a loop, from the point of it that is nearest."""
        axes = self.model.axes if looking and self.model else None
        self._loop = axes.look_around() if axes else None
        if self._loop is not None:
            self._phase = np.linalg.norm(self._loop - self.point, axis=1).argmin() / len(self._loop)
        self._run(self._loop is not None)

    def _run(self, playing: bool) -> None:
        if playing and self.model:
            self._last_tick = time.monotonic()
            self._clock.start()
        else:
            self._clock.stop()
        self.playing_changed.emit(self.is_playing)

    def set_height(self, pixels: int) -> None:
        """Say how tall the face is shown."""
        self._height = max(_LEAST_HEIGHT, pixels)
        self._rest.start()

    def _place(self, point: Floats, position: float, on_path: bool) -> None:
        self.point, self.position, self._on_path = point, position, on_path
        if not self._soon.isActive():
            self._soon.start()

    def _render_moving(self) -> None:
        self._soon.stop()
        self._render(quick=True)

    def _render_at_rest(self) -> None:
        self._render(quick=False)

    def _render(self, quick: bool) -> None:
        if self.model:
            self.face = face_at(self.model, self.point, self._height, quick=quick)
            self.moved.emit()
            if quick and self._height > QUICK_HEIGHT:
                self._rest.start()

    def _advance(self) -> None:
        assert self.model
        now, gaps = time.monotonic(), self.model.gaps
        seconds, self._last_tick = now - self._last_tick, now
        if self._loop is not None:
            self._phase = (self._phase + min(seconds, _LONGEST_STEP_SECONDS) / _LOOK_SECONDS) % 1
            phases = np.linspace(0, 1, len(self._loop))
            self.move_to([np.interp(self._phase, phases, axis) for axis in self._loop.T])
            return
        speed = min(gaps / _TURN_SECONDS, _MOST_GAPS_PER_SECOND)
        step = min(seconds, _LONGEST_STEP_SECONDS) * speed
        if self.model.loops:
            self.go_to_position((self.position + step) % gaps)
            return
        position = self.position + self._direction * step
        if not 0 <= position <= gaps:
            self._direction = 1 if position < 0 else -1
        self.go_to_position(min(max(position, 0), gaps))

    def _timer(self, milliseconds: int, call: Callable[[], None]) -> QTimer:
        timer = QTimer(self)
        timer.setInterval(milliseconds)
        timer.setSingleShot(True)
        timer.setTimerType(Qt.TimerType.PreciseTimer)
        timer.timeout.connect(call)
        return timer
