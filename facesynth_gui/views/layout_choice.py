"""The choice of line, ring or sheet, in place of the layout that was found."""

from PyQt6.QtWidgets import QComboBox, QSizePolicy

from facesynth.core.edits import LAYOUT_NAMES
from facesynth_gui.state import State
from facesynth_gui.views.parts import named

_ABOUT = "A line is one turn, a ring is a full circle, and a sheet varies in both pan and tilt."


class LayoutChoice(QComboBox):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        named(self, "Layout", _ABOUT)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.addItem("", None)
        for name in LAYOUT_NAMES:
            self.addItem(name.capitalize(), name)
        self.activated.connect(lambda: state.set_edits("Layout", layout=self.currentData()))
        state.choices_changed.connect(self._show)
        state.photos_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        result, chosen = self._state.result, self._state.choices.edits.layout
        found = result.views.layout.name if result and not result.job.edits.layout else ""
        self.setItemText(0, f"Found: {found}" if found else "As found")
        self.setCurrentIndex(1 + LAYOUT_NAMES.index(chosen) if chosen else 0)
        self.setEnabled(result is not None)
