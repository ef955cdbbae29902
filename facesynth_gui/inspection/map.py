"""The map on which samples are selected."""

from enum import Enum, auto
from functools import partial

import cv2
import numpy as np
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QActionGroup, QMouseEvent, QPolygonF

from facesynth.base.arrays import Floats, Indices, Mask
from facesynth.core.snapshot import Snapshot
from facesynth.inspection import colouring
from facesynth.inspection.colouring import By, Colouring
from facesynth.inspection.display import Display
from facesynth.inspection.distortion import distortion
from facesynth.inspection.style import LAYERS
from facesynth_gui.inspection.colour_choice import ColourChoice
from facesynth_gui.inspection.inspector import Inspector
from facesynth_gui.inspection.key import Key
from facesynth_gui.inspection.overlays import Dots, Halos, NeighbourLines, RemovedPhotos, Tiles
from facesynth_gui.views.map.legend import Legend
from facesynth_gui.views.map.overlays import to_pixels
from facesynth_gui.views.map.work import WorkMap
from facesynth_gui.views.parts import STRETCH, Card, action, button, label, row

_CLICK = 4
"""A drag of fewer pixels is a click."""
_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


class Tool(Enum):
    BOX = auto()
    PAN = auto()
    LASSO = auto()


_TOOLS = {
    Tool.BOX: ("Select by Click or Box", "Ctrl+1", "box"),
    Tool.PAN: ("Pan", "Ctrl+2", "pan"),
    Tool.LASSO: ("Select by Lasso", "Ctrl+3", "lasso"),
}
_COLOURINGS = {
    By.KIND: colouring.by_kind,
    By.PHOTO: colouring.by_photo,
    By.RESIDUAL: colouring.by_residual,
    By.ITERATION: colouring.by_iteration,
}


class SelectingCanvas(WorkMap):
    def __init__(self, inspector: Inspector) -> None:
        super().__init__(inspector.state)
        self._inspector = inspector
        self._stroke: list[QPointF] = []
        self.halos = Halos(self.box, inspector, depth=1)
        self.dots = Dots(self.box, inspector, depth=2)
        self.tiles = Tiles(self.box, inspector, depth=15)
        self.removed_photos = RemovedPhotos(self.box, inspector, depth=16)
        self.neighbour_lines = NeighbourLines(self.box, inspector, depth=20)
        self.tiles.hide()
        self.use(Tool.BOX)
        self.setAccessibleDescription("The arrow keys select the next sample, or with Shift pan.")

    def use(self, tool: Tool) -> None:
        self._tool = tool
        self.set_panning(tool is Tool.PAN)
        if self.isVisible():
            self.setFocus()

    def visible(self, snapshot: Snapshot) -> Mask:
        is_followed = snapshot is self._inspector.snapshot
        return self._inspector.listed if is_followed else super().visible(snapshot)

    def sample_at(self, pixel: QPointF) -> int | None:
        pictured = (layer.sample_at(pixel) for layer in (self.removed_photos, self.tiles))
        return next((each for each in pictured if each is not None), super().sample_at(pixel))

    def press(self, pixel: QPointF) -> None:
        self._probe.hover(None)
        self._stroke = [pixel]

    def drag(self, pixel: QPointF) -> None:
        self._stroke.append(pixel)
        box = QRectF(self._stroke[0], pixel)
        self.neighbour_lines.outline = QPolygonF(self._stroke if self._tool is Tool.LASSO else box)
        self.neighbour_lines.refresh()

    def step(self, direction: QPointF) -> None:
        """Select the nearest sample that lies more that way than any other way."""
        snapshot, current = self._inspector.snapshot, self._inspector.current
        if not snapshot or current is None:
            self._inspector.select([0] if snapshot else [])
            return
        places = to_pixels(self.box, snapshot.embedding) @ (1, 1j)
        ahead = (places - places[current]) / complex(direction.x(), direction.y())
        candidates = np.flatnonzero((ahead.real > np.abs(ahead.imag)) & self.visible(snapshot))
        if len(candidates):
            self._inspector.select([candidates[np.abs(ahead[candidates]).argmin()]])

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        inspector, outline, stroke = self._inspector, self.neighbour_lines.outline, self._stroke
        self._stroke, self.neighbour_lines.outline = [], QPolygonF()
        if not (stroke and inspector.snapshot):
            return
        extent = outline.boundingRect()
        if max(extent.width(), extent.height()) > _CLICK:
            inside = self._inside(outline, inspector.snapshot.embedding)
            found = inside[self.visible(inspector.snapshot)[inside]].tolist()
        else:
            photo = self.thumbnails.photo_at(stroke[0])
            sample = self.sample_at(stroke[0]) if photo is None else photo
            found = [] if sample is None else [sample]
        kept = inspector.selection.tolist() if event.modifiers() & _ADDING else []
        inspector.select(kept + found, found[0] if len(found) == 1 else None)

    def _inside(self, outline: QPolygonF, points: Floats) -> Indices:
        corners = np.array([(outline[i].x(), outline[i].y()) for i in range(len(outline))])
        area = np.zeros((self.height(), self.width()), np.uint8)
        cv2.fillPoly(area, [corners.round().astype(np.int32)], (1,))
        pixels = to_pixels(self.box, points).round()
        seen = np.flatnonzero(((pixels >= 0) & (pixels < area.shape[::-1])).all(axis=1))
        x, y = pixels[seen].astype(int).T
        return np.asarray(seen[area[y, x] > 0])


