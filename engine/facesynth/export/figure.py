"""The map as a figure that is fit to print."""

import re
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from facesynth.base.arrays import TINY, Floats
from facesynth.core.style import Style
from facesynth.core.transformations.turn import Turn
from facesynth.export.printing import MARKERS, save_figure
from facesynth.inspection.photos import short_name
from facesynth.inspection.style import PHOTOS, REMOVED, STYLES, in_layers
from facesynth.learning.model import Model

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_WIDTH = 6.9
"""In inches: both columns of a paper."""
_MOST_THUMBNAILS = 13
_CAPTION_SIZE = 5
_NUMBER_ROOM = 13
_OFFSETS = np.outer((10, 22, 34, 46), np.exp(1j * np.radians(45 + 45 * np.arange(8)))).ravel()
"""Where a photo's number may go, best first, in points."""
_LEADER = {"arrowstyle": "-", "color": "0.2", "linewidth": 0.4, "shrinkA": 0, "shrinkB": 2}
_DEPTHS = {PHOTOS: 5, Turn.style: 4, REMOVED: 1}


def save_map(model: Model, path: Path, *, overwrite: bool = False) -> None:
    """Write the map with its legend as SVG, PDF or PNG, by the path's suffix."""
    names = [short_name(name) for name in model.views.photos.names]
    if path.suffix.lower() != ".svg":  # Whatever shows an SVG finds fonts of its own.
        names = [_printable(name) for name in names]
    save_figure(_figure(model, names), path, overwrite=overwrite)


def _figure(model: Model, names: list[str]) -> "Figure":
    from matplotlib.figure import Figure

    state = model.state
    across, down = np.ptp(state.embedding, axis=0)
    figure = Figure((_WIDTH, _WIDTH * np.clip(down / max(across, TINY), 0.25, 0.8)))
    axes = figure.add_axes((0.06, 0, 0.93, 1))
    axes.set_aspect("equal", adjustable="datalim")
    axes.tick_params(labelsize=7, colors="0.3")
    axes.spines[:].set(color="0.6", linewidth=0.6)

    red = PHOTOS.colour
    for link in model.views.layout.links:
        axes.plot(*state.embedding[list(link)].T, color=red, linewidth=0.7, zorder=3)
    for style, members in in_layers(model.samples.kinds, state.kept).items():
        size = 30 if style is PHOTOS else 11
        _scatter(axes, state.embedding[members], style, size, _DEPTHS.get(style, 2))
    axes.legend(
        loc="lower center",
        bbox_to_anchor=(0.5, 1),
        ncols=len(STYLES) + 1,
        frameon=False,
        fontsize=8,
        markerscale=1.4,
        handletextpad=0.1,
        columnspacing=0.9,
    )
    _add_thumbnails(axes, model, names)
    return figure


def _scatter(axes: "Axes", points: Floats, style: Style, size: float, layer: int) -> None:
    if len(points):
        axes.scatter(
            points[:, 0],
            points[:, 1],
            s=size,
            color=style.colour,
            marker=MARKERS[style.marker],
            edgecolors="white",
            linewidths=0.25,
            zorder=layer,
            label=f"{style.label} ({len(points):,})",
        )


def _add_thumbnails(axes: "Axes", model: Model, names: list[str]) -> None:
    """A numbered strip of photos under the map, where it hides no sample."""
    order = model.views.layout.order
    shown = np.linspace(0, len(order) - 1, min(len(order), _MOST_THUMBNAILS)).round().astype(int)
    rows, columns = model.views.photos.shape
    wide, high = axes.bbox.size
    width = min(1 / _MOST_THUMBNAILS, 1.5 / _MOST_THUMBNAILS * columns / rows)
    height = 0.95 * width * wide / high * rows / columns
    top = -0.25 * axes.figure.dpi / high
    for slot, place in enumerate(shown):
        photo, number = order[place], str(place + 1)
        left = 0.5 + (slot - len(shown) / 2 + 0.025) * width
        inset = axes.inset_axes((left, top - height, 0.95 * width, height), xticks=[], yticks=[])
        inset.imshow(model.views.sized(photo, model.views.frame(model.views.at_most(256))))
        inset.spines[:].set_visible(False)
        caption = _wrapped(names[photo], 0.9 * width * wide * 72 / axes.figure.dpi)
        inset.set_xlabel(f"{number}\n{caption}", size=_CAPTION_SIZE, labelpad=2, parse_math=False)
    _number(axes, {str(place + 1): model.state.embedding[order[place]] for place in shown})


def _number(axes: "Axes", points: dict[str, Floats]) -> None:
    """Each number goes to the nearest spot that no other has, with a line to it if that is far."""
    axes.autoscale_view()
    axes.apply_aspect()
    places = axes.transData.transform(list(points.values())) @ (1, 1j) * 72 / axes.figure.dpi
    taken: list[complex] = []
    for (number, point), place in zip(points.items(), places, strict=True):
        gaps = np.abs(np.subtract.outer(place + _OFFSETS, taken))
        offset = _OFFSETS[(gaps >= _NUMBER_ROOM).all(axis=1).argmax()]
        taken.append(place + offset)
        axes.annotate(
            number,
            tuple(point),
            xytext=(offset.real, offset.imag),
            textcoords="offset points",
            ha="center",
            va="center",
            size=7,
            zorder=6,
            bbox={"boxstyle": "round,pad=0.15", "color": "white", "alpha": 0.8, "linewidth": 0},
            arrowprops=_LEADER if abs(offset) > _NUMBER_ROOM else None,
        )


def _printable(name: str) -> str:
    """An ellipsis stands for letters that the font lacks, which would print as boxes."""
    from matplotlib.font_manager import FontProperties, findfont, get_font

    font = get_font(findfont(FontProperties()))
    return re.sub("…+", "…", "".join(c if font.get_char_index(ord(c)) else "…" for c in name))


def _wrapped(name: str, room: float) -> str:
    """Lines of at most `room` points. A long name keeps its end, which is where names differ."""
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import text_to_path

    def fits(line: str) -> bool:
        font = FontProperties(size=_CAPTION_SIZE)
        return (
            text_to_path.get_text_width_height_descent(_printable(line), font, ismath=False)[0]
            <= room
        )

    name = name if len(name) <= 22 else f"…{name[-21:]}"
    tries = (textwrap.wrap(name, letters, break_on_hyphens=False) for letters in range(12, 0, -1))
    return "\n".join(next((lines for lines in tries if all(map(fits, lines))), []))
