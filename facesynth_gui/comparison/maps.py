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


class Plate(NamedTuple):
    drawn: DrawnMap
    layers: dict[Style, Mask]
    links: list[tuple[int, int]]

    @property
    def title(self) -> str:
        count = len(self.drawn.recipes)
        what = f"{count:,} samples" if self.drawn.auxiliary else f"{count} photos alone"
        return f"{self.drawn.algorithm}, {what}"

    @property
    def trust(self) -> str:
        whole = f", all {self.drawn.trustworthiness:.3f}" if self.drawn.auxiliary else ""
        return f"Trustworthiness: photos {self.drawn.photo_trustworthiness:.3f}{whole}"


class Plates(Chart):
    def __init__(self) -> None:
        super().__init__("Maps by algorithm")
        self.plates: list[Plate] = []
        self.setMinimumSize(400, 220)

    def show_plates(self, plates: list[Plate]) -> None:
        self.plates = plates
        self.setAccessibleDescription(". ".join(f"{p.title}. {p.trust}" for p in plates))
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        colours = theme.colours()
        if not self.plates:
            painting.fill(painter, area, QColor(colours.window), 8)
            return
        across, down = (area.width() + _GAP) / (len(self.plates) // 2), (area.height() + _GAP) / 2
        for place, plate in enumerate(self.plates):
            cell = QRectF(place // 2 * across, place % 2 * down, across - _GAP, down - _GAP)
            painting.outline(painter, cell.adjusted(1, 1, -1, -1), painting.pen(colours.border), 8)
            line = QRectF(cell.left() + 10, cell.top() + 6, cell.width() - 20, _LINE)
            painting.draw_line(painter, plate.title, line, colours.text)
            painting.draw_line(painter, plate.trust, line.translated(0, _LINE), colours.muted)
            _draw_map(painter, plate, cell.adjusted(16, 2 * _LINE + 18, -16, -14))


def _draw_map(painter: QPainter, plate: Plate, box: QRectF) -> None:
    """With one scale for both axes, so that a faint second one is not blown up."""
    places = plate.drawn.embedding
    low, high = places.min(axis=0), places.max(axis=0)
    scale = 1 / ((high - low) / (box.width(), box.height())).max()
    pixels = (places - (low + high) / 2) * scale + (box.center().x(), box.center().y())
    photos = PHOTOS
    for style, members in reversed(plate.layers.items()):
        if style is photos:
            painter.setPen(painting.pen(photos.colour, 1.4, 0.8))
            for a, b in plate.links:
                painter.drawLine(QLineF(*pixels[a], *pixels[b]))
        stamp(painter, pixels[members], style.marker, style.colour, 0.7)


class MapsPage(Page):
    def __init__(self, state: State, methods: MethodMenu) -> None:
        super().__init__(state, methods)
        self.plates = Plates()
        self.setLayout(column(self.progress, self.plates))
        self.describe(
            "Trustworthiness is 1 if neighbours on the map are all neighbours as images. "
            "Compare the two rows by that of the photos."
        )

    def basis(self, result: Result) -> object:
        return result.job.loaded, self.state.choices

    def start(self, result: Result) -> None:
        assert result.model
        self.run("Drawing the maps", partial(_plates, result.model.state), self.plates.show_plates)

    def clear(self) -> None:
        self.plates.show_plates([])

    def is_unfinished(self) -> bool:
        return not self.plates.plates


def _plates(state: Snapshot, report: Report) -> list[Plate]:
    from facesynth.evaluation.maps import draw_maps

    plates, links = [], list(state.samples.views.layout.links)
    for drawn in draw_maps(state, report):
        kinds = np.array([recipe.kind for recipe in drawn.recipes])
        plates.append(Plate(drawn, in_layers(kinds, np.ones(len(kinds), bool)), links))
    return plates
