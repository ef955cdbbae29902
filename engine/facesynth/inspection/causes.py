"""What a group of removed samples has in common, read from their pixels and residuals."""

from collections.abc import Sequence

import numpy as np

from facesynth.base.arrays import Floats, Indices
from facesynth.base.progress import Report, counted
from facesynth.core.samples import Samples
from facesynth.core.snapshot import Snapshot
from facesynth.inspection.heat import heat_map
from facesynth.inspection.history import judged_in

_ASKED = 12
"""This many members, evenly spread, represent a group."""
_MOST = 2 / 3
"""What holds for this share of them is said of the group."""
_LOPSIDED = 4 / 255
"""One half of a face is seen to be lighter than the other by this many grey levels."""
_CONCENTRATED = 1.4
"""A region is named if it holds this many times its share of the residual."""
_RIM = 0.1
"""The edges are this share of the width and of the height."""


def representatives(members: Indices) -> Indices:
    places = np.linspace(0, len(members) - 1, min(len(members), _ASKED))
    return np.take(members, places.round().astype(int))


def nearest_photos(samples: Samples, rows: Indices) -> Indices:
    """For each of these samples, the photo of the layout that is most like it."""
    photos = samples.pixels[: len(samples.views.index)]
    return np.asarray(
        ((photos**2).sum(axis=1) - 2 * samples.pixels[rows] @ photos.T).argmin(axis=1)
    )


def mirror_cause(samples: Samples, flips: Indices) -> str:
    """Why these mirror images are unlike the photos, as a clause, or "" if nothing shows."""
    nearest, layout = nearest_photos(samples, flips), samples.views.layout
    ends = (layout.order[0], layout.order[-1]) if layout.is_path and not layout.is_closed else ()
    if len(layout.order) > 2 and any(np.mean(nearest == end) > _MOST for end in ends):
        return "they face a way that no photo does"
    excess = samples.pictures[flips] - samples.pictures[nearest]
    left, right = (half.mean(axis=(1, 2)) for half in np.array_split(excess, 2, axis=2))
    if any(np.mean(sign * (left - right) > _LOPSIDED) > _MOST for sign in (1, -1)):
        return "light and shade are on the other side"
    return ""


def hottest_region(
    history: Sequence[Snapshot], state: Snapshot, rows: Indices, report: Report
) -> tuple[str, float] | None:
    """Where these samples' residuals gather, and the share that lies there. None if nowhere."""
    maps = (
        heat_map(judged_in(history, state, row), row)
        for row in counted(rows.tolist(), "Looking for findings", report)
    )
    shares = [heat / heat.sum() for heat in maps if heat is not None and heat.any()]
    return concentration(np.mean(shares, axis=0)) if shares else None


def concentration(heat: Floats) -> tuple[str, float] | None:
    """The region of a (height, width) map that most exceeds its share, and the share it holds."""
    y, x = np.meshgrid(*((np.arange(n) + 0.5) / n for n in heat.shape), indexing="ij")
    off_centre = np.maximum(abs(x - 0.5), abs(y - 0.5))
    regions = {
        "at the top": y < 1 / 3,
        "at the bottom": y > 2 / 3,
        "on the left": x < 1 / 3,
        "on the right": x > 2 / 3,
        "in the middle": off_centre < 0.3,
        "at the edges": off_centre > 0.5 - _RIM,
    }
    where = max(regions, key=lambda name: heat[regions[name]].mean())
    is_marked = heat[regions[where]].mean() > _CONCENTRATED * heat.mean()
    return (where, float(heat[regions[where]].sum() / heat.sum())) if is_marked else None
