"""Table 1's experiment: hide every inner photo of every person in turn."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain

from facesynth.base.processes import run_all
from facesynth.base.progress import Report, holding, silent
from facesynth.core.parameters import Parameters
from facesynth.evaluation.hiding import Survey, hide, inner_photos, survey
from facesynth.evaluation.protocol import Protocol
from facesynth.evaluation.results import Score
from facesynth.inputs.pointing import catalogue
from facesynth.inputs.source import Source
from facesynth.learning.job import Job
from facesynth.project.opening import Opened, open_source


def people_in(source: Source) -> dict[str, Source]:
    """A source for each person, by name. A Pointing'04 folder with none chosen means everyone."""
    database = catalogue(source.paths[0]) if len(source.paths) == 1 else None
    if database is None:
        return {"": source}
    people = database.people if source.person is None else (source.person,)
    return {f"Person{person:02}": replace(source, person=person) for person in people}


def open_people(source: Source, parameters: Parameters, report: Report) -> dict[str, Opened]:
    """Read the photos of each of `people_in` the source."""
    people = people_in(source)
    return {
        name: open_source(own, parameters, holding(report, "Reading photos", done / len(people)))
        for done, (name, own) in enumerate(people.items())
    }


def evaluate(
    jobs: Mapping[str, Job],
    methods: Iterable[str] = (),
    protocols: Iterable[Protocol] = Protocol,
    report: Report = silent,
    workers: int | None = None,
) -> list[Score]:
    """Score the methods, all by default, on each person's job, with one process per core."""
    asked = list(methods), list(dict.fromkeys(protocols))
    first = [partial(survey, job, *asked) for job in jobs.values()]
    surveys = run_all(first, "Learning with every photo", report, workers)
    trials = [
        partial(_scores, person, known, photo)
        for person, known in zip(jobs, surveys, strict=True)
        for photo in inner_photos(known.views)
    ]
    return list(chain.from_iterable(run_all(trials, "Hiding each photo", report, workers)))


def _scores(person: str, known: Survey, photo: str, report: Report) -> list[Score]:
    pose = known.views.layout.pan_of(known.views.index[photo])
    return [
        Score(person, photo, pose, method, protocol, guess.mse, guess.psnr, guess.ssim)
        for protocol, trial in hide(known, photo, report).items()
        for method, guess in trial.guesses.items()
    ]
