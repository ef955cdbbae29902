"""The map with its tools and legend."""

from functools import partial

from PyQt6.QtCore import QSize
from PyQt6.QtGui import QActionGroup
from PyQt6.QtWidgets import QToolButton

from facesynth.export.style import LAYERS, STYLES, Style
from facesynth_gui.state import State
from facesynth_gui.views.map.canvas import MapCanvas, Tool
from facesynth_gui.views.map.layers import marker_icon
from facesynth_gui.views.parts import STRETCH, Card, action, button, label, note, row

_TOOLS = {
    Tool.PROBE: ("P&robe", "Ctrl+1", "probe", "Click or drag anywhere to make that face"),
    Tool.PAN: ("Pa&n", "Ctrl+2", "pan", "Drag to move the map, scroll to zoom"),
    Tool.DRAW: ("&Draw a Path", "Ctrl+3", "draw", "Drag to draw a path, then export an animation"),
}


class MapPanel(Card):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        canvas = self.canvas = MapCanvas(state)
        self._hint = note()

        group = QActionGroup(self)
        self.tools = {}
        for tool, (text, keys, picture, _) in _TOOLS.items():
            self.tools[tool] = action(group, text, partial(self._use, tool), keys, picture, True)
            group.addAction(self.tools[tool])
        self.tools[Tool.PROBE].trigger()
        self.zooms = canvas.zoom_actions()
        self.thumbnails = action(self, "T&humbnails", self._switch, "Ctrl+T", "picture", True)
        self.thumbnails.setChecked(True)

        self.legend = {style: self._entry(style) for style in LAYERS}
        self.unreliable = label("- - -  Unreliable gap", "muted")
        legend = row(*self.legend.values(), STRETCH, spacing=2)
        tools = row(*map(button, self.tools.values()), spacing=2)
        view = row(*map(button, (*self.zooms, self.thumbnails)), spacing=2)
        header = row(label("Map", "heading"), self._hint, self.unreliable, tools, view, spacing=12)
        header.setStretch(1, 1)
        self.fill(header, canvas, legend)
        state.map_changed.connect(self._count)
        self._count()

    def _entry(self, style: Style) -> QToolButton:
        switch = action(self, style.label, self._switch, checkable=True)
        switch.setChecked(True)
        switch.setIcon(marker_icon(style))
        switch.setToolTip(f"Show or hide: {style.label.lower()}")
        entry = button(switch, with_text=True)
        entry.setObjectName("layer")
        entry.setIconSize(QSize(13, 13))
        return entry

    def _use(self, tool: Tool) -> None:
        self.canvas.use(tool)
        self._hint.setText(_TOOLS[tool][-1])

    def _switch(self) -> None:
        self.canvas.thumbnails.setVisible(self.thumbnails.isChecked())
        for style, entry in self.legend.items():
            self.canvas.layers.items[style].setVisible(entry.isChecked())
        self.canvas.links.setVisible(self.legend[LAYERS[0]].isChecked())

    def _count(self) -> None:
        snapshot, members = self._state.snapshot, self.canvas.layers.members
        for style, entry in self.legend.items():
            switch = entry.defaultAction()
            assert switch
            switch.setText(f"{style.label} {members[style].sum():,}" if members else style.label)
            entry.setEnabled(bool(members))
        for kind, style in STYLES.items():
            self.legend[style].setVisible(not snapshot or kind in snapshot.samples.kinds)
        self.unreliable.setVisible(bool(snapshot and snapshot.doubted_links))
