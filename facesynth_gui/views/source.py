"""The choices that a Pointing'04 folder brings with it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QComboBox, QWidget

from facesynth.inputs.source import Source
from facesynth_gui.state import State
from facesynth_gui.views.parts import named, row

_FRAMES = _FACE, _HEAD, _FULL = "Face crop", "Head crop", "Full frame"


class SourceBar(QWidget):
    wanted = pyqtSignal(Source)
    """The user asks for other photos from the same place."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.person = named(QComboBox(), "Person")
        self.series = named(QComboBox(), "Series")
        self.tilt = named(QComboBox(), "Tilt", "One turn at a tilt, or the whole pan-by-tilt grid.")
        self.frame = named(QComboBox(), "Frame", "How much of each photo to keep.")
        self.frame.addItems(_FRAMES)
        self._of_database = self.person, self.series, self.tilt, self.frame
        self.setLayout(row(*self._of_database))

        self.person.activated.connect(self._choose_person)
        self.series.activated.connect(lambda: self._ask(series=self.series.currentData()))
        self.tilt.activated.connect(lambda: self._ask(tilt=self.tilt.currentData()))
        self.frame.textActivated.connect(
            lambda text: self._ask(face_crop=text == _FACE, full_frame=text == _FULL)
        )
        state.origin_changed.connect(self.show_origin)
        self.show_origin()

    def show_origin(self) -> None:
        origin = self._state.origin
        source, found = origin.source, origin.catalogue
        for control in self._of_database:
            control.setVisible(found is not None)
        if not found:
            return
        tilts = {
            t: f"Tilt {t:+}°" if t else "Level" for t in found.tilts(source.person, source.series)
        }
        _offer(self.person, {p: f"Person {p}" for p in found.people}, source.person)
        _offer(self.series, {s: f"Series {s}" for s in found.series(source.person)}, source.series)
        _offer(self.tilt, {None: "Whole grid", **tilts}, source.tilt)
        self.frame.setCurrentText(
            _FACE if source.face_crop else _FULL if source.full_frame else _HEAD
        )

    def _choose_person(self) -> None:
        """The series stays, if that person has it."""
        person, series = self.person.currentData(), self.series.currentData()
        found = self._state.origin.catalogue
        assert found
        self._ask(person=person, series=series if series in found.series(person) else None)

    def _ask(self, **changes: Any) -> None:
        self.wanted.emit(replace(self._state.origin.source, **changes))


def _offer(box: QComboBox, options: Mapping[Any, str], chosen: int | None) -> None:
    box.clear()
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    box.setMaxVisibleItems(16)
    for value, text in options.items():
        box.addItem(text, value)
    box.setCurrentIndex(list(options).index(chosen) if chosen in options else 0)
