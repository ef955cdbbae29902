"""Changing what is removed: by another threshold, or sample by sample."""

from collections.abc import Iterable
from dataclasses import replace
from enum import Enum

import numpy as np

from facesynth.arrays import Mask
from facesynth.edits import Edits
from facesynth.recipes import Kind, Recipe
from facesynth.snapshot import Reason, Snapshot


class Force(Enum):
    IN = "Force In"
    OUT = "Force Out"
    RELEASE = "Release Samples"


def forced(edits: Edits, recipes: Iterable[Recipe], force: Force) -> Edits:
    """The edits with these samples forced or released. Photos are passed over."""
    chosen = frozenset(recipe for recipe in recipes if recipe.kind is not Kind.ORIGINAL)
    return replace(
        edits,
        forced_in=edits.forced_in | chosen if force is Force.IN else edits.forced_in - chosen,
        forced_out=edits.forced_out | chosen if force is Force.OUT else edits.forced_out - chosen,
    )


def forced_in(state: Snapshot, edits: Edits) -> Mask:
    """The samples that are kept because the user says so."""
    return state.samples.among(edits.forced_in)


def subject_to_threshold(state: Snapshot, edits: Edits = Edits()) -> Mask:
    """The samples whose fate Condition 1 decides."""
    judged = (state.kept | (state.reasons == Reason.RESIDUAL)) & ~np.isnan(state.residuals)
    return np.asarray(judged & ~state.samples.is_original & ~forced_in(state, edits))


def preview(state: Snapshot, threshold: float, edits: Edits = Edits()) -> tuple[Mask, Mask]:
    """The kept samples that a threshold would remove, and the removed ones that it would spare.

    This is the first step only: relearning changes neighbours, and so may remove more.
    """
    subject, over = subject_to_threshold(state, edits), state.residuals >= threshold
    return subject & state.kept & over, subject & ~state.kept & ~over
