"""What a learn found, the worst first. The window and the report show the same list."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

import numpy as np

from facesynth.base.arrays import Indices
from facesynth.base.progress import Report, silent
from facesynth.core.recipes import ORIGINAL
from facesynth.core.snapshot import Reason, Snapshot
from facesynth.core.transformations.flip import Flip
from facesynth.core.transformations.nod import Nod
from facesynth.core.transformations.turn import Turn
from facesynth.inspection.causes import (
    hottest_region,
    mirror_cause,
    nearest_photo,
    representatives,
)
from facesynth.inspection.evidence import Pictures, sample_pictures
from facesynth.inspection.finding import Finding, Gravity, Remedy
from facesynth.inspection.heat import portrait
from facesynth.inspection.overruling import forced_in
from facesynth.inspection.photo_findings import photo_findings
from facesynth.inspection.style import STYLES
from facesynth.learning.job import Result

NOTHING = "Nothing stands out: no photo or sample was removed, and no photo came close."
_FEW_PHOTOS = 2
"""If a group comes from no more photos than this, they are named."""
_TESTS = {
    Reason.RESIDUAL: "Condition 1 (a high residual)",
    Reason.ONLY_FAMILY: "Condition 2 (no neighbour from another photo)",
    Reason.ONLY_FLIPS: "Condition 2 (only mirror images for neighbours)",
}


def findings(result: Result, report: Report = silent) -> list[Finding]:
    """For a result that has a model. Every removed sample is in exactly one finding."""
    assert result.model
    state = result.model.state
    found = (
        *photo_findings(state, result.job.edits),
        *_gaps(result, state),
        *_overruled(result, state),
        *_groups(result, state, report),
    )
    return sorted(found, key=lambda finding: (finding.gravity, -finding.residual))


def _failed(state: Snapshot, kind: str) -> Indices:
    """The samples of a kind that either condition removed."""
    is_failed = ~state.kept & (state.reasons != Reason.FORCED)
    return np.flatnonzero(is_failed & (state.samples.kinds == kind))


def _gaps(result: Result, state: Snapshot) -> Iterator[Finding]:
    recipes, turns = state.samples.recipes, _failed(state, Turn.kind).tolist()
    for first, second in dict.fromkeys(recipes[row].photos for row in turns):
        rows = [row for row in turns if recipes[row].photos == (first, second)]
        worst = max(rows, key=state.residuals.__getitem__)
        yield Finding(
            gravity=Gravity.UNRELIABLE_GAP,
            subject=f"The gap from {first} to {second}",
            cause="no motion explains it",
            fate="Unreliable",
            explanation=(
                f"Moved to meet, the two photos leave a residual of {state.residuals[worst]:.2f} "
                "times the reference, so the face changes over there instead of turning. "
                "Add a view halfway between them, or keep the motion as it is."
            ),
            recipes=tuple(recipes[row] for row in rows),
            remedies=(Remedy.KEEP,),
            residual=float(state.residuals[worst]),
            pictures=partial(_gap_pictures, result, state, worst),
        )


def _gap_pictures(result: Result, state: Snapshot, turn: int, height: int) -> Pictures:
    rows = (state.samples.views.index[name] for name in state.samples.recipes[turn].photos)
    first, second = (portrait(state, row, height) for row in rows)
    between, heat = sample_pictures(result.history, state, turn, height).values()
    return {"From": first, "Between": between, "To": second, "Residual": heat}


def _overruled(result: Result, state: Snapshot) -> Iterator[Finding]:
    held = forced_in(state, result.job.edits) & ~state.samples.is_original
    for way, mask in ("in", held), ("out", state.reasons == Reason.FORCED):
        if len(rows := np.flatnonzero(mask)):
            yield Finding(
                gravity=Gravity.OVERRULED,
                subject=_counted(len(rows), "samples"),
                cause=f"you forced {_them(rows)} {way}",
                fate=f"Forced {way}",
                explanation=f"{_median_residual(state, rows)} Release lets the conditions decide.",
                recipes=tuple(state.samples.recipes[row] for row in rows),
                remedies=(Remedy.RELEASE,),
                pictures=partial(_group_pictures, result, state, rows),
            )


def _groups(result: Result, state: Snapshot, report: Report) -> Iterator[Finding]:
    for kind in sorted(STYLES.keys() - {ORIGINAL, Turn.kind}):
        if not len(rows := _failed(state, kind)):
            continue
        region = hottest_region(result.history, state, representatives(rows), report)
        sentences = (
            _conditions(state, rows),
            _median_residual(state, rows),
            f"Of the residual, {region[1]:.0%} lies {region[0]}." if region else "",
            _sources(state, rows),
            _consequence(state, kind, rows),
        )
        plural = "mirror images" if kind == Flip.kind else STYLES[kind].label.lower()
        yield Finding(
            gravity=Gravity.AUXILIARY,
            subject=_counted(len(rows), plural),
            cause=_cause(state, kind, rows, region[0] if region else "all over"),
            fate="Removed",
            explanation=" ".join(filter(None, sentences)),
            recipes=tuple(state.samples.recipes[row] for row in rows),
            remedies=(Remedy.KEEP,),
            residual=float(np.median(state.residuals[rows])),
            pictures=partial(_group_pictures, result, state, rows),
        )


def _cause(state: Snapshot, kind: str, rows: Indices, where: str) -> str:
    samples = state.samples
    if kind == Flip.kind and (cause := mirror_cause(samples, representatives(rows))):
        return cause
    if np.median(state.residuals[rows]) < state.parameters.threshold:
        return "no neighbour gives a link to the photos"
    if kind == Nod.kind:
        least = min(abs(samples.recipes[row].nod) for row in rows)
        return f"from {least:.3g}° on, too much would be guessed {where}"
    judges = "the photos" if samples.motion else "the neighbours"
    return f"{judges} predict {_them(rows)} badly {where}"


def _consequence(state: Snapshot, kind: str, rows: Indices) -> str:
    if kind == Nod.kind:
        return "The face nods only as far as the nods that are kept."
    if state.samples.motion:
        return "Motion turns the head with the photos alone, so this changes only the map."
    return f"No face is made from {_them(rows)}."


def _them(rows: Indices) -> str:
    return "them" if len(rows) > 1 else "it"


def _group_pictures(result: Result, state: Snapshot, rows: Indices, height: int) -> Pictures:
    """The member that is most like the rest, beside the photo that is most like it."""
    some = representatives(rows)
    pixels = state.samples.pixels[some]
    typical = int(some[((pixels - pixels.mean(axis=0)) ** 2).sum(axis=1).argmin()])
    own = sample_pictures(result.history, state, typical, height)
    nearest = portrait(state, nearest_photo(state.samples, typical).photo, height)
    return {"Typical sample": own.pop("Sample"), "Nearest photo": nearest, **own}


def _conditions(state: Snapshot, rows: Indices) -> str:
    counts = sorted(Counter(state.reasons[rows].tolist()).items(), reverse=True)
    return " and ".join(f"{n:,} failed {_TESTS[reason]}" for reason, n in counts) + "."


def _median_residual(state: Snapshot, rows: Indices) -> str:
    median, limit = np.median(state.residuals[rows]), state.parameters.threshold
    if np.isnan(median):
        return "This method measures no residuals."
    return f"The median residual is {median:.2f} times the reference, and the limit {limit:g}."


def _sources(state: Snapshot, rows: Indices) -> str:
    names = sorted({state.samples.recipes[row].photo for row in rows})
    return f"The source is {' or '.join(names)}." if len(names) <= _FEW_PHOTOS else ""


def _counted(count: int, plural: str) -> str:
    return f"{count:,} {plural if count > 1 else plural.removesuffix('s')}"