class MapCard(Card):
    def __init__(self, inspector: Inspector) -> None:
        super().__init__()
        self._inspector, self._worker = inspector, inspector.state.new_worker()
        canvas = self.canvas = SelectingCanvas(inspector)
        self.legend, self.key = Legend(), Key()
        self._hidden: list[int] = []
        """The places in `LAYERS` of those that the legend hides."""
        self.key.setFixedHeight(self.legend.sizeHint().height())
        self.colour = ColourChoice(inspector)
        group = QActionGroup(self)
        self.tools = {}
        for tool, (text, keys, picture) in _TOOLS.items():
            self.tools[tool] = action(group, text, partial(canvas.use, tool), keys, picture, True)
            group.addAction(self.tools[tool])
        self.tools[Tool.BOX].setChecked(True)
        pictures = QActionGroup(self)
        pictures.setExclusionPolicy(QActionGroup.ExclusionPolicy.ExclusiveOptional)
        self.thumbnails = action(
            pictures, "Photo Thumbnails", self._switch, "Ctrl+T", "picture", True
        )
        self.tiles = action(
            pictures, "Samples as Thumbnails", self._switch, "Ctrl+Shift+T", "tiles", True
        )
        pictures.addAction(self.thumbnails)
        pictures.addAction(self.tiles)
        self.thumbnails.setChecked(True)
        header = row(
            label("Map", "heading"),
            row(label("Colour by", "muted"), self.colour),
            STRETCH,
            row(*map(button, self.tools.values()), spacing=2),
            row(*map(button, (*canvas.zoom_actions(), *pictures.actions())), spacing=2),
            spacing=12,
        )
        self.fill(header, canvas, self.legend, self.key)
        self.legend.switched.connect(self._hide_layers)
        self.colour.chosen.connect(self._recolour)
        inspector.changed.connect(self._recolour)

    @property
    def display(self) -> Display | None:
        """What is on screen, for an export."""
        inspector, colours = self._inspector, self.canvas.dots.colouring
        if not (inspector.snapshot and colours):
            return None
        selected = np.isin(np.arange(len(inspector.listed)), inspector.selection)
        return Display(inspector.snapshot, colours, inspector.listed, selected)

    def _switch(self) -> None:
        self.canvas.tiles.setVisible(self.tiles.isChecked())
        self.canvas.thumbnails.setVisible(self.thumbnails.isChecked())

    def _recolour(self) -> None:
        snapshot, by = self._inspector.snapshot, self.colour.by
        self._worker.cancel()
        if not snapshot:
            self._show(None)
        elif not isinstance(by, By):
            self._show(colouring.by_label(snapshot, by))
        elif by in _COLOURINGS:
            self._show(_COLOURINGS[by](snapshot))
        else:
            shown = self.canvas.dots.colouring
            if not shown or len(shown.codes) != len(snapshot.kept):
                self._show(colouring.by_kind(snapshot))
            # A project that has just been opened must first measure its distances.
            self._worker.call(
                "Measuring distortion",
                lambda report: colouring.by_distortion(distortion(snapshot, report)),
                self._show,
            )

    def _show(self, colours: Colouring | None) -> None:
        self.canvas.dots.colouring = colours
        self.key.show_colouring(colours)
        self.canvas.dots.refresh()
        needs_key = bool(colours and not colours.is_by_kind)
        self.key.setVisible(needs_key)
        self.legend.setVisible(not needs_key)
        snapshot = self._inspector.snapshot
        counts = np.bincount(colouring.layer_of(snapshot)).tolist() if snapshot else []
        self.legend.show_counts({LAYERS[layer]: n for layer, n in enumerate(counts) if n})
        self._hide_layers()

    def _hide_layers(self) -> None:
        """Layers are hidden only while the legend is there to bring them back."""
        off = [i for i, entry in enumerate(self.legend.entries.values()) if not entry.isChecked()]
        hidden = [] if self.legend.isHidden() else off
        if hidden != self._hidden:
            self._hidden = hidden
            self._inspector.filter_by(self, lambda s: ~np.isin(colouring.layer_of(s), hidden))
