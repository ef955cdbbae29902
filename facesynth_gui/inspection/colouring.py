"""The ways to colour the map, and the key to each."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QColor, QPainter

from facesynth.arrays import Floats, Indices
from facesynth.export.style import REMOVED, STYLES, Marker
from facesynth.snapshot import Snapshot
from facesynth_gui import theme
from facesynth_gui.views import painting
from facesynth_gui.views.chart import Chart
from facesynth_gui.views.map.layers import LAYERS
from facesynth_gui.views.map.stamps import stamp

_RISING = "#2f7fe8", "#8a5fd8", "#d9489a", "#f0642d", "#e8a800"
_RAINBOW = "#7a4fe0", "#2f7fe8", "#12b0b0", "#3aa83a", "#c9b000", "#f07a1a", "#e5322d", "#e05cc0"
_LEVELS = 16
_BAR = 170


class By(StrEnum):
    KIND = "Kind"
    PHOTO = "Source photo"
    RESIDUAL = "Residual"
    ITERATION = "Iteration of removal"
    DISTORTION = "Local distortion"


@dataclass(frozen=True, eq=False)
class Colouring:
    """A few colours that all samples share."""

    colours: list[str]
    codes: Indices
    """Each sample's colour, or -1 for grey. Higher ones are drawn on top."""
    ends: tuple[str, str] | None = None
    """What the first and the last colour stand for, if the colours are a scale."""
    grey: str = ""
    """What grey stands for."""


def layer_of(snapshot: Snapshot) -> Indices:
    """Each sample's place in `LAYERS`."""
    kinds = np.argmax([snapshot.samples.kinds == kind for kind in STYLES], axis=0)
    return np.where(snapshot.kept, kinds, LAYERS.index(REMOVED))


def by_kind(snapshot: Snapshot) -> Colouring:
    colours = [style.colour for style in reversed(STYLES.values())]
    return Colouring(colours, len(STYLES) - 1 - layer_of(snapshot))


def by_photo(snapshot: Snapshot) -> Colouring:
    views = snapshot.samples.views
    order, names = views.poses.order, views.photos.names
    codes = np.argsort(order)[snapshot.samples.photo_of]
    return Colouring(ramp(_RAINBOW, len(order)), codes, (names[order[0]], names[order[-1]]))


def by_iteration(snapshot: Snapshot) -> Colouring:
    first = 0 if (snapshot.removed_in == 0).any() else 1
    last = snapshot.iteration
    codes = np.maximum(snapshot.removed_in - first, -1)
    ends = "Iteration 1" if first else "Forced out", f"Iteration {last}" * (last > first)
    return Colouring(ramp(_RISING, last + 1 - first), codes, ends, "Kept")


def by_residual(snapshot: Snapshot) -> Colouring:
    top = 1.5 * snapshot.parameters.threshold
    return _by_value(snapshot.residuals / top, ("0", f"{top:.3g}× typical or more"))


def by_distortion(stress: Floats) -> Colouring:
    return _by_value(stress / 0.8, ("True to the images", "Distorted"))


def _by_value(shares: Floats, ends: tuple[str, str]) -> Colouring:
    levels = np.nan_to_num((shares * _LEVELS).clip(0, _LEVELS - 1), nan=-1).astype(int)
    return Colouring(ramp(_RISING, _LEVELS), levels, ends, "Not measured" * (-1 in levels))


def ramp(stops: tuple[str, ...], count: int) -> list[str]:
    channels = np.array([list(bytes.fromhex(stop[1:])) for stop in stops]).T
    at = np.linspace(0, len(stops) - 1, count)
    mixed = np.transpose([np.interp(at, np.arange(len(stops)), values) for values in channels])
    return [f"#{colour.tobytes().hex()}" for colour in mixed.astype(np.uint8)]


class Key(Chart):
    """A legend of the kinds, or a colour bar."""

    def __init__(self) -> None:
        super().__init__("Key to the map's colours")
        self._colouring: Colouring | None = None
        self.setFixedHeight(20)

    def show_colouring(self, colouring: Colouring | None) -> None:
        self._colouring = colouring
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        colouring = self._colouring
        if not colouring:
            return
        if not colouring.ends:
            counts = np.bincount(colouring.codes + 1, minlength=len(LAYERS))[::-1]
            for style, count in zip(LAYERS, counts, strict=True):
                if count:
                    _entry(painter, area, f"{style.label} {count:,}", style.marker, style.colour)
            return
        _word(painter, area, colouring.ends[0], 8)
        edges = np.linspace(area.left(), area.left() + _BAR, len(colouring.colours) + 1).round()
        for colour, left, right in zip(colouring.colours, edges, edges[1:], strict=False):
            painter.fillRect(QRectF(left, area.top() + 6, right - left, 8), QColor(colour))
        area.setLeft(edges[-1] + 8)
        _word(painter, area, colouring.ends[1], 24)
        if colouring.grey:
            _entry(painter, area, colouring.grey, Marker.CIRCLE, REMOVED.colour)
        _entry(painter, area, REMOVED.label, REMOVED.marker, theme.colours().text)


def _entry(painter: QPainter, area: QRectF, text: str, marker: Marker, colour: str) -> None:
    stamp(painter, np.array([[area.left() + 6, area.center().y()]]), marker, colour, 1.15)
    area.setLeft(area.left() + 16)
    _word(painter, area, text, 14)


def _word(painter: QPainter, area: QRectF, text: str, gap: int) -> None:
    """Write at the left of the area, and take that part off it."""
    width = min(painter.fontMetrics().horizontalAdvance(text) + 2, 180)
    box = QRectF(area.left(), area.top(), width, area.height())
    painting.draw_line(painter, text, box, theme.colours().text)
    area.setLeft(box.right() + gap)
