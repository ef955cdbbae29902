"""From a video or an animation to its key frames."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np

from facesynth.base.errors import FaceSynthError
from facesynth.base.photos import WORKING_SIDE, Loaded, Photo
from facesynth.base.progress import Report
from facesynth.inputs.animation import open_animation
from facesynth.inputs.files import File
from facesynth.inputs.frames import Clip, Frame, Picture
from facesynth.inputs.keyframes.choice import Choice, choose
from facesynth.inputs.scanning import Preview, Scan, scan
from facesynth.inputs.source import TICK, ClipUse, Source
from facesynth.inputs.stills import Unreadable

_SEEK_SECONDS = 3
"""Across a shorter gap, decoding on is quicker than a seek, which starts at an earlier frame."""

_MARGIN_SECONDS = 4
"""A stretch that was found among few of a long clip's frames may reach this much farther."""

_HELD_POSE = 0.1
"""Seconds. A frame this near to a tracked shot has the pose of its end."""


@dataclass(frozen=True, eq=False)
class KeyFrames(Loaded):
    use: ClipUse = field(kw_only=True)


def open_clip(path: Path) -> AbstractContextManager[Clip]:
    """Failures, in the block too, raise `Unreadable`."""
    if not File(path).is_video:
        return open_animation(path)
    from facesynth.inputs.video import open_video  # PyAV is slow to import.

    return open_video(path)


@contextmanager
def readable(name: str) -> Iterator[None]:
    """For a clip that is asked for on its own, and so cannot just be skipped."""
    try:
        yield
    except Unreadable as reason:
        raise FaceSynthError(f"Cannot read {name}: {reason}.") from reason


def key_frames(
    path: Path, name: str, source: Source, report: Report, preview: Preview | None = None
) -> KeyFrames:
    """The frames of one clip that the source asks for, named after the clip and their time."""
    with open_clip(path) as clip:
        start, end = source.trim or (0, math.inf)
        seen = scan(clip, name, start, end, report, preview)
        last = float(seen.times[-1])
        seen, choice = _chosen(seen, source, partial(scan, clip, name, report=report), report)
        times = _with_picks(seen.times[choice.frames].tolist(), source)
        duration = clip.duration or _last_time(clip, last, report)
        if max(source.picks, default=0) > duration + TICK:
            raise FaceSynthError(
                f"{name} has no frame at {max(source.picks):g} s: it lasts {duration:g} s."
            )
        pictures = {time: seen.pictures[time] for time in times if time in seen.pictures}
        pictures |= pictures_at(clip, [time for time in times if time not in pictures], report)
    pictures = dict(sorted(pictures.items()))
    poses = _poses_at(list(pictures), seen, choice)
    photos = tuple(
        Photo(f"{name} at {time:.3f} s", picture.shown(WORKING_SIDE), time=time, tracked_pose=pose)
        for (time, picture), pose in zip(pictures.items(), poses, strict=True)
    )
    damage = f"{name} is damaged or incomplete: what could be read, up to {last:.1f} s, is used."
    trim = (float(start), float(max(min(end, duration), *pictures))) if source.trim else None
    use = ClipUse(name, duration, trim, source.key_frames, bool(source.picks), path)
    return KeyFrames(photos, (damage,) if clip.is_damaged else (), use=use)


def pictures_at(
    clip: Clip, times: Sequence[float], report: Report
) -> Iterator[tuple[float, Picture]]:
    """The first frame at or after each of these rising times, or else the last, with its own time.

    Each frame is given once.
    """
    frames: Iterator[Frame] = iter(())
    reached = -math.inf
    for done, wanted in enumerate(times):
        if wanted - reached > _SEEK_SECONDS:
            frames = clip.frames(wanted, wanted)
        found = None
        while reached < wanted - TICK and (frame := next(frames, None)):
            report("Reading key frames", done / len(times))
            found, reached = frame, frame.time
        if found:
            yield reached, found.picture()


def _chosen(
    seen: Scan, source: Source, scan_again: Callable[[float, float], Scan], report: Report
) -> tuple[Scan, Choice]:
    """Where a long clip was only skimmed, its best stretch gets a closer look."""
    choice = choose(seen.greys, source.key_frames, report)
    start, end = seen.times[[0, -1]].tolist()
    times = seen.times[choice.frames]
    inner = times[1:-1] if len(times) > 2 else times  # An end may lie anywhere in a long pause.
    margin = _MARGIN_SECONDS + np.median(np.diff(times, prepend=times[0]))
    first, last = max(start, inner[0] - margin), min(end, inner[-1] + margin)
    if not seen.is_skimmed or last - first > (end - start) / 2:
        return seen, choice
    seen = scan_again(first, last)
    return seen, choose(seen.greys, source.key_frames, report)


def _with_picks(chosen: list[float], source: Source) -> list[float]:
    times = list(source.frame_times or chosen)
    for swapped in source.swap_frames:
        if times:
            del times[int(np.abs(np.subtract(times, swapped)).argmin())]
    return sorted({*times, *source.swap_frames, *source.add_frames})


def _last_time(clip: Clip, known: float, report: Report) -> float:
    """Of a clip that does not state its duration, and has a frame at a known time."""
    for frame in clip.frames(known, math.inf):
        report("Finding the clip's end", 0)
        known = frame.time
    return known


def _poses_at(times: list[float], seen: Scan, choice: Choice) -> list[tuple[float, float] | None]:
    """Tracked poses for all of these frames, or if any lies outside the tracked shot, for none."""
    tracked = seen.times[list(choice.poses)]
    if (
        not choice.poses
        or times[0] < tracked[0] - _HELD_POSE
        or times[-1] > tracked[-1] + _HELD_POSE
    ):
        return [None] * len(times)
    pans, tilts = (
        np.interp(times, tracked, axis) for axis in np.transpose([*choice.poses.values()])
    )
    return list(zip(pans.tolist(), tilts.tolist(), strict=True))
