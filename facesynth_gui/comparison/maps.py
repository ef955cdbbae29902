"""The map as each algorithm draws it, without and with the auxiliary samples."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PyQt6.QtCore import QLineF, QRectF
from PyQt6.QtGui import QColor, QPainter

from facesynth.base.arrays import Mask
from facesynth.base.progress import Report
from facesynth.core.snapshot import Snapshot
from facesynth.core.style import Style
from facesynth.inspection.style import PHOTOS, in_layers
from facesynth.learning.job import Result
from facesynth_gui import theme
from facesynth_gui.comparison.page import MethodMenu, Page
from facesynth_gui.state import State
from facesynth_gui.views import painting
from facesynth_gui.views.chart import Chart
from facesynth_gui.views.map.stamps import stamp
from facesynth_gui.views.parts import column

if TYPE_CHECKING:
    from facesynth.evaluation.maps import DrawnMap

_GAP = 10
_LINE = 18


class CaptionedMap(NamedTuple):
    drawn: DrawnMap
    layers: dict[Style, Mask]
    links: list[tuple[int, int]]

    @property
    def title(self) -> str:
        count = len(self.drawn.recipes)
        what = f"{count:,} samples" if self.drawn.auxiliary else f"{count} photos alone"
        return f"{self.drawn.algorithm}, {what}"

    @property
    def scores(self) -> str:
        whole = f", all {self.drawn.trustworthiness:.3f}" if self.drawn.auxiliary else ""
        return f"Trustworthiness: photos {self.drawn.photo_trustworthiness:.3f}{whole}"


class MapGrid(Chart):
    def __init__(self) -> None:
        super().__init__("Maps by algorithm")
        self.maps: list[CaptionedMap] = []
        self.setMinimumSize(400, 220)

    def show_maps(self, maps: list[CaptionedMap]) -> None:
        self.maps = maps
        self.setAccessibleDescription(". ".join(f"{p.title}. {p.scores}" for p in maps))
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        colours = theme.colours()
        if not self.maps:
            painting.fill(painter, area, QColor(colours.window), 8)
            return
        across, down = (area.width() + _GAP) / (len(self.maps) // 2), (area.height() + _GAP) / 2
        for place, captioned in enumerate(self.maps):
            cell = QRectF(place // 2 * across, place % 2 * down, across - _GAP, down - _GAP)
            painting.outline(painter, cell.adjusted(1, 1, -1, -1), painting.pen(colours.border), 8)
            line = QRectF(cell.left() + 10, cell.top() + 6, cell.width() - 20, _LINE)
            painting.draw_line(painter, captioned.title, line, colours.text)
            painting.draw_line(painter, captioned.scores, line.translated(0, _LINE), colours.muted)
            _draw_map(painter, captioned, cell.adjusted(16, 2 * _LINE + 18, -16, -14))


def _draw_map(painter: QPainter, captioned: CaptionedMap, box: QRectF) -> None:
    """With one scale for both axes, so that a faint second one is not blown up."""
    places = captioned.drawn.embedding
    low, high = places.min(axis=0), places.max(axis=0)
    scale = 1 / ((high - low) / (box.width(), box.height())).max()
    pixels = (places - (low + high) / 2) * scale + (box.center().x(), box.center().y())
    photos = PHOTOS
    for style, members in reversed(captioned.layers.items()):
        if style is photos:
            painter.setPen(painting.pen(photos.colour, 1.4, 0.8))
            for a, b in captioned.links:
                painter.drawLine(QLineF(*pixels[a], *pixels[b]))
        stamp(painter, pixels[members], style.marker, style.colour, 0.7)


class MapsPage(Page):
    def __init__(self, state: State, methods: MethodMenu) -> None:
        super().__init__(state, methods)
        self.grid = MapGrid()
        self.setLayout(column(self.progress, self.grid))
        self.describe(
            "Trustworthiness is 1 if neighbours on the map are all neighbours as images. "
            "Compare the two rows by that of the photos."
        )

    def inputs(self, result: Result) -> object:
        return result.job.loaded, self.state.choices

    def start(self, result: Result) -> None:
        assert result.model
        self.run(
            "Drawing the maps", partial(_captioned_maps, result.model.state), self.grid.show_maps
        )

    def clear(self) -> None:
        self.grid.show_maps([])

    def is_unfinished(self) -> bool:
        return not self.grid.maps


def _captioned_maps(state: Snapshot, report: Report) -> list[CaptionedMap]:
    from facesynth.evaluation.maps import draw_maps

    maps, links = [], list(state.samples.views.layout.links)
    for drawn in draw_maps(state, report):
        kinds = np.array([recipe.kind for recipe in drawn.recipes])
        maps.append(CaptionedMap(drawn, in_layers(kinds, np.ones(len(kinds), bool)), links))
    return maps
