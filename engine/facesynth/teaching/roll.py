"""The Swiss roll: a sheet that is rolled up in space, and LTSA's map of it."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from facesynth.base.arrays import Floats, Indices
from facesynth.maths.ltsa import ltsa
from facesynth.maths.neighbours import nearest, squared_distances
from facesynth.maths.placement import procrustes_aligned

_GRID = 60, 11
"""Points along the sheet and across it."""
_JITTER = 0.35
"""Of the grid's spacing. Random points would leave holes, and a grid would give the map away."""
_ANGLES = 1.5 * np.pi, 4.5 * np.pi
"""The roll is the spiral whose radius is its angle, between these."""
_WIDTH = 18.0
_OUTLINE_POINTS = 400


@dataclass(frozen=True, eq=False)
class Roll:
    """N points, with the sheet's length as the unit."""

    flat: Floats
    """Where each truly lies on the sheet, along and across, (N, 2). LTSA is not told."""
    learned: Floats
    """LTSA's map, stretched and turned to the sheet's size, (N, 2)."""
    shortcuts: Indices
    """The pairs of neighbours that lie on different layers of the roll, (s, 2)."""

    @property
    def error(self) -> float:
        """The root mean square distance between the map and the truth."""
        return float(np.sqrt(((self.learned - self.flat) ** 2).sum(axis=1).mean()))

    def unrolled(self, share: float) -> Floats:
        """The points in space, (N, 3), from the roll at 0 to the learned map at 1."""
        points = _bent(self.flat, 1 - share)
        points[:, :2] += share * (self.learned - self.flat)
        return points


@cache
def learn_roll(neighbours: int) -> Roll:
    """Map the roll from each point's distances to that many neighbours, and nothing else."""
    cells = np.indices(_GRID).reshape(2, -1).T + 0.5
    cells += np.random.default_rng(0).uniform(-_JITTER, _JITTER, cells.shape)
    flat = (cells / _GRID - 0.5) * (1, _WIDTH / _arc_lengths()[-1])
    distances, rows = squared_distances(_bent(flat, 1)), np.arange(len(flat))
    everyone = np.ones(len(flat), bool)
    near = nearest(distances, rows, everyone, neighbours)
    # LTSA's axes have one length, so the sheet's proportions are lent to it.
    size = np.linalg.norm(flat, axis=0)
    learned = procrustes_aligned(ltsa(distances, np.column_stack([rows, near])), flat, everyone)
    pairs = np.column_stack([rows.repeat(neighbours), near.ravel()])
    along = np.abs(np.diff(flat[pairs, 0])[:, 0])
    return Roll(flat, learned * size, pairs[along**2 > 4 * distances[tuple(pairs.T)]])


def _arc_lengths() -> Floats:
    """Along the spiral, at even steps of its angle."""
    angles = np.linspace(*_ANGLES, _OUTLINE_POINTS)
    return np.concatenate([[0], np.abs(np.diff(angles * np.exp(1j * angles))).cumsum()])


def _bent(flat: Floats, bend: float) -> Floats:
    """A sheet's points (N, 2) in space, (N, 3), with this share of the roll's curvature."""
    along = _arc_lengths() / _arc_lengths()[-1] - 0.5
    angles = np.linspace(*_ANGLES, _OUTLINE_POINTS)
    headings = angles + np.arctan(angles)
    headings = bend * (headings - np.interp(0, along, headings))
    outline = np.cumsum(np.gradient(along) * np.exp(1j * headings))
    points = np.interp(flat[:, 0], along, outline)
    points -= points.mean()
    return np.column_stack([points.real, flat[:, 1], points.imag])
