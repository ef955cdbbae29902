"""From the shared flags to a job, and from the job to a model."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from facesynth.base.errors import FaceSynthError
from facesynth.base.photos import Box
from facesynth.cli.console import Console
from facesynth.cli.flags import parameters_from, source_from
from facesynth.core.edits import Edits, Force
from facesynth.inputs.pointing import catalogue
from facesynth.inputs.source import Source
from facesynth.inspection.gaps import unreliable_gaps
from facesynth.inspection.overruling import ignored
from facesynth.inspection.photos import remarks
from facesynth.learning.job import Job, Result, arrange, run
from facesynth.learning.model import Model
from facesynth.prepare.subject import subject_crop
from facesynth.project import Project
from facesynth.project.adding import with_photos_added
from facesynth.project.opening import Opened, open_source, unpacked
from facesynth.project.protection import protect_sources
from facesynth.project.provenance import as_project

_OF_POINTING04 = "person", "series", "tilt", "full_frame", "face_crop"


def checked_source(args: Namespace, console: Console) -> Source:
    """The input, once the flags that can be judged without reading it have passed."""
    parameters_from(args)
    source = unpacked(source_from(args), console.report)
    is_chosen = any(getattr(source, name) != getattr(Source, name) for name in _OF_POINTING04)
    if is_chosen and not any(catalogue(path) for path in (*source.paths, *args.add)):
        raise FaceSynthError(
            "--person, --series, --tilt, --full-frame and --face-crop need a Pointing'04 folder "
            "as INPUT. facesynth fetch gets one."
        )
    return source


def job_from(args: Namespace, console: Console, opened: Opened, *outputs: Path | None) -> Job:
    """Apply the flags to what was opened. An output that would replace an input is refused."""
    job = Job(opened.job.loaded) if args.reset else opened.job
    if args.add:
        job = with_photos_added(job, replace(opened.source, paths=tuple(args.add)), console.report)
    has_clip = any(clip.path for clip in as_project(job.loaded).clips)
    if (opened.source.trim or opened.source.picks) and not has_clip:
        raise FaceSynthError(
            "--trim, --frame-times, --add-frames and --swap-frames need a video or an animation "
            "as INPUT or after --add."
        )
    for path in filter(None, outputs):
        protect_sources(path, job.loaded)
    for notice in job.loaded.notices:
        console.notice(notice)
    job = Job(job.loaded, parameters_from(args, job.parameters), _edits(args, job))
    return _fitted_to_subject(job, console) if args.fit_to_subject else job


def learned(args: Namespace, console: Console, *outputs: Path | None) -> tuple[Project, Model]:
    """The finished work. A project is relearned only if the flags change its job."""
    opened = open_source(checked_source(args, console), parameters_from(args), console.report)
    job, saved = job_from(args, console, opened, *outputs), opened.saved
    earlier = saved.result if saved else None
    if saved and saved.is_finished and saved.result.job == job:
        results: Iterator[Result] = iter([saved.result])
    else:
        results = run(job, console.report, earlier)
    result = next(results)
    for remark in remarks(result, " --bring-back keeps it."):
        console.notice(remark)
    *_, result = result, *results
    assert result.model
    for remark in *ignored(result.model.samples, job.edits), *unreliable_gaps(result.model.state):
        console.notice(remark)
    return replace(saved, result=result) if saved else Project(result), result.model


def _edits(args: Namespace, job: Job) -> Edits:
    """The job's edits, with those of the flags on top."""
    names = [photo.name for photo in job.loaded.photos]
    for name in (*args.leave_out, *args.bring_back, *args.mend, *args.order):
        if name not in names:
            raise FaceSynthError(f"There is no photo {name}. The first is called {names[0]}.")
    edits = job.edits.bringing_back(args.bring_back).mending(args.mend).leaving_out(args.leave_out)
    edits = edits.forcing(args.force_in, Force.IN).forcing(args.force_out, Force.OUT)
    crop = _crop(*args.crop) if args.crop else edits.crop
    order = tuple(args.order or (names if args.keep_order else edits.order))
    layout = None if args.layout == "auto" else args.layout or edits.layout
    return replace(edits, crop=crop, order=order, layout=layout)


def _fitted_to_subject(job: Job, console: Console) -> Job:
    whole = arrange(replace(job, edits=replace(job.edits, crop=None)), console.report)
    crop = subject_crop(whole.photos, console.report)
    if crop is None:
        console.notice("The subject fills the frame already, so nothing was cropped.")
    return replace(job, edits=replace(job.edits, crop=crop))


def _crop(left: float, top: float, right: float, bottom: float) -> Box:
    if not (0 <= left < right <= 1 and 0 <= top < bottom <= 1):
        raise FaceSynthError(
            "--crop takes left, top, right and bottom as fractions from 0 to 1, "
            "not in per cent: write 0.2 0 0.8 0.9 for 20%, 0%, 80% and 90%."
        )
    return Box(left, top, right, bottom)
