"""What a group of removed samples has in common, read from their pixels and residuals."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Indices, evenly_spread
from facesynth.base.progress import Report, counted
from facesynth.core.samples import Samples
from facesynth.core.snapshot import Snapshot
from facesynth.inspection.heat import heat_map
from facesynth.inspection.history import judged_in
from facesynth.pose.layouts.line import Line
from facesynth.pose.mirroring import symmetry

_ASKED = 12
"""This many members, evenly spread, represent a group."""
_MOST = 2 / 3
"""What holds for this share of them is said of the group."""
_LOPSIDED = 4 / 255
"""One half of a face is seen to be lighter than the other by this many grey levels."""
_SEARCH, _OFF_CENTRE = 0.2, 0.06
"""As shares of the width: how far a sample is slid, and what is more than the usual shifts."""
_ONE_SIDED = 0.3
"""A turn is one-sided if its front view has this few photos on one side for each on the other."""
_CONCENTRATED = 1.4
"""A region is named if it holds this many times its share of the residual."""
_RIM = 0.1
"""The edges are this share of the width and of the height."""


def representatives(members: Indices) -> Indices:
    return np.take(members, evenly_spread(len(members), _ASKED))


class Match(NamedTuple):
    photo: int
    lopsidedness: float
    """The sample less the photo, in the left half less in the right, with 1 for white."""


def nearest_photo(samples: Samples, row: int) -> Match:
    """The photo of the layout that a sample's middle correlates with best, slid sideways."""
    margin = round(_SEARCH * samples.shape[1])
    middle, photos = samples.picture(row)[:, margin:-margin], range(len(samples.views.index))
    scores = np.array(
        [cv2.matchTemplate(samples.picture(i), middle, cv2.TM_CCOEFF_NORMED)[0] for i in photos]
    )
    photo, start = map(int, np.unravel_index(scores.argmax(), scores.shape))
    excess = middle - samples.picture(photo)[:, start : start + middle.shape[1]]
    left, right = (float(half.mean()) for half in np.array_split(excess, 2, axis=1))
    return Match(photo, left - right)


def mirror_cause(samples: Samples, flips: Indices) -> str:
    """Why these mirror images are unlike the photos, as a clause, or "" if nothing shows."""
    layout, photos = samples.views.layout, samples.views.photos.focused
    scores, axes = np.transpose([symmetry(photos[i]) for i in layout.order])
    front = int(scores.argmax())
    if samples.head and samples.head.is_level_turn:  # Hair can hide a front view's symmetry.
        front = int(np.abs(samples.head.pans[list(layout.order)]).argmin())
    fewer, more = sorted((front, len(photos) - 1 - front))
    if isinstance(layout, Line) and fewer < _ONE_SIDED * more:
        return "the photos turn only one way, and these face the other"
    shift = np.mean([samples.recipes[row].shift for row in flips]) / samples.shape[1]
    if abs(1 - 2 * axes[front] - shift) > _OFF_CENTRE:
        return "the subject is off centre, so mirroring moves it"
    light = np.array([nearest_photo(samples, row).lopsidedness for row in flips.tolist()])
    is_lopsided = any(np.mean(sign * light > _LOPSIDED) > _MOST for sign in (1, -1))
    return "light and shade are on the other side" if is_lopsided else ""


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
