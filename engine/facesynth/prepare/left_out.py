"""What goes when the user leaves photos out."""

from collections.abc import Sequence

from facesynth.base.photos import Photo
from facesynth.base.progress import Report
from facesynth.prepare.duplicates import find_duplicates
from facesynth.prepare.edits import PhotoEdits


def left_out(photos: Sequence[Photo], edits: PhotoEdits, report: Report) -> dict[Photo, str]:
    """Those photos and their duplicates, each with the reason as a clause.

    Otherwise a copy would step in, and the picture that the user removed would still be there.
    """
    reasons = {photo: "you left it out" for photo in photos if photo.name in edits.left_out}
    if not reasons:
        return reasons
    for indices in find_duplicates([photo.pixels for photo in photos], report):
        group = [photos[index] for index in indices]
        if names := [photo.name for photo in group if photo in reasons]:
            why = f"it is a duplicate of {names[0]}, which you left out"
            reasons = {p: why for p in group if p.name not in edits.brought_back} | reasons
    return reasons
