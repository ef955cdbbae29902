"""What the workers do. The engine is imported here, late, so that the window never waits for it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from facesynth.base.arrays import Image
from facesynth.base.progress import Report, counted
from facesynth.core.parameters import Parameters
from facesynth.inputs.source import Source
from facesynth.methods import method_named, method_names
from facesynth_gui.viewpoint import Viewpoint
from facesynth_gui.work import Choices, Origin

if TYPE_CHECKING:
    from facesynth.base.photos import Box
    from facesynth.core.method import Method
    from facesynth.core.snapshot import Snapshot
    from facesynth.inputs.pointing import Catalogue
    from facesynth.inputs.scanning import Preview
    from facesynth.learning.job import Job, Result
    from facesynth.learning.model import Model
    from facesynth.pose.posed_photos import PosedPhotos
    from facesynth.project import Project

THUMBNAIL_HEIGHT = 144


@dataclass(frozen=True, eq=False)
class Methods:
    """The engine is imported, and offers these methods, best first."""

    by_name: dict[str, Method]


@dataclass(frozen=True, eq=False)
class Update:
    """A result that is worth drawing."""

    result: Result
    thumbnails: dict[str, Image]
    """By name: the subject in each photo, and the whole of each one that was set aside."""
    origin: Origin | None = None
    """Set on the first update of photos that have just been opened."""
    final: bool = False
    sketch: Snapshot | None = None
    """A map of new photos, to show until they have a model."""
    first_model: Model | None = None
    """Rough faces of new photos, likewise."""
    unsaved: Choices | None = None
    """Recovered along with `origin`, and yet to be learned."""


@dataclass(frozen=True, eq=False)
class Uncropped:
    """What a crop is chosen on."""

    photos: list[tuple[str, Image]]
    """The steadied photos in pose order, by name, as they are before the user's crop."""
    subject: Box | None
    """The crop that fits the subject, unless that fills the frame."""


def methods() -> Methods:
    named = [(name, method_named(name)) for name in method_names()]
    return Methods(dict(sorted(named, key=lambda method: method[1].rank)))


def opening(
    source: Source, parameters: Parameters, viewpoint: Viewpoint, preview: Preview, report: Report
) -> Iterator[Methods | Update]:
    """Open photos or a project, and learn whatever is still to be learned."""
    from facesynth.project.opening import open_source
    from facesynth.project.provenance import as_project

    yield methods()
    opened = open_source(source, parameters, report, preview)
    loaded = opened.job.loaded
    if saved := opened.saved:
        origin = Origin(
            source,
            loaded,
            project=source.paths[0],
            fingerprint=saved.fingerprint,
            bookmarks=saved.bookmarks,
            keeps_removed=as_project(loaded).keeps_removed,
        )
        yield first_update(saved, origin, viewpoint, report)
        if not saved.is_finished:
            yield from learning(opened.job, saved.result, viewpoint, report)
        return
    source = opened.source
    origin = Origin(source, loaded, catalogue=catalogue_of(source))
    updates = learning(opened.job, None, viewpoint, report)
    yield replace(next(updates), origin=origin)
    yield from updates


def first_update(project: Project, origin: Origin, viewpoint: Viewpoint, report: Report) -> Update:
    result = project.result
    if result.model:
        viewpoint.warm_up(result.model)
    return Update(result, _thumbnails(result.views, report), origin, project.is_finished)


def catalogue_of(source: Source) -> Catalogue | None:
    from facesynth.inputs.pointing import catalogue

    return catalogue(source.paths[0]) if len(source.paths) == 1 else None


def adding(choices: Choices, source: Source, report: Report) -> Job:
    from facesynth.project.adding import with_photos_added

    return with_photos_added(choices.job, source, report)


def learning(
    job: Job, earlier: Result | None, viewpoint: Viewpoint, report: Report
) -> Iterator[Update]:
    """An update once the photos are arranged, after each iteration, and at the end.

    New photos get rough faces with the first, and one more as soon as there is any map of them.
    """
    from facesynth.learning.job import first_model, run, sketch

    results = run(job, report, earlier)
    arranged = next(results)
    update = Update(arranged, _thumbnails(arranged.views, report))
    if rough := None if earlier else first_model(arranged, report):
        viewpoint.warm_up(rough)
    yield replace(update, first_model=rough)
    for result in chain([arranged], results):
        if not earlier and (first_map := sketch(result, report)):
            yield replace(update, sketch=first_map)
        if result.model and result.model is not update.result.model:
            viewpoint.warm_up(result.model)
            update = replace(update, result=result)
            yield update
    yield replace(update, final=True)


def uncropped(result: Result, report: Report) -> Uncropped:
    from facesynth.learning import arranging
    from facesynth.prepare.subject import subject_crop

    job, views = result.job, result.views
    photos = arranging.uncropped(job.loaded, job.parameters, job.edits, views, report)
    whole = {photo.name: photo.pixels for photo in photos.photos if not photo.mirror_of}
    names = [views.photos.photos[i].name for i in views.layout.order]
    return Uncropped(
        [(name, whole[name]) for name in names if name in whole],
        subject_crop(photos, report),
    )


def download(report: Report) -> Path:
    from facesynth.inputs.download import fetch_pointing04

    return fetch_pointing04(report)


def _thumbnails(views: PosedPhotos, report: Report) -> dict[str, Image]:
    from facesynth.base.imaging import cut, resized
    from facesynth.prepare.subject import find_subject

    subject = find_subject([photo.pixels for photo in views.photos.photos], report)
    pictures = [(photo.name, cut(photo.pixels, subject)) for photo in views.photos.photos]
    pictures += [(aside.photo.name, aside.photo.pixels) for aside in views.photos.set_aside]
    small = {}
    for name, picture in counted(pictures, "Making thumbnails", report):
        width = max(1, round(THUMBNAIL_HEIGHT * picture.shape[1] / picture.shape[0]))
        small[name] = resized(picture, (THUMBNAIL_HEIGHT, width))
    return small
