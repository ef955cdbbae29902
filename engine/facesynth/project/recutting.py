"""Taking other frames from a clip, in work that has begun."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from facesynth.base.errors import FaceSynthError
from facesynth.base.imaging import cut
from facesynth.base.photos import Box, Loaded
from facesynth.base.progress import Report, silent
from facesynth.inputs.clips import key_frames, readable
from facesynth.inputs.source import MAX_PHOTOS, ClipUse, Source
from facesynth.learning.job import Job
from facesynth.project.protection import is_source
from facesynth.project.provenance import as_project
from facesynth.project.removal import forgetting, within


def located(clip: ClipUse, candidates: Iterable[Path], loaded: Loaded) -> ClipUse:
    """A project holds no path. This is the clip with one, if any of these files is its own."""
    paths = filter(None, (clip.path, *candidates))
    known = as_project(loaded)
    found = (p for p in paths if p.is_file() and (p in known.files or is_source(p, known)))
    return replace(clip, path=next(found, None))


def with_clip_recut(job: Job, clip: ClipUse, wanted: Source, report: Report = silent) -> Job:
    """The job with the frames that `wanted` asks for in place of those it has of a located clip.

    Edits are kept, but for those that name a frame that is gone, and an order that lacks one.
    """
    assert clip.path
    wanted.check()
    with readable(clip.name):
        frames = key_frames(clip.path, clip.name, wanted, report)
    loaded, parameters, edits = as_project(job.loaded), job.parameters, job.edits
    others = [photo for photo in loaded.photos if not clip.holds(photo.name)]
    new = frames.photos
    if applied := loaded.applied_crop:  # Made permanent on saving, but the clip's frames are whole.
        parameters = replace(parameters, align=parameters.align or applied.was_steadied)
        if others:
            new = tuple(replace(p, pixels=cut(p.pixels, applied.box).copy()) for p in new)
        else:
            loaded = replace(loaded, applied_crop=None)
            edits = replace(edits, crop=within(applied.box, edits.crop or Box()))
    if len(others) + len(new) > MAX_PHOTOS:
        raise FaceSynthError(f"That would be more photos than the limit of {MAX_PHOTOS}.")
    place = next((i for i, p in enumerate(loaded.photos) if clip.holds(p.name)), len(others))
    photos = (*others[:place], *new, *others[place:])
    before, after = ({photo.name for photo in each} for each in (loaded.photos, photos))
    edits = replace(forgetting(edits, before - after), left_out=edits.left_out & after)
    loaded = replace(
        loaded,
        photos=photos,
        notices=tuple(dict.fromkeys((*loaded.notices, *frames.notices))),
        files=tuple(dict.fromkeys((*loaded.files, clip.path))),
        clips=tuple(frames.use if each.name == clip.name else each for each in loaded.clips),
    )
    return Job(loaded, parameters, replace(edits, order=()) if after - before else edits)
