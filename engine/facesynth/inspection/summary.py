"""Which transformations a set of photos accepts, and which photos accept them."""

from typing import NamedTuple

import numpy as np

from facesynth.base.arrays import Mask
from facesynth.core.snapshot import Reason, Snapshot
from facesynth.core.transformations.flip import Flip
from facesynth.inspection.style import STYLES


class Tally(NamedTuple):
    """What became of one group of auxiliary samples."""

    label: str
    members: Mask
    kept: int
    by_condition_1: int
    by_condition_2: int
    forced_out: int

    @property
    def total(self) -> int:
        return self.kept + self.by_condition_1 + self.by_condition_2 + self.forced_out


def by_transformation(state: Snapshot) -> list[Tally]:
    """Each kind, then the unflipped samples by the size of their shift and of their rotation."""
    samples = state.samples
    groups = {style.label: samples.kinds == kind for kind, style in STYLES.items()}
    moves = np.abs([(recipe.shift, recipe.angle) for recipe in samples.recipes])
    moves[samples.kinds == Flip.kind] = 0
    for sizes, wording in zip(moves.T, ("Shifted ±{:g} px", "Rotated ±{:g}°"), strict=True):
        groups |= {wording.format(size): sizes == size for size in np.unique(sizes[sizes > 0])}
    return _tallies(state, groups)


def by_photo(state: Snapshot) -> list[Tally]:
    """In pose order. A turn counts for the photo that it starts from."""
    samples = state.samples
    names, order = samples.views.photos.names, samples.views.layout.order
    return _tallies(state, {names[photo]: samples.photo_of == photo for photo in order})


def _tallies(state: Snapshot, groups: dict[str, Mask]) -> list[Tally]:
    tallies = []
    for label, group in groups.items():
        members = group & ~state.samples.is_original
        n = np.bincount(state.reasons[members], minlength=len(Reason)).tolist()
        by_condition_2 = n[Reason.ONLY_FLIPS] + n[Reason.ONLY_FAMILY]
        tallies.append(
            Tally(
                label, members, n[Reason.KEPT], n[Reason.RESIDUAL], by_condition_2, n[Reason.FORCED]
            )
        )
    return [tally for tally in tallies if tally.total]
