"""The map as a figure that is fit to print."""

import re
import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from facesynth.base.arrays import TINY, Floats, Mask, evenly_spread
from facesynth.core.pose_axes import PoseAxes
from facesynth.core.snapshot import Snapshot
from facesynth.core.transformations.turn import Turn
from facesynth.export.printing import MARKERS, save_figure
from facesynth.inspection.colouring import Colouring
from facesynth.inspection.display import Display
from facesynth.inspection.photos import short_name
from facesynth.inspection.style import PHOTOS, REMOVED, in_layers
from facesynth.learning.model import Model

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D

_WIDTH = 6.9
"""In inches: both columns of a paper."""
_MOST_THUMBNAILS = 13
_CAPTION_SIZE = 5
_LONGEST_NAME = 22
_LEGEND_COLUMNS = 6
_NUMBER_ROOM = 13
_OFFSETS = np.outer((10, 22, 34, 46), np.exp(1j * np.radians(45 + 45 * np.arange(8)))).ravel()
"""Where a photo's number may go, best first, in points."""
_LEADER = {"arrowstyle": "-", "color": "0.2", "linewidth": 0.4, "shrinkA": 0, "shrinkB": 2}
_DEPTHS = {PHOTOS: 5, Turn.style: 4, REMOVED: 1}


def save_map(
    model: Model, path: Path, *, display: Display | None = None, overwrite: bool = False
) -> None:
    """Write the map with its legend as SVG, PDF or PNG, by the path's suffix."""
    finds_fonts = path.suffix.lower() == ".svg"
    figure = map_figure(display or Display.whole(model.state), finds_fonts)
    save_figure(figure, path, overwrite=overwrite)


