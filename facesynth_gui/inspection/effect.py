"""The face before and after the last edit, at the same pose."""

import numpy as np
from PyQt6.QtGui import QShowEvent
from PyQt6.QtWidgets import QWidget

from facesynth_gui.inspection.detail import Pictures
from facesynth_gui.state import State
from facesynth_gui.views.parts import column, label
from facesynth_gui.views.turn import TurnBar

_HEIGHT = 320
_GAIN = 4
_SAME = "No difference at this pose."
_FROM_PHOTOS = "Motion makes its faces from the photos, so an edit usually changes only its map."


class Effect(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.pictures = Pictures("The face before and after the last edit")
        self.turn = TurnBar(state)
        self.remark = label(style="muted")
        self.remark.setWordWrap(True)
        self.setLayout(column(self.pictures, self.remark, self.turn))
        state.probe.moved.connect(self._show)

    def showEvent(self, event: QShowEvent | None) -> None:
        self._show()

    def _show(self) -> None:
        before, after, probe = self._state.earlier, self._state.model, self._state.probe
        if not self.isVisible():
            return
        if not (before and after):
            self.remark.hide()
            self.pictures.say("Force a sample in or out, or move the threshold, to see the effect.")
            return
        height = after.views.at_most(_HEIGHT)
        old, new = (m.face(m.point_at(probe.position), height).image for m in (before, after))
        change = np.abs(new.astype(np.int16) - old)
        pictures = {"Before": old, "After": new}
        if change.any():
            pictures[f"Difference × {_GAIN}"] = np.minimum(_GAIN * change, 255).astype(np.uint8)
        self.pictures.show_pictures(pictures)
        self.remark.setText(f"{_SAME} {_FROM_PHOTOS}" if after.samples.motion else _SAME)
        self.remark.setVisible(not change.any())
