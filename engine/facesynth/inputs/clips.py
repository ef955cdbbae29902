"""From a video or an animation to its key frames."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from facesynth.base.photos import WORKING_SIDE, Loaded, Photo
from facesynth.base.progress import Report
from facesynth.inputs.fades import faded
from facesynth.inputs.frames import Clip, Frame, Picture
from facesynth.inputs.keyframes import choose, glimpse
from facesynth.inputs.scanning import TICK, scan

_SEEK_SECONDS = 3
"""Across a shorter gap, decoding on is quicker than a seek, which starts at an earlier frame."""


def key_frames(clip: Clip, name: str, count: int, report: Report) -> Loaded:
    """At most `count` sharp frames, well spread in pose, named after the clip and their time."""
    seen = scan(clip, name, 0, math.inf, report)
    usable = np.flatnonzero(~faded(np.array([grey.std() for grey in seen.greys])))
    glimpses = [glimpse(np.dstack(3 * [seen.greys[i]])) for i in usable]
    times = seen.times[usable[choose(glimpses, count, report)]].tolist()
    notices: tuple[str, ...] = ()
    if clip.is_damaged:
        notices = (
            f"{name} is damaged or incomplete: what could be read, up to "
            f"{seen.times[-1]:.1f} s, is used.",
        )
    pictures = seen.pictures or dict(pictures_at(clip, times, report))
    photos = [Photo(f"{name} at {t:.3f} s", pictures[t].shown(WORKING_SIDE), time=t) for t in times]
    return Loaded(tuple(photos), notices)


def pictures_at(
    clip: Clip, times: Sequence[float], report: Report
) -> Iterator[tuple[float, Picture]]:
    """The first frame at or after each of these rising times, once, with its own time."""
    frames: Iterator[Frame] = iter(())
    reached = -math.inf
    for done, wanted in enumerate(times):
        if wanted - reached > _SEEK_SECONDS:
            frames = clip.frames(wanted, wanted)
        while reached < wanted - TICK and (frame := next(frames, None)):
            report("Reading key frames", done / len(times))
            reached = frame.time
            if reached >= wanted - TICK:
                yield reached, frame.picture()