def map_figure(display: Display, finds_fonts: bool = False) -> "Figure":
    """`finds_fonts` is for a format whose viewer has its own, and can show any letter."""
    from matplotlib.figure import Figure

    state, wording = display.state, str if finds_fonts else _printable
    across, down = np.ptp(state.embedding, axis=0)
    figure = Figure((_WIDTH, _WIDTH * np.clip(down / max(across, TINY), 0.25, 0.8)))
    axes = figure.add_axes((0.06, 0, 0.93 if display.colouring.is_by_kind else 0.8, 1))
    axes.set_aspect("equal", adjustable="datalim")
    axes.tick_params(labelsize=7, colors="0.3")
    axes.spines[:].set(color="0.6", linewidth=0.6)

    if (pose := PoseAxes.of(state)) and not pose.layout.is_closed:
        _tick_in_degrees(axes, pose)

    for link in state.samples.views.layout.links:
        axes.plot(*state.embedding[list(link)].T, color=PHOTOS.colour, linewidth=0.7, zorder=3)
    entries = _add_samples(axes, display)
    axes.legend(
        handles=entries,
        loc="lower center",
        bbox_to_anchor=(0.5, 1),
        ncols=_LEGEND_COLUMNS if len(entries) <= _LEGEND_COLUMNS else -(-len(entries) // 2),
        frameon=False,
        fontsize=8,
        handletextpad=0.1,
        columnspacing=0.9,
    )
    if not display.colouring.is_by_kind:
        _add_key(axes, display.colouring, wording)
    _add_thumbnails(axes, state, wording)
    return figure


def _tick_in_degrees(axes: "Axes", pose: PoseAxes) -> None:
    from matplotlib.ticker import MaxNLocator

    tilts = pose.tilts[:, None] + pose.reach
    for i, (axis, angles) in enumerate(((axes.xaxis, pose.pans), (axes.yaxis, tilts))):
        low, high = angles.min(), angles.max()
        spaced = MaxNLocator(7, steps=[1, 1.5, 3, 5, 10]).tick_values(low, high)
        ticks = [angle for angle in spaced if low <= angle <= high]
        places = [pose.point_at(*((0, angle) if i else (angle, 0)))[i] for angle in ticks]
        axis.set_ticks(places, [f"{angle:g}°" for angle in ticks])


def _add_samples(axes: "Axes", display: Display) -> list["Line2D"]:
    """Draw them, and return the legend's entries."""
    from matplotlib.lines import Line2D

    state, colouring, entries = display.state, display.colouring, []
    inks = np.array([*colouring.colours, REMOVED.colour])[colouring.codes]

    def entry(label: str, members: Mask, **look: Any) -> None:
        if members.any():
            entries.append(Line2D([], [], ls="", label=f"{label} ({members.sum():,})", **look))

    axes.plot(*state.embedding[~display.listed].T, ".", ms=3, mew=0, color="0.88", zorder=0)
    for style, layer in in_layers(state.samples.kinds, state.kept).items():
        members, marker = layer & display.listed, MARKERS[style.marker]
        axes.scatter(
            state.embedding[members, 0],
            state.embedding[members, 1],
            s=30 if style is PHOTOS else 11,
            color=inks[members],
            marker=marker,
            edgecolors="white",
            linewidths=0.25,
            zorder=_DEPTHS.get(style, 2),
        )
        ink = style.colour if colouring.is_by_kind else "0.3"
        entry(style.label, members, marker=marker, color=ink, mew=0)
    for label, members, marker, ink, side in (
        ("Removed photos", state.samples.is_outlier & display.listed, "s", PHOTOS.colour, 7),
        ("Selected", display.selected, "o", "black", 5.5),
    ):
        look: dict[str, Any] = {"marker": marker, "mfc": "none", "mec": ink, "ms": side, "mew": 0.6}
        axes.plot(*state.embedding[members].T, ls="", zorder=5.5, **look)
        entry(label, members, **look)
    return entries


def _add_key(axes: "Axes", colouring: Colouring, wording: Callable[[str], str]) -> None:
    """A colour bar on the right, with grey at its foot if that stands for something."""
    from matplotlib.colors import to_rgba_array

    count = len(colouring.colours)
    ticks = dict(enumerate(colouring.names))
    if colouring.ends:
        ticks = {count - 1: colouring.ends[1], 0: colouring.ends[0]}
    greys = max(count // 6, 1) * bool(colouring.grey)
    places: dict[float, str] = {greys + place: text for place, text in ticks.items()}
    if greys:
        places[(greys - 1) / 2] = colouring.grey
    bar = axes.inset_axes((1.05, 0.05, 0.02, 0.9), xticks=[])
    colours = to_rgba_array([REMOVED.colour] * greys + colouring.colours)
    bar.imshow(colours[:, None], aspect="auto", origin="lower", interpolation="none")
    bar.yaxis.tick_right()
    texts = [wording(_shortened(text)) for text in places.values()]
    bar.set_yticks(list(places), texts, size=7, parse_math=False)
    bar.set_ylabel(wording(_shortened(colouring.title)), size=8, labelpad=2, parse_math=False)
    bar.spines[:].set_visible(False)


def _add_thumbnails(axes: "Axes", state: Snapshot, wording: Callable[[str], str]) -> None:
    """A numbered strip of photos under the map, where it hides no sample."""
    views = state.samples.views
    order, names = views.layout.order, [wording(short_name(n)) for n in views.photos.names]
    shown = evenly_spread(len(order), _MOST_THUMBNAILS)
    rows, columns = views.photos.shape
    wide, high = axes.bbox.size
    width = min(1 / _MOST_THUMBNAILS, 1.5 / _MOST_THUMBNAILS * columns / rows)
    height = 0.95 * width * wide / high * rows / columns
    top = -0.25 * axes.figure.dpi / high
    for slot, place in enumerate(shown):
        photo, number = order[place], str(place + 1)
        left = 0.5 + (slot - len(shown) / 2 + 0.025) * width
        inset = axes.inset_axes((left, top - height, 0.95 * width, height), xticks=[], yticks=[])
        inset.imshow(views.sized(photo, views.frame(views.at_most(256))))
        inset.spines[:].set_visible(False)
        caption = _wrapped(names[photo], 0.9 * width * wide * 72 / axes.figure.dpi)
        inset.set_xlabel(f"{number}\n{caption}", size=_CAPTION_SIZE, labelpad=2, parse_math=False)
    _number(axes, {str(place + 1): state.embedding[order[place]] for place in shown})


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


def _shortened(name: str) -> str:
    """A long name keeps its end, which is where names differ."""
    return name if len(name) <= _LONGEST_NAME else f"…{name[1 - _LONGEST_NAME :]}"


def _wrapped(name: str, room: float) -> str:
    """Lines of at most `room` points."""
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import text_to_path

    def fits(line: str) -> bool:
        font = FontProperties(size=_CAPTION_SIZE)
        return (
            text_to_path.get_text_width_height_descent(_printable(line), font, ismath=False)[0]
            <= room
        )

    name = _shortened(name)
    tries = (textwrap.wrap(name, letters, break_on_hyphens=False) for letters in range(12, 0, -1))
    return "\n".join(next((lines for lines in tries if all(map(fits, lines))), []))
