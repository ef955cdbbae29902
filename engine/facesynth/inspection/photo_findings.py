"""Findings about photos: those removed, those nearly removed, and those that the user ruled on."""

from collections.abc import Iterator
from functools import partial

from facesynth.base.photos import SetAside
from facesynth.core.edits import Edits
from facesynth.core.recipes import Recipe
from facesynth.core.snapshot import Snapshot
from facesynth.inspection.evidence import photo_pictures
from facesynth.inspection.finding import Finding, Gravity, Remedy
from facesynth.inspection.words import against_limit
from facesynth.learning.arranging import faults_removed_by
from facesynth.pose.verdict import Verdict

NEAR = 0.85
"""A kept photo is worth a look from this share of the threshold."""


def photo_findings(state: Snapshot, edits: Edits) -> Iterator[Finding]:
    views = state.samples.views
    for name, verdict in views.verdicts.items():
        if name in views.numbers and verdict.residual >= NEAR * state.parameters.photo_threshold:
            yield _judged(state, edits, name, verdict)
    for aside in views.photos.set_aside:
        if aside.photo.name not in views.numbers:
            yield _unjudged(aside, edits)


def _judged(state: Snapshot, edits: Edits, name: str, verdict: Verdict) -> Finding:
    parameters, cause = state.parameters, verdict.reason
    can_mend = verdict.fault.is_local and verdict.fault in faults_removed_by(parameters)
    gravity, remedies = Gravity.SPOILED_PHOTO, {Remedy.LEAVE_OUT}
    if name not in state.samples.views.index:
        fate, outcome = "Removed", f"It shapes no face{_stand_ins(verdict)}."
        remedies |= {Remedy.KEEP, Remedy.MEND}
    elif verdict.residual < parameters.photo_threshold:
        gravity, fate, cause = Gravity.NEAR_THE_LIMIT, "Kept", "it only just passed"
        outcome = f"If anything is wrong, {verdict.reason}."
    elif can_mend and name in edits.mended:
        gravity, fate = Gravity.OVERRULED, "Mended"
        outcome = "That was as taken: here that part comes from its neighbours."
        remedies |= {Remedy.KEEP, Remedy.RELEASE}
    else:
        fate, outcome = "Kept", f"{_why_kept(state, edits, name, verdict)}, so it shapes faces."
        remedies |= {Remedy.MEND, Remedy.RELEASE} if name in edits.brought_back else {Remedy.MEND}
    measure = against_limit(verdict.residual, parameters.photo_threshold)
    return Finding(
        gravity=gravity,
        subject=name,
        cause=cause,
        fate=fate,
        explanation=f"Predicted from its neighbours, {measure}. {outcome}",
        recipes=(Recipe(name),),
        remedies=tuple(r for r in Remedy if r in remedies and (can_mend or r is not Remedy.MEND)),
        residual=verdict.residual,
        pictures=partial(photo_pictures, state.samples, name),
    )


def _stand_ins(verdict: Verdict) -> str:
    if not verdict.place:
        return ""
    first, second, share = verdict.place
    if share < 0:
        return f", and the turn now ends at {first}"
    return f": those at its pose come from {first} and {second}"


def _why_kept(state: Snapshot, edits: Edits, name: str, verdict: Verdict) -> str:
    if state.parameters.keep_all or name in edits.brought_back:
        return "You chose to keep it"
    if verdict.fault not in faults_removed_by(state.parameters):
        return "This method trusts its photos"
    return "Too many photos look odd to remove any more"


def _unjudged(aside: SetAside, edits: Edits) -> Finding:
    """It was never brought into the frame, so no picture of it could respect the crop."""
    name = aside.photo.name
    is_chosen = name in edits.left_out
    return Finding(
        gravity=Gravity.OVERRULED if is_chosen else Gravity.SPOILED_PHOTO,
        subject=name,
        cause=aside.reason,
        fate="Left out" if is_chosen else "Set aside",
        explanation="It was not judged, has no place on the map and shapes no face.",
        recipes=(Recipe(name),),
        remedies=(Remedy.KEEP, Remedy.RELEASE) if is_chosen else (Remedy.KEEP, Remedy.LEAVE_OUT),
    )
