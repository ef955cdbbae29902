"""A sample's fate in plain words."""

import numpy as np

from facesynth.core.edits import Edits
from facesynth.core.samples import Samples
from facesynth.core.snapshot import Reason, Snapshot
from facesynth.inspection.overruling import preview
from facesynth.methods import method_named
from facesynth.pose.verdict import Verdict

REASONS = {
    Reason.KEPT: "",
    Reason.ONLY_FLIPS: "Among flips",
    Reason.ONLY_FAMILY: "Among its own",
    Reason.RESIDUAL: "High residual",
    Reason.FORCED: "Forced out",
}
"""Short enough for a table."""


def explain(state: Snapshot, sample: int, edits: Edits = Edits()) -> str:
    """Why a sample is kept or removed, as of a snapshot that ends an iteration."""
    if state.kept[sample]:
        return f"Kept: {_why_kept(state, sample, edits)}."
    if verdict := verdict_on(state, sample):
        measure = _measure(state, sample).capitalize()
        return f"Removed by Condition 1 before learning began: {verdict.reason}. {measure}."
    reason = Reason(state.reasons[sample])
    if reason is Reason.FORCED:
        return "Removed: you forced it out before learning began."
    when = f"in iteration {state.removed_in[sample]} by {reason.label.capitalize()}"
    return f"Removed {when}: {_why_removed(state, sample, reason)}."


def verdict_on(state: Snapshot, sample: int) -> Verdict | None:
    """What Condition 1 found, if the sample is a photo that it judged."""
    recipe = state.samples.recipes[sample]
    return None if recipe.steps else state.samples.views.verdicts.get(recipe.photo)


def against_limit(residual: float, threshold: float) -> str:
    """A residual as a clause."""
    side = "under" if residual < threshold else "over"
    return f"its residual is {residual:.2f} times the reference, {side} the limit of {threshold:g}"


def unsettled(state: Snapshot, edits: Edits = Edits()) -> str:
    """A warning if a finished learn was ended by the iteration cap, and otherwise nothing."""
    over = preview(state, state.parameters.threshold, edits)[0].sum()
    if not (over and state.parameters.condition_1):
        return ""
    return f"Stopped at the iteration cap without settling: {over:,} more would go."


def recentred(samples: Samples, sample: int) -> str:
    """Why a flip is shifted further than the other samples, if it is."""
    shifts, flips = np.array([(recipe.shift, recipe.flip) for recipe in samples.recipes]).T
    if not (flips[sample] and (extra := shifts[flips == 1].min() - shifts[flips == 0].min())):
        return ""
    return f"Flips get {extra:+.3g} px to centre the head, which smears an edge."


def _why_removed(state: Snapshot, sample: int, reason: Reason) -> str:
    everyone = f"all {state.neighbours.shape[1]} of its neighbours"
    if reason is Reason.ONLY_FLIPS:
        return f"{everyone} are flips, so it links nothing to the photos"
    if reason is Reason.ONLY_FAMILY:
        own = " and ".join(state.samples.recipes[sample].photos)
        return f"{everyone} are auxiliary samples of {own} too, so it links nothing to the photos"
    return f"its neighbours predict it badly. {_measure(state, sample).capitalize()}"


def _why_kept(state: Snapshot, sample: int, edits: Edits) -> str:
    samples, parameters = state.samples, state.parameters
    method, recipe = method_named(parameters.method), samples.recipes[sample]
    if samples.is_original[sample]:
        return _why_photo_kept(state, sample, edits)
    if not method.judge:
        return f"{method.title} tests no sample"
    measure = _measure(state, sample)
    if recipe in edits.forced_in:
        return f"you forced it in. {measure.capitalize()}"
    if state.residuals[sample] >= parameters.threshold:
        cause = "the iteration cap came first" if parameters.condition_1 else "Condition 1 is off"
        return f"{cause}. {measure.capitalize()}"
    sources = len(np.unique(samples.photo_of[state.neighbours[sample]]))
    photos = "one photo" if sources == 1 else f"{sources} photos"
    return f"{measure}. Its {state.neighbours.shape[1]} neighbours come from {photos}"


def _why_photo_kept(state: Snapshot, sample: int, edits: Edits) -> str:
    name, parameters = state.samples.recipes[sample].photo, state.parameters
    if mirror_of := state.samples.views.photo(name).mirror_of:
        return f"it stands in for a photo, as the mirror image of {mirror_of}"
    method, verdict = method_named(parameters.method), verdict_on(state, sample)
    if not method.judges_photos:
        return f"it is a photo, and {method.title} applies neither condition to photos"
    if not verdict:
        return "it is a photo, and was not judged"
    measure = _measure(state, sample)
    if verdict.residual < parameters.photo_threshold:
        return f"its neighbours predict it well: {measure}"
    if name in edits.mended and verdict.fault.is_local:
        cause = "it was mended from its neighbours"
    elif parameters.keep_all or name in edits.brought_back:
        cause = "you chose to keep it"
    else:
        cause = "too many photos look odd to remove any more"
    return f"{cause}. As taken, {verdict.reason}, and {measure}"


def _measure(state: Snapshot, sample: int) -> str:
    residual, threshold = state.residuals[sample], state.parameters.threshold
    if verdict := verdict_on(state, sample):
        residual, threshold = verdict.residual, state.parameters.photo_threshold
    return against_limit(residual, threshold)
