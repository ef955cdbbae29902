"""One pass through a clip, which keeps a small grey copy of its frames and, if they fit, more."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from facesynth.base.arrays import Floats, Image
from facesynth.base.errors import FaceSynthError
from facesynth.base.progress import Report
from facesynth.inputs.frames import Clip, Picture
from facesynth.inputs.source import MAX_VIDEO_MINUTES, TICK

Preview: TypeAlias = Callable[[Image], None]
"""Is shown a small copy of each frame that is looked at, as the clip is read."""

GLIMPSE_SIDE = 320
"""The longer side, in pixels, at which frames are tracked and their sharpness is judged."""

MAX_GLIMPSES = 1500
"""Of a clip with more frames, at most this many are looked at, evenly in time."""

HELD_BYTES = 256 * 2**20
"""Frames are held at working size while they fit in this. Otherwise key frames are decoded anew."""

_FEW_FRAMES = 120
_TRACKING_INTERVAL = 0.06
"""Seconds. A head moves little in this time, so only a short clip has every frame looked at."""


@dataclass(frozen=True, eq=False)
class Scan:
    times: Floats
    """(frames,), in seconds."""
    greys: list[NDArray[np.uint8]]
    """Each (height, width). Where the clip changes shape, the middle that all frames cover."""
    pictures: dict[float, Picture]
    """By time, or empty if they did not fit or the clip was only skimmed."""
    is_skimmed: bool
    """The span was so long that frames lie farther apart than suits tracking."""


def scan(
    clip: Clip, name: str, start: float, end: float, report: Report, preview: Preview | None = None
) -> Scan:
    """Look through the frames from `start` to `end`, in seconds."""
    span = max(min(end, clip.duration) - start, 0)
    _check_length(span, name)
    interval = max(min(span / _FEW_FRAMES, _TRACKING_INTERVAL), span / MAX_GLIMPSES, TICK)
    seen: list[tuple[float, NDArray[np.uint8]]] = []
    pictures, room = {}, 0 if interval > _TRACKING_INTERVAL else HELD_BYTES
    for time, picture_of in clip.frames(start, end):
        elapsed = max(time - start, 0)
        report("Scanning the clip", elapsed / max(span, elapsed + 1))
        _check_length(elapsed, name)
        if time > end + TICK:
            break
        if time < (seen[-1][0] + interval if seen else start - TICK):
            continue
        pictures[time] = picture = picture_of()
        glimpse = picture.shown(GLIMPSE_SIDE)
        seen.append((time, np.asarray(cv2.cvtColor(glimpse, cv2.COLOR_RGB2GRAY), np.uint8)))
        if preview:
            preview(glimpse)
        if (room := room - picture.nbytes) < 0:
            pictures.clear()
        if len(seen) > MAX_GLIMPSES:  # The file did not state its duration.
            seen, interval = seen[::2], 2 * elapsed / MAX_GLIMPSES
    if not seen:
        raise FaceSynthError(f"{name} has no frames from {start:g} to {end:g} s.")
    times, greys = zip(*seen, strict=True)
    return Scan(
        np.array(times), _of_one_shape(list(greys)), pictures, interval > _TRACKING_INTERVAL
    )


def _of_one_shape(greys: list[NDArray[np.uint8]]) -> list[NDArray[np.uint8]]:
    shapes = np.array([grey.shape for grey in greys])
    height, width = least = shapes.min(axis=0)
    corners = (shapes - least) // 2
    return [g[y : y + height, x : x + width] for g, (y, x) in zip(greys, corners, strict=True)]


def _check_length(seconds: float, name: str) -> None:
    if round(seconds) > 60 * MAX_VIDEO_MINUTES:
        raise FaceSynthError(
            f"{name} is longer than the limit of {MAX_VIDEO_MINUTES} minutes: "
            "trim it to the part where the head turns, as --trim does."
        )
