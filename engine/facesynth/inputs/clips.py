"""Key frames of a video or an animation, in two passes so that memory stays small."""

from collections.abc import Callable, Iterator
from typing import Protocol, TypeAlias

from facesynth.base.arrays import Image
from facesynth.base.errors import FaceSynthError
from facesynth.base.photos import WORKING_SIDE, Photo
from facesynth.base.progress import Report
from facesynth.inputs.keyframes import SCAN_SIDE, Glimpse, choose, glimpse
from facesynth.inputs.source import MAX_VIDEO_MINUTES
from facesynth.inputs.stills import Unreadable

MAX_GLIMPSES = 1200
"""Of a clip with more frames, at most this many are looked at, evenly in time."""

_TICK = 0.001

Frame: TypeAlias = tuple[float, Callable[[int], Image]]
"""A time in seconds, and a function from a longest side to the upright picture.

The function works only until the next frame is asked for.
"""


class Clip(Protocol):
    """A video or an animation. What cannot be decoded raises `Unreadable`."""

    duration: float
    """In seconds, or 0 if the file does not say."""

    def frames(self, start: float = 0.0) -> Iterator[Frame]:
        """The frames in order, beginning at `start` or before it."""


def key_frames(clip: Clip, name: str, count: int, report: Report) -> list[Photo]:
    """At most `count` sharp frames, well spread in pose, named after the clip and their time."""
    _check_length(clip.duration, name)
    times, glimpses = zip(*_scan(clip, name, report), strict=True)
    chosen = [times[index] for index in choose(glimpses, count, report)]
    photos = []
    for done, wanted in enumerate(chosen):
        for time, picture in clip.frames(wanted):
            report("Reading key frames", done / len(chosen))
            if time >= wanted:
                photos.append(Photo(f"{name} at {wanted:.3f} s", picture(WORKING_SIDE)))
                break
    return photos


def _scan(clip: Clip, name: str, report: Report) -> list[tuple[float, Glimpse]]:
    seen: list[tuple[float, Glimpse]] = []
    interval = max(clip.duration / MAX_GLIMPSES, _TICK)
    for time, picture in clip.frames():
        report("Scanning the clip", time / max(clip.duration, time + 1))
        _check_length(time, name)
        if not seen or time >= seen[-1][0] + interval:
            seen.append((time, glimpse(picture(SCAN_SIDE))))
        if len(seen) > MAX_GLIMPSES:  # The file did not state its duration.
            seen, interval = seen[::2], 2 * time / MAX_GLIMPSES
    if not seen:
        raise Unreadable("it has no frames")
    return seen


def _check_length(seconds: float, name: str) -> None:
    if round(seconds) > 60 * MAX_VIDEO_MINUTES:
        raise FaceSynthError(
            f"{name} is longer than the limit of {MAX_VIDEO_MINUTES} minutes: "
            "trim it to the part where the head turns."
        )
