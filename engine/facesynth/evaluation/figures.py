"""The methods' faces side by side, as in the paper's Figs. 4 and 5, and their errors by pose."""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from facesynth.base.arrays import Image
from facesynth.base.photos import Box
from facesynth.evaluation.results import Score, error_by_pose
from facesynth.export.printing import MARKERS
from facesynth.inspection.style import style_of
from facesynth.learning.model import Model
from facesynth.methods import method_named

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_TILE = 1.35
"""The width of a face, in inches."""
_DETAIL_COLOUR = "#f08c00"


def faces_at(
    models: Mapping[str, Model], position: float, height: int | None = None
) -> list[tuple[str, Image]]:
    """Captions and images: the photo before a position, each method's face, and the photo after."""
    first = next(iter(models.values()))
    views, gap = first.views, min(max(math.floor(position), 0), first.gaps - 1)
    before, after = (
        (
            f"Photo {stop % len(views.index) + 1}",
            views.sized(views.layout.stops[stop], views.frame(height)),
        )
        for stop in (gap, gap + 1)
    )
    faces = [
        (method_named(name).title, model.face(model.point_at(position), height).image)
        for name, model in models.items()
    ]
    return [before, *faces, after]


def comparison_figure(faces: Sequence[tuple[str, Image]], detail: Box | None = None) -> "Figure":
    """A row of captioned faces and, if a detail is given, that part of each magnified below."""
    from matplotlib.figure import Figure

    rows, columns = faces[0][1].shape[:2]
    heights = [rows / columns]
    if detail:
        heights.append(heights[0] * (detail.bottom - detail.top) / (detail.right - detail.left))
    figure = Figure((_TILE * len(faces), _TILE * sum(heights) + 0.25), layout="constrained")
    grid = figure.subplots(len(heights), len(faces), squeeze=False, height_ratios=heights)
    for column, (caption, image) in zip(grid.T, faces, strict=True):
        column[0].set_title(caption, size=8, parse_math=False)
        for axes in column:
            axes.imshow(image, extent=(0, 1, 1, 0), aspect=rows / columns, interpolation="none")
            axes.set(xticks=[], yticks=[])
            axes.spines[:].set_visible(False)
        if detail:
            _magnify(column[0], column[1], detail)
    return figure


def error_figure(scores: Sequence[Score]) -> "Figure":
    """Each method's error along the turn, with a panel for each protocol."""
    from matplotlib.figure import Figure

    protocols = list(dict.fromkeys(score.protocol for score in scores))
    figure = Figure((1.8 + 3.6 * len(protocols), 3.4), layout="constrained")
    panels = figure.subplots(1, len(protocols), sharey=True, squeeze=False)[0]
    for axes, protocol in zip(panels, protocols, strict=True):
        for name, errors in error_by_pose(scores, protocol).items():
            style = style_of(method_named(name))
            look = {"color": style.colour, "marker": MARKERS[style.marker]}
            axes.plot(list(errors), list(errors.values()), label=style.label, ms=4, **look)
        axes.set(title=protocol.label, xlabel="Pose, as a share of the turn", xlim=(0, 1))
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set(ylabel="Mean squared error", ylim=(0, None))
    figure.legend(handles=panels[0].lines, loc="outside right center", frameon=False, fontsize=8)
    return figure


def _magnify(whole: "Axes", part: "Axes", detail: Box) -> None:
    from matplotlib.patches import Rectangle

    size = detail.right - detail.left, detail.bottom - detail.top
    whole.add_patch(Rectangle((detail.left, detail.top), *size, fill=False, color=_DETAIL_COLOUR))
    part.set(xlim=(detail.left, detail.right), ylim=(detail.bottom, detail.top))
    part.spines[:].set(visible=True, color=_DETAIL_COLOUR)
