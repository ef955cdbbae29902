"""From photos as they were read to a set that is ready for learning."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from facesynth.base.arrays import Image
from facesynth.base.errors import FaceSynthError
from facesynth.base.imaging import cut, shape_with_side, thumbnail
from facesynth.base.photos import WORKING_SIDE, Photo, PhotoSet, SetAside
from facesynth.base.progress import Report, silent
from facesynth.prepare.duplicates import best_copy, find_duplicates
from facesynth.prepare.edits import PhotoEdits
from facesynth.prepare.focus import find_focus
from facesynth.prepare.left_out import left_out
from facesynth.prepare.sizes import centred
from facesynth.prepare.stacks import in_order_of_pixels, usual_side
from facesynth.prepare.steady import steadied

SMALLEST_SIDE = 16
"""Pixels. Learning works on pictures of at least this size."""
MOST_NAMES = 3
"""A notice lists this many files, and counts the rest."""
_BLANK = 6
"""A photo whose levels all lie within this many shows nothing but noise."""


def prepare(
    photos: Sequence[Photo],
    edits: PhotoEdits = PhotoEdits(),
    *,
    align: bool = True,
    keep_all: bool = False,
    without: Collection[str] = (),
    report: Report = silent,
) -> PhotoSet:
    """Return the photos in their given order and in one frame, without duplicates or blanks.

    Photos of one size from a fixed camera come back unchanged, and share their pixels even if
    cropped. Without `align`, none is steadied or matched in exposure. With `keep_all`, blank ones
    stay. Those named in `without` are dropped, with their duplicates.
    """
    reasons = left_out(photos, edits, align, report)
    wanted = [photo for photo in photos if photo not in reasons]
    usable, notices = _usable(wanted, len(reasons))
    blank = [photo for photo in usable if _is_blank(photo.pixels)]
    if len(blank) == len(usable):
        raise FaceSynthError(f"All {len(usable)} photos are blank: there is no head to learn from.")
    if not keep_all and len(usable) - len(blank) >= 2:
        reasons |= {photo: "it is blank" for photo in blank if photo.name not in edits.brought_back}
    usable = [photo for photo in usable if photo not in reasons]
    kept = in_order_of_pixels(usable, report)
    distinct, merged = _merge_duplicates(kept, [photo.pixels for photo in kept], edits, report)
    kept = [kept[index] for index in distinct if kept[index].name not in without]
    notices += merged

    views, was_steadied = _frame(kept, align, report)
    if was_steadied:
        # The shots of a hand-held burst look the same only now.
        distinct, merged = _merge_duplicates(kept, views, edits, report)
        kept, views = [kept[index] for index in distinct], [views[index] for index in distinct]
        notices += [
            *merged,
            "The camera moved, so the photos were steadied and matched in exposure.",
        ]

    if edits.crop is not None:
        views = [cut(view, edits.crop) for view in views]
        _check_size("The crop", views[0])
    ready = dict(zip(kept, views, strict=True))
    return PhotoSet(
        tuple(replace(p, pixels=ready[p]) for p in photos if p in ready),
        find_focus(views, report),
        tuple(SetAside(photo, reasons[photo]) for photo in photos if photo in reasons),
        tuple(notices),
    )


def _usable(photos: Sequence[Photo], absent: int) -> tuple[list[Photo], list[str]]:
    """The photos that are large enough, and a notice for each of the others."""
    if len(photos) < 2:
        remedy = "bring back one that you left out" if absent else "add another pose"
        raise FaceSynthError(f"At least two photos are needed, not {len(photos)}: {remedy}.")
    small = [photo for photo in photos if min(photo.pixels.shape[:2]) < SMALLEST_SIDE]
    if len(photos) - len(small) < 2:
        raise FaceSynthError(f"{small[0].name} is {_too_small(small[0].pixels)}.")
    notices = [f"Skipped {photo.name}: it is {_too_small(photo.pixels)}." for photo in small]
    return [photo for photo in photos if photo not in small], notices


def _is_blank(image: Image) -> bool:
    return bool(
        np.ptp(thumbnail(image, shape_with_side(32, image.shape)), axis=(0, 1)).max() < _BLANK
    )


def _too_small(image: Image) -> str:
    height, width = image.shape[:2]
    # A photo of the working size may have been reduced, and its user would not know these numbers.
    if max(height, width) == WORKING_SIDE:
        return f"too narrow: one side is over {WORKING_SIDE // SMALLEST_SIDE} times the other"
    return f"too small: {width} × {height} pixels, and each side needs at least {SMALLEST_SIDE}"


def _check_size(what: str, image: Image) -> None:
    if min(image.shape[:2]) < SMALLEST_SIDE:
        raise FaceSynthError(f"{what} is {_too_small(image)}.")


def _merge_duplicates(
    photos: Sequence[Photo], images: Sequence[Image], edits: PhotoEdits, report: Report
) -> tuple[list[int], list[str]]:
    """The indices of the photos to keep, judged by these images of them, and the notices."""
    side = usual_side(images)
    kept, notices = [], []
    for group in find_duplicates(images, report):
        best = group[best_copy([images[index] for index in group], side)]
        spared = [i for i in group if i == best or photos[i].name in edits.brought_back]
        kept += spared
        if copies := sorted(photos[index].name for index in group if index not in spared):
            more = f" and {len(copies) - MOST_NAMES} more" if copies[MOST_NAMES:] else ""
            what = "duplicates" if copies[1:] else "a duplicate"
            names = ", ".join(copies[:MOST_NAMES])
            notices.append(f"Merged {names}{more} with {photos[best].name}, as {what}.")
    if len(kept) < 2:
        raise FaceSynthError(
            f"All {len(photos)} photos are duplicates of one another: two poses are needed."
        )
    return sorted(kept), sorted(notices)


def _frame(photos: Sequence[Photo], align: bool, report: Report) -> tuple[list[Image], bool]:
    """The photos in one frame, and whether they had to be steadied."""
    images = [photo.pixels for photo in photos]
    steady = steadied(images, report) if align else None
    views = steady or centred(images, report)
    _check_size("The frame that all the photos share", views[0])
    return views, steady is not None
