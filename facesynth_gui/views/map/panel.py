"""The map with its tools and legend."""

from functools import partial

from PyQt6.QtGui import QActionGroup

from facesynth.inspection.style import LAYERS, first_shown
from facesynth_gui.state import State
from facesynth_gui.views.map.canvas import MapCanvas, Tool
from facesynth_gui.views.map.legend import Legend
from facesynth_gui.views.parts import Card, action, button, label, note, row

_TOOLS = {
    Tool.PROBE: ("P&robe", "Ctrl+1", "probe", "Click or drag anywhere to make that face"),
    Tool.PAN: ("Pa&n", "Ctrl+2", "pan", "Drag or press the arrows to move the map"),
    Tool.DRAW: (
        "&Draw a Path",
        "Ctrl+3",
        "draw",
        "Drag or press the arrows, then export an animation",
    ),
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

        self.legend = Legend()
        self.legend.switched.connect(self._switch)
        self.unreliable = label("- - -  Unreliable gap", "muted")
        *_, fit = self.zooms
        tools = row(*map(button, (*self.tools.values(), fit)), spacing=2)
        header = row(label("Map", "heading"), self._hint, self.unreliable, tools, spacing=12)
        header.setStretch(1, 1)
        self.fill(header, canvas, self.legend)
        state.map_changed.connect(self._count)
        self._count()

    def _use(self, tool: Tool) -> None:
        self.canvas.use(tool)
        self.canvas.setFocus()
        self._hint.setText(_TOOLS[tool][-1])

    def _switch(self) -> None:
        self.canvas.thumbnails.setVisible(self.thumbnails.isChecked())
        for style, entry in self.legend.entries.items():
            self.canvas.layers.items[style].setVisible(entry.isChecked())
        self.canvas.links.setVisible(self.legend.entries[LAYERS[0]].isChecked())

    def _count(self) -> None:
        snapshot, members = self._state.snapshot, self.canvas.layers.members
        self.legend.show_counts({s: int(mask.sum()) for s, mask in members.items() if mask.any()})
        if snapshot:
            self.legend.suggest(first_shown(snapshot.samples.kinds))
            self._switch()
        self.unreliable.setVisible(bool(snapshot and snapshot.doubted_links))
