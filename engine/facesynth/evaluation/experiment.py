"""Table 1's experiment: hide every inner photo of every person in turn."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain

from facesynth.base.processes import run_all
from facesynth.base.progress import Report, fixed_progress, silent
from facesynth.core.parameters import Parameters
from facesynth.evaluation.hiding import KnownPlaces, Trial, hide, inner_photos, learn_places
from facesynth.evaluation.protocol import Protocol
from facesynth.evaluation.results import Score
from facesynth.evaluation.tilted import hide_tilted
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
        name: open_source(
            own, parameters, fixed_progress(report, "Reading photos", done / len(people))
        )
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
    first = [partial(learn_places, job, *asked) for job in jobs.values()]
    surveys = run_all(first, "Learning with every photo", report, workers)
    trials = [
        partial(_scores, person, known, photo)
        for person, known in zip(jobs, surveys, strict=True)
        for photo in inner_photos(known.views)
    ]
    return list(chain.from_iterable(run_all(trials, "Hiding each photo", report, workers)))


def evaluate_tilted(
    jobs: Mapping[str, Job],
    methods: Iterable[str] = (),
    report: Report = silent,
    workers: int | None = None,
) -> list[Score]:
    """Score the methods on the tilted photos of each person's sheet, from its level turn alone."""
    chosen = list(methods)
    calls = [partial(_tilted_scores, person, job, chosen) for person, job in jobs.items()]
    return list(chain.from_iterable(run_all(calls, "Hiding the tilted photos", report, workers)))


def _scores(person: str, known: KnownPlaces, photo: str, report: Report) -> list[Score]:
    return _listed(person, known, hide(known, photo, report).values())


def _tilted_scores(person: str, job: Job, methods: list[str], report: Report) -> list[Score]:
    known = learn_places(job, methods, (), report)
    return _listed(person, known, hide_tilted(known, (), report))


def _listed(person: str, known: KnownPlaces, trials: Iterable[Trial]) -> list[Score]:
    poses = {name: known.views.layout.pan_of(i) for name, i in known.views.index.items()}
    return [
        Score(person, t.photo, poses[t.photo], method, t.protocol, g.mse, g.psnr, g.ssim)
        for t in trials
        for method, g in t.guesses.items()
    ]
