"""What a tracked shot covers: a full circle, a sheet of pans by tilts, or else one pass."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from facesynth.base.arrays import Floats, Indices, Mask
from facesynth.inputs.keyframes.looks import SAME_VIEW
from facesynth.inputs.keyframes.tracking import Track, alike, usual_step

_SHIFT_PER_RADIAN = 1.0
"""A subject that turns about a point within itself moves by no more radii than this."""
_LEAST_DISPLACEMENT, _DISPLACEMENT_RATIO = 0.1, 3
"""A frame is displaced if it has moved this many radii more, and this many times the usual."""

_LEAST_HEIGHT, _LEAST_ASPECT = 16, 0.22
"""A sheet's shorter extent: in degrees, and as a share of the longer."""
_WIDEST_HOLE = 0.38
"""As a radius, in shorter extents. A cross leaves holes of 0.25; a loop or an arch, 0.5 or more."""
_CELLS_ACROSS = 8
_PRICE_OF_A_FRAME = 0.0008
"""To be taken in, a second of a shot must add about a hundredth of the cells that it visits."""
_PRICE_OF_A_LEAN = 0.01
"""For each displaced frame within a stretch: the subject seldom comes back quite as it was."""

_PRICE_OF_TRAVEL = 0.1
"""A pass is made a degree wider at the cost of up to ten degrees of wandering."""
_WIDE_STEP, _FEW_WIDE_STEPS = 0.35, 45
"""Frames whose looks are this far apart, and yet span fewer degrees, are not of a dome's shape."""
_DEGREES_PER_DISTANCE = 25
"""About how far a head turns as its looks travel a distance of 1."""
_LEAST_LAP, _LAP_SHARE = 6.0, 0.5
"""A circle passes through looks that add up to this distance, and to this share of its shot's."""
_MOST_OF_A_TURN = 300
"""Tracked degrees. Past these, a look that is only roughly like an earlier one is that view."""
_REPEATED_SHARE = 0.8
"""A second lap has begun where this share of the frames to come show a view again."""


class Kind(Enum):
    PASS = auto()
    CIRCLE = auto()
    SHEET = auto()


@dataclass(frozen=True, eq=False)
class Coverage:
    kind: Kind
    frames: Indices
    """Those of the shot from which to take key frames."""
    places: Floats
    """Theirs in degrees: (frames, 2) on a sheet, and otherwise (frames, 1)."""

    @property
    def extent(self) -> float:
        """In degrees, summed over its directions."""
        return float(np.ptp(self.places, axis=0).sum())


def coverage_of(track: Track) -> Coverage:
    if track.is_one_way and (circle := _circle(track)):
        return circle
    frames = np.flatnonzero(~displaced(track))
    if not track.is_one_way:
        stretch = frames[_richest_stretch(track.poses[frames, :2], frames)]
        if _fills_a_plane(track.poses[stretch, :2]):
            return Coverage(Kind.SHEET, stretch, track.poses[stretch, :2])
    widest = _widest_pass(track.poses, frames)
    is_lost = usual_step(track.distances) > _WIDE_STEP and widest.extent < _FEW_WIDE_STEPS
    return (_circle(track) or _whole(track.distances)) if is_lost else widest


def between(first: Floats, second: Floats) -> Floats:
    """The distances (n, m) between points (n, d) and (m, d)."""
    return np.asarray(np.linalg.norm(first[:, None] - second, axis=2))


def displaced(track: Track) -> Mask:
    """The frames in which the subject leans, or has otherwise moved more than turning explains."""
    moved, turned = (
        np.linalg.norm(values - np.median(values, axis=0), axis=1)
        for values in (track.placements, np.radians(track.poses))
    )
    excess = (moved - _SHIFT_PER_RADIAN * turned).clip(0)
    return np.asarray(excess > max(_LEAST_DISPLACEMENT, _DISPLACEMENT_RATIO * np.median(excess)))


