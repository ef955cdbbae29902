"""The algorithms' maps side by side, fit to print."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from facesynth.core.recipes import Recipe
from facesynth.evaluation.maps import DrawnMap
from facesynth.export.printing import MARKERS
from facesynth.flow.morph import Link
from facesynth.inspection.style import PHOTOS

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PANEL = 1.9
"""The side of a map, in inches."""


def maps_figure(
    maps: Sequence[DrawnMap], links: Sequence[Link], selected: Collection[Recipe] = ()
) -> "Figure":
    """A column for each algorithm: the photos alone above, and with auxiliary samples below."""
    from matplotlib.figure import Figure

    columns = len(maps) // 2
    figure = Figure((_PANEL * columns, 2 * _PANEL + 0.9), layout="constrained")
    for axes, drawn in zip(figure.subplots(2, columns).T.flat, maps, strict=True):
        places = drawn.embedding
        for link in links:
            axes.plot(*places[list(link)].T, color=PHOTOS.colour, linewidth=0.6, zorder=3)
        for style, members in reversed(drawn.layers.items()):
            if members.any():
                marker, size = MARKERS[style.marker], 3.5 if style is PHOTOS else 2
                axes.plot(
                    *places[members].T, marker, c=style.colour, ms=size, mew=0, label=style.label
                )
        if rows := [i for i, recipe in enumerate(drawn.recipes) if recipe in selected]:
            axes.plot(*places[rows].T, "ko", mfc="none", ms=5, mew=0.5, label="Selected")
        axes.set_aspect("equal", adjustable="datalim")
        axes.set(xticks=[], yticks=[])
        axes.spines[:].set(color="0.6", linewidth=0.6)
        axes.set_title(f"{drawn.title}\n{drawn.scores}", size=8)
    handles, labels = axes.get_legend_handles_labels()
    figure.legend(
        handles[::-1],
        labels[::-1],
        title="The numbers are trustworthiness",
        title_fontsize=8,
        loc="outside lower center",
        ncols=len(labels),
        frameon=False,
        fontsize=8,
        markerscale=2,
    )
    return figure
