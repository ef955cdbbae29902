"""The points of a map at which faces are rendered for someone who has no engine."""

from dataclasses import dataclass

import numpy as np

from facesynth.base.arrays import Floats
from facesynth.learning.model import Model

_MOST_COLUMNS = 145
"""Twelve to a gap between 13 photos, or 2.5° round a turntable: finer steps cannot be seen."""
_ROWS_BESIDE = 4
"""On each side of the photos' path. More would cost the faces their size."""
_MOST_ON_SHEET = 700
"""About as many as a turn of 13 photos has, at eight steps to a gap."""
_NEGLIGIBLE = 0.005
"""Samples that reach less than this share of the path's length from it lie on it."""


@dataclass(frozen=True, eq=False)
class Lattice:
    """Columns run from looking left to looking right, and rows upwards or outwards."""

    points: Floats
    """(rows, columns, 2)."""
    home_row: int
    """The row of the photos' path, or the middle one of a sheet."""
    wraps: bool
    """Whether the first column follows on from the last."""


def lattice_of(model: Model, steps: int) -> Lattice:
    """It spans the kept samples, with up to `steps` columns to a gap between photos."""
    kept = model.state.embedding[model.state.kept]
    if model.views.layout.is_path:
        return _along_path(model, kept, steps)
    return _over_sheet(kept, min(len(model.path) * steps**2, _MOST_ON_SHEET))


def _along_path(model: Model, kept: Floats, steps: int) -> Lattice:
    steps = min(steps, max(1, (_MOST_COLUMNS - 1) // model.gaps))
    positions = np.arange(model.gaps * steps + (not model.loops)) / steps
    path = np.array([model.point_at(position) for position in positions])
    across = model.views.layout.across(path - (path.min(axis=0) + path.max(axis=0)) / 2)

    nearest = np.linalg.norm(kept[:, None] - path, axis=2).argmin(axis=1)
    offsets = ((kept - path[nearest]) * across[nearest]).sum(axis=1)
    least = _NEGLIGIBLE * np.linalg.norm(np.diff(model.path, axis=0), axis=1).sum()
    shares = np.arange(1, _ROWS_BESIDE + 1) / _ROWS_BESIDE
    below = offsets.min() * shares[::-1] if offsets.min() < -least else ()
    above = offsets.max() * shares if offsets.max() > least else ()
    rows = np.array([*below, 0, *above])
    return Lattice(path + rows[:, None, None] * across, len(below), model.loops)


def _over_sheet(kept: Floats, count: int) -> Lattice:
    low, high = kept.min(axis=0), kept.max(axis=0)
    spacing = np.sqrt(np.prod(high - low) / count)
    counts = np.clip((high - low) / spacing, 2, _MOST_COLUMNS).astype(int)
    grid = np.meshgrid(*map(np.linspace, low, high, counts))
    return Lattice(np.dstack(grid), int(counts[1]) // 2, wraps=False)