def _circle(track: Track) -> Coverage | None:
    """One lap of a shot that goes one way, if it comes back to a view."""
    distances, travel = track.distances, _travel(track.distances)
    ahead = travel - travel[:, None]
    laps = np.where(distances < alike(distances), ahead, 0)
    if laps.max() < max(_LEAST_LAP, _LAP_SHARE * travel[-1]):
        return None
    start = int(np.unravel_index(laps.argmax(), laps.shape)[0])
    is_round = between(track.poses, track.poses) > _MOST_OF_A_TURN
    is_again = (distances < np.where(is_round, 2 * SAME_VIEW, SAME_VIEW)) & (ahead > _LEAST_LAP)
    is_repeat = np.asarray(is_again[start:].any(axis=0))
    share_to_come = np.cumsum(is_repeat[::-1])[::-1] / np.arange(len(travel), 0, -1)
    end = min(np.flatnonzero(is_repeat & (share_to_come >= _REPEATED_SHARE)), default=len(travel))
    frames = np.arange(start, end)
    # The dome follows a head or a vase all round. Of a car or a chair, only the looks tell.
    turned = np.linalg.norm(track.poses[frames] - track.poses[start], axis=1)
    along = turned if is_round[start, end - 1] else ahead[start, frames]
    lap = along[-1] * (1 + distances[start, end - 1] / ahead[start, end - 1])
    return Coverage(Kind.CIRCLE, frames, 360 * along[:, None] / lap)


def _whole(distances: Floats) -> Coverage:
    """All of a shot, placed by its looks alone."""
    travel = _travel(distances)[:, None]
    scale = min(_DEGREES_PER_DISTANCE, 360 / travel.max())
    return Coverage(Kind.PASS, np.arange(len(travel)), scale * travel)


def _travel(distances: Floats) -> Floats:
    """How far the looks have come, in strides so long that a pause's noise does not add up."""
    travel, anchor = np.zeros(len(distances)), 0
    for index in range(len(distances)):
        travel[index] = travel[anchor] + distances[anchor, index]
        if distances[anchor, index] > SAME_VIEW:
            anchor = index
    return travel


def _richest_stretch(poses: Floats, frames: Indices) -> slice:
    """The run of frames that visits many of the poses' cells in little time."""
    size = np.ptp(poses, axis=0) / _CELLS_ACROSS + 1e-9
    _, cells = np.unique(np.floor((poses - poses.min(axis=0)) / size), axis=0, return_inverse=True)
    visits = np.cumsum(np.eye(cells.max() + 1, dtype=np.int16)[cells.ravel()], axis=0)
    before = np.vstack([np.zeros_like(visits[:1]), visits[:-1]])
    shares = np.array([(visits > row).mean(axis=1) for row in before])
    kept = np.arange(len(frames))
    prices = _PRICE_OF_A_FRAME * kept + _PRICE_OF_A_LEAN * (frames - kept)
    gains = np.triu(shares - (prices - prices[:, None]))
    first, last = np.unravel_index(gains.argmax(), gains.shape)
    return slice(first, last + 1)


def _fills_a_plane(poses: Floats) -> bool:
    centred = poses - poses.mean(axis=0)
    shorter, longer = np.sort(np.ptp(centred @ np.linalg.eigh(centred.T @ centred)[1], axis=0))
    some = poses[:: len(poses) // 60 + 1]
    midpoints = (some[:, None] + some).reshape(-1, 2) / 2
    hole = between(midpoints, poses).min(axis=1).max()
    return bool(shorter >= max(_LEAST_HEIGHT, _LEAST_ASPECT * longer, hole / _WIDEST_HOLE))


def _widest_pass(poses: Floats, frames: Indices) -> Coverage:
    """The most direct run from one extreme to the other, between two of these frames."""
    travel = np.cumsum([0, *np.linalg.norm(np.diff(poses, axis=0), axis=1)])[frames]
    gains = between(poses[frames], poses[frames])
    gains -= _PRICE_OF_TRAVEL * np.abs(travel - travel[:, None])
    first, last = sorted(np.unravel_index(gains.argmax(), gains.shape))
    frames = np.arange(frames[first], frames[last] + 1)
    chord = poses[frames[-1]] - poses[frames[0]]
    places = (poses[frames] - poses[frames[0]]) @ chord / (np.linalg.norm(chord) + 1e-9)
    return Coverage(Kind.PASS, frames, places[:, None])
