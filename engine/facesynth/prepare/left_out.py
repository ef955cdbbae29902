"""What goes when the user leaves photos out."""

from collections.abc import Iterator, Sequence

from facesynth.base.photos import Photo
from facesynth.base.progress import Report
from facesynth.prepare.camera import NARROWEST, reduced
from facesynth.prepare.duplicates import find_duplicates
from facesynth.prepare.edits import PhotoEdits
from facesynth.prepare.stacks import in_order_of_pixels
from facesynth.prepare.steady import steadied


def left_out(
    photos: Sequence[Photo], edits: PhotoEdits, align: bool, report: Report
) -> dict[Photo, str]:
    """Those photos and their duplicates, each with the reason as a clause.

    Otherwise a copy would step in, and the picture that the user removed would still be there.
    """
    reasons = {photo: "you left it out" for photo in photos if photo.name in edits.left_out}
    if not reasons:
        return reasons
    for group in _same_moments(in_order_of_pixels(photos, report), align, report):
        if names := sorted(photo.name for photo in group if photo.name in edits.left_out):
            why = f"it is a duplicate of {names[0]}, which you left out"
            reasons = {p: why for p in group if p.name not in edits.brought_back} | reasons
    return reasons


def _same_moments(photos: Sequence[Photo], align: bool, report: Report) -> Iterator[list[Photo]]:
    """Groups of duplicates as taken, and once steadied, when a hand-held burst first shows."""
    for group in find_duplicates([photo.pixels for photo in photos], report):
        yield [photos[index] for index in group]
    wide = [photo for photo in photos if min(photo.pixels.shape[:2]) >= NARROWEST]
    if align and len(wide) > 1:
        views = steadied(list(reduced([photo.pixels for photo in wide], report)), report)
        for group in find_duplicates(views, report) if views else ():
            yield [wide[index] for index in group]
