"""Reading the files that are to be placed on a map: photos, or one clip to follow."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from facesynth.base.errors import FaceSynthError
from facesynth.base.imaging import with_side
from facesynth.base.photos import WORKING_SIDE, Photo
from facesynth.base.progress import Report, silent
from facesynth.inputs.clips import open_clip, pictures_at
from facesynth.inputs.files import File
from facesynth.inputs.loading import load
from facesynth.inputs.names import printable
from facesynth.inputs.scanning import scan
from facesynth.inputs.source import Source
from facesynth.inputs.stills import Unreadable, is_animated
from facesynth.project.placing import Placed, Placer

_BATCH = 16
"""So many frames are held at full size at once."""
_KEPT_SIDE = 192
"""Pixels. A clip may have 1,500 frames, so only a small copy of each is kept."""


@dataclass(frozen=True, eq=False)
class Newcomers:
    placed: list[Placed]
    is_clip: bool
    """Then they are its frames in order, small, with their times and without verdicts."""
    notices: tuple[str, ...] = ()


def source_like(learned: Source, paths: Iterable[Path]) -> Source:
    """These paths, with a Pointing'04 folder's photos cropped as the learned ones were."""
    return Source(tuple(paths), full_frame=learned.full_frame, face_crop=learned.face_crop)


def place_source(placer: Placer, source: Source, report: Report = silent) -> Newcomers:
    """A clip by itself is followed from end to end. Any other source is read as for learning."""
    match source.paths:
        case [path] if path.is_file() and not File(path).is_stack:
            try:
                if File(path).is_video or is_animated(path):
                    return _followed(placer, path, report)
            except Unreadable as reason:
                raise FaceSynthError(f"Cannot read {printable(path.name)}: {reason}.") from reason
    loaded = load(source, report)
    return Newcomers(placer.place(loaded.photos, report), False, loaded.notices)


def _followed(placer: Placer, path: Path, report: Report) -> Newcomers:
    name, placed = printable(path.name), list[Placed]()
    with open_clip(path) as clip:
        seen = scan(clip, name, 0, math.inf, report)
        times = seen.times.tolist()
        pictures = seen.pictures.items() or pictures_at(clip, times, silent)
        frames: Iterator[Photo] = (
            Photo(f"{name} at {time:.3f} s", picture.shown(WORKING_SIDE), time=time)
            for time, picture in pictures
        )
        while batch := list(islice(frames, _BATCH)):
            report("Following the clip", len(placed) / len(times))
            placed += map(_small, placer.place(batch, judged=False))
    damage = f"{name} is damaged or incomplete: it is followed up to {times[-1]:.1f} s."
    return Newcomers(placed, True, (damage,) if clip.is_damaged else ())


def _small(placed: Placed) -> Placed:
    photo = placed.photo
    return replace(placed, photo=replace(photo, pixels=with_side(photo.pixels, _KEPT_SIDE)))
