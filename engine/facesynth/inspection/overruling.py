"""Changing what is removed: by another threshold, or sample by sample."""

import numpy as np

from facesynth.base.arrays import Mask
from facesynth.core.edits import Edits
from facesynth.core.samples import Samples
from facesynth.core.snapshot import Reason, Snapshot


def forced_in(state: Snapshot, edits: Edits) -> Mask:
    """The samples that are kept because the user says so."""
    return state.samples.among(edits.forced_in)


def ignored(samples: Samples, edits: Edits) -> list[str]:
    """A sentence, if some forced samples are not among those that were made."""
    unknown = [each for each in edits.forced_in | edits.forced_out if each not in samples.index]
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
