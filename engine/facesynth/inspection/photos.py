"""What to call the photos, and what preparation did with them. Quick to import."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from facesynth.learning.job import Result

_SUFFIX = re.compile(r"\.[A-Za-z]\w{1,3}\b")
_TIME_OR_POSE = re.compile(r"((?<= at )[\d.]+ s|(?<=\d{5})([+-]\d+){2})( \(mirrored\))?$")


def short_name(name: str) -> str:
    """A video frame's time, a Pointing'04 photo's tilt and pan, or else the name's stem."""
    stem = _SUFFIX.sub("", name)
    return found[0] if (found := _TIME_OR_POSE.search(stem)) else stem


def remarks(result: "Result", remedy: str = "") -> list[str]:
    """A sentence for each thing that the user did not ask for. `remedy` follows each stray's."""
    set_aside = (sentence + remedy for sentence in strays(result))
    return [*set_aside, *result.views.photos.notices, *_not_mended(result)]


def strays(result: "Result") -> list[str]:
    """A sentence for each photo that was set aside, unless the user left it out."""
    return [
        f"Set aside {aside.photo.name}: {aside.reason}."
        for aside in result.views.photos.set_aside
        if aside.photo.name not in result.job.edits.left_out
    ]


def merged(result: "Result") -> list[str]:
    """The photos that gave way to a duplicate: those that have no other cause to be missing."""
    from facesynth.prepare.steps import SMALLEST_SIDE

    photos = result.views.photos
    present = {*photos.names, *(aside.photo.name for aside in photos.set_aside)}
    missing = (photo for photo in result.job.loaded.photos if photo.name not in present)
    return [photo.name for photo in missing if min(photo.pixels.shape[:2]) >= SMALLEST_SIDE]


def _not_mended(result: "Result") -> list[str]:
    from facesynth.learning.arranging import mended_photos
    from facesynth.methods import method_named

    parameters, edits = result.job.parameters, result.job.edits
    method = method_named(parameters.method)
    done = mended_photos(result.views.verdicts, parameters, edits)
    why = (
        "no part of it was found to be spoiled while the rest is sound"
        if method.judges_photos
        else f"{method.title} trusts its photos"
    )
    return [f"Did not mend {name}: {why}." for name in sorted(edits.mended - edits.left_out - done)]
