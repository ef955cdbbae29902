"""The options of an exported animation."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PyQt6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QWidget,
)

from facesynth.export.limits import DEFAULT_FPS, MAX_FPS, MAX_HEIGHT, MIN_HEIGHT
from facesynth_gui.views.numbers import WholeNumberField
from facesynth_gui.views.parts import column, named

if TYPE_CHECKING:
    from collections.abc import Sequence

    from numpy.typing import ArrayLike

    from facesynth.base.arrays import Floats
    from facesynth.learning.model import Model

_FORMATS = {".gif": "GIF animation", ".mp4": "MP4 video", "": "Folder of PNG frames"}
_VIDEO_HEIGHT = 640
_GIF_PIXELS, _GIF_FPS = 130_000, 15
"""A GIF hardly compresses, so it needs fewer and smaller frames to be fit to send."""


@dataclass(frozen=True)
class AnimationSettings:
    path: ArrayLike
    """(n, 2), on the map."""
    suffix: str
    """Empty for a folder of frames."""
    seconds: int
    fps: int
    height: int
    back: bool


class AnimationDialog(QDialog):
    def __init__(self, model: Model, trail: Sequence[Floats], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export Animation")
        self.path = QComboBox()
        self._views = model.views
        self._paths: dict[str, ArrayLike] = {"The path you drew": trail} if len(trail) > 1 else {}
        self._paths["The whole turn"] = model.path
        if model.axes:
            self._paths["Look around"] = model.axes.look_around()
        self.path.addItems(self._paths)
        self.format = QComboBox()
        for suffix, name in _FORMATS.items():
            self.format.addItem(name, suffix)
        self.seconds = _number(1, 90, min(max(model.gaps // 4, 2), 20), " s")
        self.fps = _number(2, MAX_FPS, DEFAULT_FPS, " frames a second")
        self.pixels = _number(MIN_HEIGHT, MAX_HEIGHT, _VIDEO_HEIGHT, " px")
        self.format.currentIndexChanged.connect(self._suit_format)
        self._suit_format()
        self.back = named(QCheckBox("There and back"), "There and back")
        self.back.setChecked(not model.loops)

        form = QFormLayout()
        form.setHorizontalSpacing(16)
        form.setVerticalSpacing(8)
        for name, control in (
            ("Path", self.path),
            ("Format", self.format),
            ("One way takes", self.seconds),
            ("Rate", self.fps),
            ("Height", self.pixels),
        ):
            form.addRow(name, named(control, name))
        form.addRow("", self.back)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton("Export…", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = column(form, buttons, spacing=16)
        layout.setContentsMargins(20, 20, 20, 16)
        self.setLayout(layout)

    @property
    def settings(self) -> AnimationSettings:
        return AnimationSettings(
            path=self._paths[self.path.currentText()],
            suffix=self.format.currentData(),
            seconds=self.seconds.value(),
            fps=self.fps.value(),
            height=self.pixels.value(),
            back=self.back.isChecked(),
        )

    def _suit_format(self) -> None:
        rows, columns = self._views.photos.shape
        is_gif = self.format.currentData() == ".gif"
        height = round(math.sqrt(_GIF_PIXELS * rows / columns)) if is_gif else _VIDEO_HEIGHT
        self.pixels.setValue(self._views.at_most(height))
        self.fps.setValue(_GIF_FPS if is_gif else DEFAULT_FPS)


def _number(low: int, high: int, value: int, unit: str) -> WholeNumberField:
    box = WholeNumberField()
    box.setRange(low, high)
    box.setValue(value)
    box.setSuffix(unit)
    return box
