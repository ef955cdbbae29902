"""Adding photos to work that has begun."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from facesynth.base.errors import FaceSynthError
from facesynth.base.imaging import cut
from facesynth.base.photos import Photo
from facesynth.base.progress import Report, silent
from facesynth.inputs.loading import load
from facesynth.inputs.names import in_natural_order, printable, unique_names
from facesynth.inputs.source import MAX_PHOTOS, Source
from facesynth.learning.job import Job
from facesynth.project.protection import is_source
from facesynth.project.provenance import FromProject, as_project
from facesynth.project.records import SUFFIX


def with_photos_added(job: Job, source: Source, report: Report = silent) -> Job:
    """The job with the source's photos too. One that it has already is not added twice.

    Where a crop was applied on saving, new photos get that crop. If the source has the originals
    of all the cropped photos, they take their place and the crop is an edit again.
    """
    if projects := [path for path in source.paths if path.suffix.lower() == SUFFIX]:
        raise FaceSynthError(f"Cannot add {printable(projects[0].name)}: add photos or a video.")
    loaded, added = as_project(job.loaded), load(source, report)
    held = {photo.name: photo for photo in loaded.photos}
    cropped = _read_from_sources(added.photos, added.files, loaded) if loaded.applied_crop else []
    known = {p.name for p in added.photos if p.name in held and (p in cropped or _is_in(p, held))}
    new = [photo for photo in added.photos if photo.name not in known]
    parameters, edits = job.parameters, job.edits
    if applied := loaded.applied_crop:
        if held.keys() <= {photo.name for photo in cropped} and not edits.crop:
            held |= {photo.name: photo for photo in cropped if photo.name in held}
            loaded, edits = replace(loaded, applied_crop=None), replace(edits, crop=applied.box)
        else:
            shape = loaded.photos[0].pixels.shape
            new = [
                p if p.pixels.shape == shape else replace(p, pixels=cut(p.pixels, applied.box))
                for p in new
            ]
        if applied.was_steadied and (new or not loaded.applied_crop):
            parameters = replace(parameters, align=True)
    if len(held) + len(new) > MAX_PHOTOS:
        raise FaceSynthError(
            f"That would be {len(held) + len(new)} photos and the limit is {MAX_PHOTOS}: add fewer."
        )
    loaded = replace(
        loaded,
        photos=_joined(list(held.values()), new),
        notices=(*loaded.notices, *added.notices),
        files=(*loaded.files, *added.files),
        clips=tuple({clip.name: clip for clip in (*loaded.clips, *added.clips)}.values()),
    )
    return Job(loaded, parameters, edits.bringing_back(known & edits.left_out))


def _is_in(photo: Photo, held: dict[str, Photo]) -> bool:
    return np.array_equal(photo.pixels, held[photo.name].pixels)


def _read_from_sources(
    photos: tuple[Photo, ...], files: tuple[Path, ...], project: FromProject
) -> list[Photo]:
    """The photos that were read from the project's own source files. A clip's bear its name."""
    named = zip(unique_names(files), files, strict=True)
    sources = tuple(name for name, file in named if is_source(file, project))
    return [photo for photo in photos if photo.name.startswith(sources)]


def _joined(held: list[Photo], new: list[Photo]) -> tuple[Photo, ...]:
    """Under distinct names, and in the order of those if the photos were in that order before."""
    photos = {photo.name: photo for photo in held}
    for photo in new:
        name, copy = photo.name, 1
        while name in photos:
            copy += 1
            name = f"{photo.name} ({copy})"
        photos[name] = replace(photo, name=name, pixels=np.ascontiguousarray(photo.pixels))
    by_path = {Path(name): photo for name, photo in photos.items()}
    in_order = [by_path[path] for path in in_natural_order(by_path)]
    was_in_order = [photo for photo in in_order if photo in held] == held
    return tuple(in_order if was_in_order else photos.values())
