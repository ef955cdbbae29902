"""From photos to a model, redoing only the steps that have changed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from facesynth.base.photos import Loaded
from facesynth.base.progress import Report, silent
from facesynth.base.threads import serial_blas
from facesynth.core.edits import Edits
from facesynth.core.parameters import Group, Parameters
from facesynth.core.samples import Samples
from facesynth.core.sampling import check_count
from facesynth.core.snapshot import Snapshot, Stage
from facesynth.learning.arranging import arrange_photos, faults_removed_by
from facesynth.learning.loop import learn
from facesynth.learning.model import Model
from facesynth.methods import method_named
from facesynth.pose.posed_photos import PosedPhotos


@dataclass(frozen=True)
class Job:
    """Everything that decides a result."""

    loaded: Loaded
    parameters: Parameters = Parameters()
    edits: Edits = Edits()

    def __post_init__(self) -> None:
        method_named(self.parameters.method)  # An unknown one is refused before any work.

    @property
    def views_key(self) -> tuple[object, ...]:
        """Jobs with equal keys have the same views, if their methods remove the same photos."""
        on_photos = replace(self.edits, forced_in=frozenset(), forced_out=frozenset())
        return self.loaded, self.parameters.of(Group.PHOTOS), on_photos

    @property
    def samples_key(self) -> tuple[object, ...]:
        """Jobs with equal keys have the same samples."""
        sampler = method_named(self.parameters.method).sample
        return self.views_key, sampler, self.parameters.of(Group.SAMPLES)


@dataclass(frozen=True, eq=False)
class Result:
    """A job and how far it has got. This is what a project file holds."""

    job: Job
    views: PosedPhotos
    history: tuple[Snapshot, ...] = ()
    model: Model | None = None
    """The latest whole iteration, ready to synthesize."""


def run(job: Job, report: Report = silent, earlier: Result | None = None) -> Iterator[Result]:
    """Yield the result so far: once the photos are arranged, then after every stage."""
    results = _results(job, report, earlier)
    while True:
        with serial_blas():  # But not across the yield, where the caller does its own work.
            result = next(results, None)
        if result is None:
            return
        yield result


def _results(job: Job, report: Report, earlier: Result | None) -> Iterator[Result]:
    reusable = earlier if earlier and _has_views_for(job, earlier) else None
    if not reusable:
        check_size(len(job.loaded.photos) - len(job.edits.left_out), job.parameters)
    result = Result(job, reusable.views if reusable else arrange(job, report))
    yield result
    for state in learn(_samples(result, reusable, report), job.parameters, job.edits, report):
        model = Model(state, report) if state.stage is Stage.RESIDUALS else result.model
        result = replace(result, history=(*result.history, state), model=model)
        yield result


def finish(
    job: Job, report: Report = silent, earlier: Result | None = None
) -> tuple[Result, Model]:
    """Run a job to its end."""
    *_, result = run(job, report, earlier)
    assert result.model
    return result, result.model


@serial_blas()
def first_model(result: Result, report: Report = silent) -> Model | None:
    """Rough faces of the arranged photos, to show until there is a model."""
    p = result.job.parameters
    guess = method_named(p.method).first_guess
    return Model(guess(result.views, p, report), report) if guess else None


@serial_blas()
def sketch(result: Result, report: Report = silent) -> Snapshot | None:
    """A first map, to look at until there is a model. One of a run's results gives it."""
    p, history = result.job.parameters, result.history
    if quick := method_named(p.method).sketch:
        return None if history else quick(result.views, p, report)
    return history[-1] if history and history[-1].stage is Stage.MAP and not result.model else None


def arrange(job: Job, report: Report = silent) -> PosedPhotos:
    """Prepare the photos, remove those that do not belong, and find the layout of the rest."""
    return arrange_photos(job.loaded, job.parameters, job.edits, report)


def check_size(photos: int, parameters: Parameters) -> None:
    """Refuse at once the settings that make too many samples of so many photos."""
    check_count(method_named(parameters.method).fewest_samples(photos, parameters), parameters)


def _has_views_for(job: Job, earlier: Result) -> bool:
    """Another method may remove other photos, but only if some are in doubt."""
    before, p = earlier.job, job.parameters
    is_clean = all(v.residual < p.photo_threshold for v in earlier.views.verdicts.values())
    removes_alike = faults_removed_by(p) == faults_removed_by(before.parameters)
    return before.views_key == job.views_key and (is_clean or removes_alike)


def _samples(result: Result, earlier: Result | None, report: Report) -> Samples:
    job = result.job
    if earlier and earlier.history and earlier.job.samples_key == job.samples_key:
        return earlier.history[0].samples
    return method_named(job.parameters.method).sample(result.views, job.parameters, report)
