"""A map's legend, whose entries hide and show their layers."""

from collections.abc import Collection, Mapping
from functools import partial

from PyQt6.QtCore import QSize, pyqtSignal
from PyQt6.QtWidgets import QSizePolicy, QToolButton, QWidget

from facesynth.core.style import Style
from facesynth.inspection.style import LAYERS
from facesynth_gui.views.map.layers import marker_icon
from facesynth_gui.views.parts import STRETCH, action, button, row


class Legend(QWidget):
    switched = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self._switched_by_hand: set[Style] = set()
        self.entries = {style: self._entry(style) for style in LAYERS}
        self.setLayout(row(*self.entries.values(), STRETCH, spacing=2))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_counts(self, counts: Mapping[Style, int]) -> None:
        """List those layers. With none, list all, greyed."""
        for style, entry in self.entries.items():
            switch = entry.defaultAction()
            assert switch
            switch.setText(f"{style.label} {counts[style]:,}" if style in counts else style.label)
            entry.setEnabled(bool(counts))
            entry.setVisible(style in counts or not counts)

    def suggest(self, shown: Collection[Style]) -> None:
        """Tick those layers and no others, but leave what the user has switched."""
        for style in self.entries.keys() - self._switched_by_hand:
            switch = self.entries[style].defaultAction()
            assert switch
            switch.setChecked(style in shown)

    def _switch(self, style: Style) -> None:
        self._switched_by_hand.add(style)
        self.switched.emit()

    def _entry(self, style: Style) -> QToolButton:
        switch = action(self, style.label, partial(self._switch, style), checkable=True)
        switch.setChecked(True)
        switch.setIcon(marker_icon(style))
        switch.setToolTip(f"Show or hide: {style.label.lower()}")
        entry = button(switch, with_text=True)
        entry.setObjectName("layer")
        entry.setIconSize(QSize(13, 13))
        return entry
