"""The slider and the play button that move the probe along the photos' path."""

from PyQt6.QtCore import QSignalBlocker, Qt
from PyQt6.QtWidgets import QSlider, QWidget

from facesynth_gui.icons import icon
from facesynth_gui.state import State
from facesynth_gui.views.parts import action, button, label, named, row

STEPS = 100
"""Of the slider, in each gap."""


class TurnBar(QWidget):
    def __init__(self, state: State, keys: str = "") -> None:
        super().__init__()
        probe = self._probe = state.probe
        self.play = action(self, "Pl&ay", lambda: probe.play(not probe.is_playing), keys, "play")
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "Turn head")
        self.slider.setSingleStep(STEPS // 10)
        self.slider.setPageStep(STEPS)
        self._where = label(style="muted")
        self._where.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._where.setFixedWidth(self.fontMetrics().horizontalAdvance("Photo 000.0 of 000"))
        self.setLayout(
            row(button(self.play), label("Turn head"), self.slider, self._where, spacing=12)
        )

        self.slider.valueChanged.connect(self._turn)
        probe.moved.connect(self._show)
        probe.playing_changed.connect(self._show_playing)
        self._show()

    def _turn(self, value: int) -> None:
        self._probe.play(False)
        self._probe.turn_to(value / STEPS)

    def _show(self) -> None:
        model, position = self._probe.model, self._probe.position
        self.slider.setEnabled(model is not None)
        self.play.setEnabled(model is not None)
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(STEPS * model.gaps if model else 1)
            self.slider.setValue(round(STEPS * position) if model else 0)
        photos = len(model.views.index) if model else 0
        self._where.setText(f"Photo {position % photos + 1:.1f} of {photos}" if photos else "")

    def _show_playing(self, playing: bool) -> None:
        text = "P&ause" if playing else "Pl&ay"
        if text != self.play.text():
            self.play.setText(text)
            self.play.setIcon(icon("pause" if playing else "play"))
