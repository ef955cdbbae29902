"""Key frames: from a clip's best stretch, evenly spread in pose, sharp, and typical of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.progress import Report
from facesynth.base.threads import serial_blas
from facesynth.inputs.keyframes.coverage import Coverage, Kind, between, coverage_of, displaced
from facesynth.inputs.keyframes.shots import shots
from facesynth.inputs.keyframes.tracking import Track, track

_SPACING = 12.0
"""Degrees between key frames. Motion is estimated well across this much."""
_FEWEST, _MOST = 9, 48
"""Even a small turn gets the first, since the background may move far more than the subject."""
_ALL_FRAMES = 1.5
"""Of up to this many times the frames needed all are taken: to skip one would double a gap."""

_BLUR_WEIGHT, _ODDNESS_WEIGHT, _LEAN_WEIGHT = 0.5, 1.0, 0.5
"""What a frame loses, in squared spacings, by the logarithm of its blur, by its look's distance
from those of like poses, and by being displaced."""


@dataclass(frozen=True, eq=False)
class Choice:
    frames: list[int]
    """The key frames, in order of time."""
    poses: dict[int, tuple[float, float]]
    """Pan and tilt of each frame of the shot, roughly in degrees, if they fill a plane."""


@serial_blas()
def choose(greys: Sequence[Image], count: int | None, report: Report) -> Choice:
    """Choose among small grey frames: `count` of them, or as many as the motion needs."""
    found = shots(greys)
    distinct = np.unique(np.concatenate(found)).tolist()
    if len(distinct) <= (count or _ALL_FRAMES * _FEWEST):
        return Choice(distinct, {})
    tracks = [(shot, track([greys[i] for i in shot], report)) for shot in found if len(shot) > 1]
    if not tracks:
        return Choice(_topped_up(distinct[:1], distinct, count or _FEWEST), {})
    shot, tracked, coverage = max(
        ((shot, tracked, coverage_of(tracked)) for shot, tracked in tracks),
        key=lambda candidate: candidate[2].extent * candidate[1].turning_share ** 2,
    )
    spread = _over_sheet if coverage.kind is Kind.SHEET else _along_line
    frames = shot[coverage.frames[spread(coverage, tracked, count)]].tolist()
    poses = {
        int(i): (pan, tilt) for i, (pan, tilt, _) in zip(shot, tracked.poses.tolist(), strict=True)
    }
    return Choice(
        _topped_up(frames, distinct, count or 2), poses if coverage.kind is Kind.SHEET else {}
    )


def _along_line(coverage: Coverage, tracked: Track, count: int | None) -> list[int]:
    """A frame for each of evenly spaced places, trading nearness against its flaws."""
    places, is_circle = coverage.places[:, 0], coverage.kind is Kind.CIRCLE
    length = 360 if is_circle else places[-1]
    wanted = count or min(max(round(length / _SPACING) + (not is_circle), _FEWEST), _MOST)
    if len(places) <= (count or _ALL_FRAMES * wanted):
        return list(range(len(places)))
    targets, spacing = np.linspace(0, length, wanted, endpoint=not is_circle, retstep=True)
    spacing += 1e-9
    costs = ((places - targets[:, None]) / spacing) ** 2 + _flaws(coverage, tracked, spacing)
    return sorted(set(costs.argmin(axis=1).tolist()))


def _over_sheet(coverage: Coverage, tracked: Track, count: int | None) -> list[int]:
    """From the middle on, again and again the frame farthest from those taken, less its flaws."""
    places = coverage.places
    spacing = min(_SPACING, np.ptp(places, axis=0).max() / (_FEWEST - 1))
    flaws, apart = _flaws(coverage, tracked, spacing), between(places, places) / spacing
    taken = [int((apart.mean(axis=0) + flaws).argmin())]
    while len(taken) < min(count or _MOST, len(places)):
        room = apart[taken].min(axis=0)
        is_open = room > (0 if count else 0.8)
        if not is_open.any():
            break
        taken.append(int(np.where(is_open, room - flaws, -math.inf).argmax()))
    return taken


def _flaws(coverage: Coverage, tracked: Track, spacing: float) -> Floats:
    """Each frame's blur, oddness and lean, beside the shot's frames of like pose.

    A blink, an open mouth or a hand makes a frame unlike most others of its pose.
    """
    frames = coverage.frames
    if coverage.kind is Kind.CIRCLE:
        others, apart = frames, between(coverage.places, coverage.places)
    else:
        others, apart = np.arange(len(tracked.poses)), between(tracked.poses[frames], tracked.poses)
    flaws = []
    for frame, is_near in zip(frames, apart <= spacing / 2, strict=True):
        near = others[is_near]
        blur = math.log(tracked.sharpness[near].max() / tracked.sharpness[frame])
        oddness = np.median(tracked.distances[frame, near])
        flaws.append(_BLUR_WEIGHT * blur + _ODDNESS_WEIGHT * oddness)
    is_displaced = displaced(tracked)[frames] & (coverage.kind is Kind.PASS)
    return np.asarray(flaws + _LEAN_WEIGHT * is_displaced)


def _topped_up(frames: list[int], distinct: list[int], count: int) -> list[int]:
    """Where more were asked for: the frames between these, and then those nearest in time."""
    spare = np.setdiff1d(distinct, frames)
    frames = list(frames)
    while len(frames) < count:
        is_within = (min(frames) < spare) & (spare < max(frames))
        room = np.abs(spare[:, None] - frames).min(axis=1)
        best = int(np.where(is_within, room, -room).argmax())
        frames.append(int(spare[best]))
        spare = np.delete(spare, best)
    return sorted(frames)
