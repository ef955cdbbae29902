"""The choice of line, ring or sheet, in place of the layout that was found."""

from functools import partial

from PyQt6.QtGui import QActionGroup
from PyQt6.QtWidgets import QMenu, QWidget

from facesynth.core.edits import LAYOUT_NAMES
from facesynth_gui.state import State
from facesynth_gui.views.parts import action

_ENTRIES = {None: "As &Found"} | {name: f"&{name.capitalize()}" for name in LAYOUT_NAMES}


class LayoutMenu(QMenu):
    def __init__(self, state: State, parent: QWidget) -> None:
        super().__init__("La&yout", parent)
        self._state, group = state, QActionGroup(self)
        self.entries = {
            name: action(
                group, text, partial(state.set_edits, "Layout", layout=name), checkable=True
            )
            for name, text in _ENTRIES.items()
        }
        self.addActions(group.actions())
        state.choices_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        self.entries[self._state.choices.edits.layout].setChecked(True)
        self.setEnabled(self._state.result is not None)
