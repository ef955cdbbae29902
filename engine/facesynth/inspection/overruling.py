"""Changing what is removed: by another threshold, or sample by sample."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from facesynth.base.arrays import Mask
from facesynth.core.edits import Edits, Force
from facesynth.core.recipes import Recipe
from facesynth.core.samples import Samples
from facesynth.core.snapshot import Reason, Snapshot


def forced_in(state: Snapshot, edits: Edits) -> Mask:
    """The samples that are kept because the user says so."""
    photos = map(Recipe, edits.brought_back | edits.mended)
    return state.samples.among((*edits.forced_in, *photos)) & state.kept


def overruled(edits: Edits, recipes: Collection[Recipe], force: Force) -> Edits:
    """With these samples forced or released. A photo is brought back or left out whole."""
    photos = {recipe.photo for recipe in recipes if not recipe.steps}
    if force is Force.OUT:
        remaining = (recipe for recipe in recipes if photos.isdisjoint(recipe.photos))
        return edits.leaving_out(photos).forcing(remaining, force)
    edits = edits.bringing_back(photos).forcing(recipes, force)
    return edits if force is Force.IN else replace(edits, brought_back=edits.brought_back - photos)


def ignored(samples: Samples, edits: Edits) -> list[str]:
    """A sentence, if some forced samples are not among those that were made."""
    forced = (r for r in edits.forced_in | edits.forced_out if edits.left_out.isdisjoint(r.photos))
    unknown = [each for each in forced if each not in samples.index]
    what = f"{len(unknown):,} forced sample{'s' * (len(unknown) > 1)}"
    return [f"Ignored {what} not made here: {min(unknown)}."] if unknown else []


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
