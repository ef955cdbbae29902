"""The play button, and the sliders that move the probe: one along a path, two on a sheet."""

import numpy as np
from PyQt6.QtCore import QSignalBlocker, Qt
from PyQt6.QtWidgets import QSlider, QWidget

from facesynth_gui.icons import icon
from facesynth_gui.state import State
from facesynth_gui.views.parts import action, button, label, named, row

STEPS = 100
"""Of the slider, in each gap."""
_SHEET_STEPS = 1000
"""Of each of a sheet's sliders, from rim to rim."""


class PoseBar(QWidget):
    def __init__(self, state: State, keys: str = "", *, shows_nods: bool = True) -> None:
        super().__init__()
        probe = self._probe = state.probe
        self.play = action(self, "Pl&ay", lambda: probe.play(not probe.is_playing), keys, "play")
        self.look_around = action(
            self,
            "&Look Around",
            lambda: probe.look_around(not probe.is_looking_around),
            "",
            "look around",
            True,
        )
        self.look_around.setIconText("Look around")
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "Turn head")
        self.slider.setSingleStep(STEPS // 10)
        self.slider.setPageStep(STEPS)
        self._where = label(style="muted")
        self._where.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._where.setFixedWidth(self.fontMetrics().horizontalAdvance("Photo 000.0 of 000"))
        looking = [button(self.look_around, with_text=True)] if shows_nods else []
        self.pan, self.tilt = (self._sheet_slider(name) for name in ("Pan", "Tilt"))
        self._along_path = label("Turn head"), self.slider, self._where
        self._on_sheet = label("Pan"), self.pan, label("Tilt"), self.tilt
        self.setLayout(
            row(
                button(self.play),
                *looking,
                *self._along_path,
                *self._on_sheet,
                spacing=12,
            )
        )

        self.slider.valueChanged.connect(self._move)
        probe.moved.connect(self._show)
        probe.playing_changed.connect(self._show_playing)
        self._show()

    def _sheet_slider(self, name: str) -> QSlider:
        slider = named(QSlider(Qt.Orientation.Horizontal), name)
        slider.setRange(0, _SHEET_STEPS)
        slider.setSingleStep(_SHEET_STEPS // 100)
        slider.setPageStep(_SHEET_STEPS // 10)
        slider.valueChanged.connect(self._move_on_sheet)
        return slider

    def _move_on_sheet(self) -> None:
        if model := self._probe.model:
            shares = np.array([self.pan.value(), self.tilt.value()]) / _SHEET_STEPS
            self._probe.play(False)
            self._probe.move_to(model.path.min(axis=0) + shares * np.ptp(model.path, axis=0))

    def _move(self, value: int) -> None:
        self._probe.play(False)
        self._probe.go_to_position(value / STEPS)

    def _show(self) -> None:
        model, position = self._probe.model, self._probe.position
        self.slider.setEnabled(model is not None)
        self.play.setEnabled(model is not None)
        self.look_around.setEnabled(bool(model and model.axes))
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(STEPS * model.gaps if model else 1)
            self.slider.setValue(round(STEPS * position) if model else 0)
        photos = len(model.views.index) if model else 0
        self._where.setText(f"Photo {position % photos + 1:.1f} of {photos}" if photos else "")
        is_sheet = model is not None and not model.views.layout.is_path
        for part in (*self._along_path, *self._on_sheet):
            part.setHidden(is_sheet != (part in self._on_sheet))
        if model and is_sheet:
            shares = (self._probe.point - model.path.min(axis=0)) / np.ptp(model.path, axis=0)
            for slider, share in zip((self.pan, self.tilt), shares.clip(0, 1), strict=True):
                with QSignalBlocker(slider):
                    slider.setValue(round(_SHEET_STEPS * share))

    def _show_playing(self, playing: bool) -> None:
        self.look_around.setChecked(self._probe.is_looking_around)
        text = "P&ause" if playing else "Pl&ay"
        if text != self.play.text():
            self.play.setText(text)
            self.play.setIcon(icon("pause" if playing else "play"))
