"""Taking out of a result every pixel that its user removed, so that it can be handed on."""

from dataclasses import replace

import numpy as np

from facesynth.base.imaging import cut
from facesynth.base.photos import Box, Loaded, Photo
from facesynth.base.progress import Report, silent
from facesynth.core.edits import Edits
from facesynth.core.recipes import Recipe
from facesynth.learning.arranging import mended_photos
from facesynth.learning.job import Job, Result
from facesynth.prepare.left_out import left_out
from facesynth.project.provenance import AppliedCrop, as_project


def has_removed_pixels(loaded: Loaded, edits: Edits) -> bool:
    """Whether the edits take anything out of these photos."""
    return _is_cropped(edits) or any(photo.name in edits.left_out for photo in loaded.photos)


def without_removed(result: Result, report: Report = silent) -> Result:
    """A result with the same faces, whose job has no crop and leaves nothing out.

    Samples, motion and warps derive from the prepared photos alone, so they stay as they are.
    """
    job, views = result.job, result.views
    if not has_removed_pixels(job.loaded, job.edits):
        return result
    job = _with_crop_applied(result) if _is_cropped(job.edits) else _less_left_out(result, report)
    gone = _names(result.job.loaded) - _names(job.loaded)
    set_aside = tuple(each for each in views.photos.set_aside if each.photo.name not in gone)
    # A crop makes mending permanent too, and the verdict was on the photo as it was taken.
    sound = mended_photos(views.verdicts, job.parameters, result.job.edits) - job.edits.mended
    verdicts = {name: verdict for name, verdict in views.verdicts.items() if name not in sound}
    return replace(
        result,
        job=replace(job, edits=forgetting(job.edits, gone)),
        views=replace(views, photos=replace(views.photos, set_aside=set_aside), verdicts=verdicts),
    )


def _is_cropped(edits: Edits) -> bool:
    return edits.crop not in (None, Box())


def _names(loaded: Loaded) -> set[str]:
    return {photo.name for photo in loaded.photos}


def _less_left_out(result: Result, report: Report) -> Job:
    """A version 1 project may make its faces from a left-out photo's duplicate. That one stays."""
    job = result.job
    gone = left_out(job.loaded.photos, job.edits, job.parameters.align, report)
    kept = tuple(p for p in job.loaded.photos if p not in gone or p.name in result.views.numbers)
    return replace(job, loaded=replace(job.loaded, photos=kept))


def _with_crop_applied(result: Result) -> Job:
    """The prepared photos become the job's own, with settings that prepare them no further.

    A crop is a part of the steadied frame. Photos that were left out or merged were never placed
    in that frame, so they go whole.
    """
    job, loaded = result.job, as_project(result.job.loaded)
    assert job.edits.crop
    views = result.views
    photos = tuple(
        views.photo(photo.name) for photo in loaded.photos if photo.name in views.numbers
    )
    was_steadied = job.parameters.align and not _are_plain_cuts(photos, loaded, job.edits.crop)
    applied = AppliedCrop(job.edits.crop, was_steadied)
    if earlier := loaded.applied_crop:
        box = within(earlier.box, applied.box)
        applied = AppliedCrop(box, earlier.was_steadied or was_steadied)
    in_use = frozenset(views.index) & _names(loaded)
    return Job(
        replace(loaded, photos=photos, applied_crop=applied),
        replace(job.parameters, align=False),
        replace(job.edits, crop=None, brought_back=in_use, mended=frozenset()),
    )


def _are_plain_cuts(prepared: tuple[Photo, ...], loaded: Loaded, crop: Box) -> bool:
    whole = {photo.name: photo.pixels for photo in loaded.photos}
    return all(np.array_equal(p.pixels, cut(whole[p.name], crop)) for p in prepared)


def within(outer: Box, inner: Box) -> Box:
    """A part of a part, in fractions of the whole."""
    left, right = np.interp([inner.left, inner.right], [0, 1], [outer.left, outer.right]).tolist()
    top, bottom = np.interp([inner.top, inner.bottom], [0, 1], [outer.top, outer.bottom]).tolist()
    return Box(left, top, right, bottom)


def forgetting(edits: Edits, gone: set[str]) -> Edits:
    """The edits less those that name these photos, and with none left out."""

    def remaining(recipes: frozenset[Recipe]) -> frozenset[Recipe]:
        return frozenset(recipe for recipe in recipes if gone.isdisjoint(recipe.photos))

    return replace(
        edits,
        left_out=frozenset(),
        brought_back=edits.brought_back - gone,
        mended=edits.mended - gone,
        order=tuple(name for name in edits.order if name not in gone),
        forced_in=remaining(edits.forced_in),
        forced_out=remaining(edits.forced_out),
    )
