"""From the shared flags to a job, and from the job to a model."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace

from facesynth.cli.console import Console
from facesynth.cli.flags import parameters_from, source_from
from facesynth.edits import Edits
from facesynth.errors import FaceSynthError
from facesynth.inputs.loading import load
from facesynth.inputs.pointing import catalogue
from facesynth.inputs.source import Source
from facesynth.job import Job, Result, run
from facesynth.model import Model
from facesynth.photos import Box
from facesynth.project import Project, project_in, read_project


def job_from(args: Namespace, console: Console) -> tuple[Job, Project | None]:
    """Read the input and apply the flags. If the input is a project, return that too."""
    source = source_from(args)
    _check_choices(source)
    parameters_from(args)  # A bad value is refused before the photos are read.
    path = project_in(source)
    saved = read_project(path, console.report) if path else None
    job = saved.result.job if saved else Job(load(source, console.report))
    if args.reset:
        job = Job(job.loaded)
    for notice in job.loaded.notices:
        console.notice(notice)
    return Job(job.loaded, parameters_from(args, job.parameters), _edits(args, job)), saved


def learned(args: Namespace, console: Console) -> tuple[Project, Model]:
    """The finished work. A project is relearned only if the flags change its job."""
    job, saved = job_from(args, console)
    earlier = saved.result if saved else None
    if saved and saved.is_finished and saved.result.job == job:
        results: Iterator[Result] = iter([saved.result])
    else:
        results = run(job, console.report, earlier)
    result = next(results)
    _tell_of_photos(result, console)
    *_, result = result, *results
    assert result.model
    if unknown := (job.edits.forced_in | job.edits.forced_out) - set(result.model.samples.recipes):
        console.notice(f"Ignored {len(unknown)} forced samples not made here: {min(unknown)}.")
    return Project(result, saved.bookmarks if saved else ()), result.model


def _check_choices(source: Source) -> None:
    """Refuse the flags that choose from Pointing'04, if they would do nothing."""
    is_chosen = source != Source(source.paths, source.key_frames)
    if is_chosen and not any(catalogue(path) for path in source.paths):
        raise FaceSynthError(
            "--person, --series, --tilt and --full-frame need a Pointing'04 folder as INPUT. "
            "facesynth fetch gets one."
        )


def _edits(args: Namespace, job: Job) -> Edits:
    """The job's edits, with those of the flags on top."""
    names = [photo.name for photo in job.loaded.photos]
    for name in (*args.leave_out, *args.bring_back, *args.order):
        if name not in names:
            raise FaceSynthError(f"There is no photo {name}. The first is called {names[0]}.")
    edits = job.edits
    return replace(
        edits,
        crop=_crop(*args.crop) if args.crop else edits.crop,
        left_out=edits.left_out.difference(args.bring_back).union(args.leave_out),
        brought_back=edits.brought_back.union(args.bring_back),
        order=tuple(args.order) or edits.order,
        forced_in=edits.forced_in.difference(args.force_out).union(args.force_in),
        forced_out=edits.forced_out.difference(args.force_in).union(args.force_out),
    )


def _crop(left: float, top: float, right: float, bottom: float) -> Box:
    if not (0 <= left < right <= 1 and 0 <= top < bottom <= 1):
        raise FaceSynthError(
            "--crop takes left, top, right and bottom as fractions from 0 to 1, "
            "such as 0.2 0 0.8 0.9."
        )
    return Box(left, top, right, bottom)


def _tell_of_photos(result: Result, console: Console) -> None:
    photos = result.views.photos
    for notice in photos.notices:
        console.notice(notice)
    for aside in photos.set_aside:
        chosen = aside.photo.name in result.job.edits.left_out
        remedy = "" if chosen else " --keep-all brings it back."
        console.notice(f"Set aside {aside.photo.name}: {aside.reason}.{remedy}")
