"""What the workers do. The engine is imported here, late, so that the window never waits for it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from facesynth.base.arrays import Image
from facesynth.base.progress import Report, counted
from facesynth.core.edits import Edits
from facesynth.core.parameters import Parameters
from facesynth.inputs.source import Source
from facesynth.methods import method_named, method_names

if TYPE_CHECKING:
    from facesynth.base.photos import Box
    from facesynth.core.bookmarks import Bookmark
    from facesynth.core.method import Method
    from facesynth.core.snapshot import Snapshot
    from facesynth.inputs.pointing import Catalogue
    from facesynth.learning.job import Job, Result
    from facesynth.learning.model import Model
    from facesynth.pose.posed_photos import PosedPhotos

THUMBNAIL_HEIGHT = 144

Rehearse = Callable[["Model"], object]
"""Gets each model on the worker's thread, before the window does."""


@dataclass(frozen=True)
class Origin:
    """Where the photos came from, and so what else can be chosen from there."""

    source: Source = Source()  # noqa: RUF009
    project: Path | None = None
    """Where the work was opened from or last saved."""
    bookmarks: tuple[Bookmark, ...] = ()
    catalogue: Catalogue | None = None
    has_clips: bool = False

    @property
    def title(self) -> str:
        paths = (self.project,) if self.project else self.source.paths
        if self.catalogue and not self.project:
            return "Pointing’04"
        if len(paths) == 1:
            return paths[0].absolute().name
        return f"{len(paths)} files" if paths else "Built-in sample"


@dataclass(frozen=True, eq=False)
class Methods:
    """The engine is imported, and offers these methods, best first."""

    by_name: dict[str, Method]


@dataclass(frozen=True, eq=False)
class Update:
    """A result that is worth drawing."""

    result: Result
    thumbnails: dict[str, Image]
    """By name, of the photos that were set aside too."""
    origin: Origin | None = None
    """Set on the first update of photos that have just been opened."""
    final: bool = False
    sketch: Snapshot | None = None
    """A map of new photos, to show until they have a model."""


def opening(
    source: Source, parameters: Parameters, crop: Box | None, rehearse: Rehearse, report: Report
) -> Iterator[Methods | Update]:
    """Open photos or a project, and learn whatever is still to be learned."""
    from facesynth.inputs.pointing import catalogue
    from facesynth.project.opening import open_source

    methods = [(name, method_named(name)) for name in method_names()]
    yield Methods(dict(sorted(methods, key=lambda method: method[1].rank)))

    opened = open_source(source, parameters, report)
    if saved := opened.saved:
        result, origin = saved.result, Origin(source, source.paths[0], saved.bookmarks)
        if result.model:
            rehearse(result.model)
        yield Update(result, _thumbnails(result.views, report), origin, saved.is_finished)
        if not saved.is_finished:
            yield from learning(opened.job, result, rehearse, report)
        return
    source = opened.source
    found = catalogue(source.paths[0]) if len(source.paths) == 1 else None
    origin = Origin(source, catalogue=found, has_clips=opened.has_clips)
    updates = learning(replace(opened.job, edits=Edits(crop=crop)), None, rehearse, report)
    yield replace(next(updates), origin=origin)
    yield from updates


def learning(
    job: Job, earlier: Result | None, rehearse: Rehearse, report: Report
) -> Iterator[Update]:
    """An update once the photos are arranged, after each iteration, and at the end.

    New photos get one more, as soon as there is any map of them.
    """
    from facesynth.learning.job import run, sketch

    results = run(job, report, earlier)
    arranged = next(results)
    update = Update(arranged, _thumbnails(arranged.views, report))
    yield update
    for result in chain([arranged], results):
        if not earlier and (first_map := sketch(result, report)):
            yield replace(update, sketch=first_map)
        if result.model and result.model is not update.result.model:
            rehearse(result.model)
            update = replace(update, result=result)
            yield update
    yield replace(update, final=True)


def uncropped(result: Result, report: Report) -> list[tuple[str, Image]]:
    """The steadied photos in pose order, as they are before the user's crop."""
    from facesynth.prepare.steps import prepare

    job, views = result.job, result.views
    photos = views.photos
    if job.edits.crop:
        p, edits = job.parameters, replace(job.edits, crop=None)
        photos = prepare(
            job.loaded.photos, edits, align=p.align, keep_all=p.keep_all, report=report
        )
    whole = {photo.name: photo.pixels for photo in photos.photos if not photo.mirror_of}
    names = [views.photos.photos[i].name for i in views.layout.order]
    return [(name, whole[name]) for name in names if name in whole]


def download(report: Report) -> Path:
    from facesynth.inputs.download import fetch_pointing04

    return fetch_pointing04(report)


def _thumbnails(views: PosedPhotos, report: Report) -> dict[str, Image]:
    from facesynth.base.imaging import resized

    pictures = list(zip(views.photos.names, views.photos.focused, strict=True))
    pictures += [(aside.photo.name, aside.photo.pixels) for aside in views.photos.set_aside]
    small = {}
    for name, picture in counted(pictures, "Making thumbnails", report):
        width = max(1, round(THUMBNAIL_HEIGHT * picture.shape[1] / picture.shape[0]))
        small[name] = resized(picture, (THUMBNAIL_HEIGHT, width))
    return small
