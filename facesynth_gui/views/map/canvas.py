"""The map on which the probe moves."""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING

from PyQt6.QtCore import QPointF
from PyQt6.QtGui import QShowEvent

from facesynth.base.arrays import Floats, Mask
from facesynth_gui.state import State
from facesynth_gui.views.map.layers import Layers
from facesynth_gui.views.map.overlays import Marks
from facesynth_gui.views.map.work import WorkMap

if TYPE_CHECKING:
    from facesynth.core.snapshot import Snapshot

_KEY_STEP = 8


class Tool(Enum):
    """What the left button and the arrow keys do."""

    PROBE = auto()
    PAN = auto()
    DRAW = auto()


class MapCanvas(WorkMap):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.layers = Layers(self.box)
        self.marks = Marks(self.box, state, depth=20)
        self.use(Tool.PROBE)
        self.setAccessibleDescription("The arrow keys move the probe, or with Shift the map.")
        state.map_changed.connect(self._show_layers)
        self._show_layers()

    def use(self, tool: Tool) -> None:
        self.tool = tool
        self.set_panning(tool is Tool.PAN)

    def visible(self, snapshot: Snapshot) -> Mask:
        return self.layers.visible()

    def press(self, pixel: QPointF) -> None:
        photo = self.thumbnails.photo_at(pixel)
        if self.tool is Tool.DRAW:
            self._probe.clear_trail()
        elif photo is not None:
            self._probe.go_to_photo(photo)
            return
        self.drag(pixel)

    def drag(self, pixel: QPointF) -> None:
        self._probe_at(self.point_at(pixel))

    def step(self, direction: QPointF) -> None:
        if self.tool is Tool.DRAW and not self._probe.trail:
            self._probe_at(self._probe.point)
        self.drag(self.pixel_of(self._probe.point) + direction * _KEY_STEP)

    def _show_layers(self) -> None:
        self.layers.show(self._state.snapshot)
        if self.isVisible():
            self.layers.plot()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.layers.plot()

    def _probe_at(self, point: Floats) -> None:
        self._probe.play(False)
        self._probe.hover(None)
        self._probe.move_to(point)
        if self.tool is Tool.DRAW and self._state.model:
            self._probe.extend_trail()
