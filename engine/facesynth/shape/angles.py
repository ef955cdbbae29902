"""Each photo's pan, from how points of the head travel: structure from motion about one axis."""

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Mask
from facesynth.base.imaging import blurred, lab
from facesynth.shape.parallax import Sweep
from facesynth.shape.sections import Sections
from facesynth.shape.silhouettes import Silhouettes

_SPAN = 2
"""Points are tracked over this many gaps each way."""
_ROUND_TRIP = 0.6
"""Pixels. A track ends where the flow back misses its start by more."""
_FEWEST_TRACKS = 20
_TRACKING_NOISE = 0.15
"""Pixels. No tracks are trusted to be more exact."""
_ROUNDNESS = 6.0
"""The weight of a radian's departure from what a round head would give, against the tracks."""
_DESCENTS, _STEP_SHARES, _NUDGE = 4, (0, 0.1, 0.3, 1), 1e-6
"""Steps of the fit, the shares of each that are tried, and the radians that measure a slope."""
_MIDDLE = 0.5
"""Roundness is measured within this share of the radius, where the surface faces the camera."""
CAMERA_DISTANCE = 16.0
"""In radii of the head, about 1.5 m. The near side looks larger, and so seems to turn further."""
_MIRROR_POWER = 12
"""Pairs of photos vote for the front by their likeness to this power, so the best few decide."""
_WIDEST_PAIR = 1.2
"""Radians. Photos further apart than this show different sides of the hair, and do not vote."""


def skull_rows(outline: Silhouettes) -> slice:
    """The rows in which the head is widest: without the crown and the jaw."""
    height = outline.chin - outline.crown
    return slice(outline.crown + height // 4, outline.chin - height // 5 + 1)


def find_steps(sweep: Sweep, outline: Silhouettes) -> Floats:
    """(m,), the angle of each gap in radians. It is positive if the face moves to the right.

    A point at (X, Z) shows at x = X cos θ + Z sin θ + t in the photo at θ. Less their mean, the x
    of a track therefore lie in the plane that cos θ and sin θ span (Tomasi and Kanade, 1992). The
    angles are those that best fit all tracks. Where the tracks say little, the head is round.
    """
    steps = _fitted_to_tracks(sweep, outline, _steps_if_round(sweep, outline))
    if sweep.is_closed:
        return np.asarray(steps * 2 * np.pi / max(abs(steps.sum()), np.pi))
    return steps * (1 - 1 / CAMERA_DISTANCE)


def _fitted_to_tracks(sweep: Sweep, outline: Silhouettes, rough: Floats) -> Floats:
    windows = [
        (np.arange(k - _SPAN, k + _SPAN) % len(rough), spread)
        for k in range(len(sweep.images))
        if (sweep.is_closed or _SPAN <= k <= len(rough) - _SPAN)
        and (spread := _spread_of_tracks(sweep, outline, k)) is not None
    ]
    if not windows:
        return rough
    gaps, spreads = map(np.array, zip(*windows, strict=True))

    def misfit(steps: Floats) -> Floats:
        """Of k candidates (k, m), as rows."""
        angles = np.pad(steps[:, gaps].cumsum(axis=2), ((0, 0), (0, 0), (1, 0)))
        plane = np.linalg.qr(np.stack([np.cos(angles), np.sin(angles)], axis=3)).Q
        off_plane = spreads - plane @ (plane.mT @ spreads)
        return np.hstack([off_plane.reshape(len(steps), -1), _ROUNDNESS * (steps - rough)])

    # Gauss-Newton, with all the nudges of its Jacobian in one call.
    steps, shares = rough, np.array(_STEP_SHARES)[:, None]
    for _ in range(_DESCENTS):
        here, *nudged = misfit(steps + _NUDGE * np.eye(len(steps) + 1, len(steps), -1))
        tried = steps - shares * np.linalg.lstsq((nudged - here).T / _NUDGE, here)[0]
        steps = tried[np.square(misfit(tried)).sum(axis=1).argmin()]
    return steps


def _steps_if_round(sweep: Sweep, outline: Silhouettes) -> Floats:
    """On a cylinder, a point at x lies at the longitude asin((x - centre) / radius)."""
    rows = skull_rows(outline)
    sections = Sections.of(outline.masks[:, rows])
    centres, radii = sections.centres[..., None], sections.radii[..., None]
    columns, steps = np.arange(sweep.images.shape[2]), np.zeros(len(sweep.forward))
    for k in range(len(sweep.images)):
        for side, flow in sweep.flows_of(k).items():
            j = sweep.neighbour(k, side)
            start = (columns - centres[k]) / radii[k]
            end = (columns + flow[rows, :, 0] - centres[j]) / radii[j]
            if (facing := (abs(start + end) < 2 * _MIDDLE) & outline.masks[k, rows]).any():
                longitudes = np.arcsin(np.clip([start[facing], end[facing]], -1, 1))
                steps[k if side > 0 else j] += side * np.median(np.diff(longitudes, axis=0)) / 2
    return steps


def _spread_of_tracks(sweep: Sweep, outline: Silhouettes, k: int) -> Floats | None:
    """A square root of the covariance of the x of tracks through photo k, in units of their noise.

    What varies with height alone is left out: that is the head leaning to one side.
    """
    seeds = np.argwhere(outline.masks[k, : outline.chin])[::3, ::-1].astype(np.float32)
    if len(seeds) < _FEWEST_TRACKS:
        return None
    places: dict[int, Floats] = {0: seeds}
    is_sound = np.ones(len(seeds), bool)
    for side in (1, -1):
        for gap in range(_SPAN):
            here, there = (sweep.neighbour(k, side * i) for i in (gap, gap + 1))
            move = _at(sweep.flows_of(here)[side], places[side * gap])
            end = places[side * (gap + 1)] = places[side * gap] + move
            miss = np.linalg.norm(move + _at(sweep.flows_of(there)[-side], end), axis=1)
            is_sound &= (miss < _ROUND_TRIP) & (_at(_inner(outline.masks[there]), end) > 0.5)
    if is_sound.sum() < _FEWEST_TRACKS:
        return None
    tracks = np.array([places[i][is_sound, 0] for i in sorted(places)], float).T
    lean = np.column_stack([np.ones(len(tracks)), seeds[is_sound, 1]])
    weights = np.ones((len(tracks), 1))
    for _ in range(4):  # Cauchy weights, by iterated least squares.
        centred = tracks - lean @ np.linalg.lstsq(lean * weights, tracks * weights)[0]
        variances, axes = np.linalg.eigh((centred * weights**2).T @ centred / (weights**2).sum())
        misses = ((centred @ axes[:, :-2]) ** 2).sum(axis=1, keepdims=True)
        weights = (1 + misses / (np.median(misses) + 1e-9)) ** -0.5
    noise = variances[:-2].sum() + _TRACKING_NOISE**2
    return np.asarray(axes * np.sqrt(variances.clip(0) / noise))


def _inner(mask: Mask) -> Floats:
    """1 on the mask, but for its rim, where the head slides over its own outline."""
    return np.asarray(cv2.erode(mask.astype(np.float32), np.ones((5, 5), np.uint8)))


def _at(field: Floats, points: Floats) -> Floats:
    return np.asarray(cv2.remap(field, points[None], None, cv2.INTER_LINEAR)[0])


def find_front(sweep: Sweep, outline: Silhouettes, angles: Floats) -> float:
    """The angle at which the head faces the camera: photos either side of it mirror each other."""
    rows = slice(skull_rows(outline).start, outline.chin + 1)
    colours = [lab(image) for image in sweep.images]
    faces = np.array([(blurred(c, 1) - blurred(c, 4))[rows] for c in colours])
    faces *= np.array([_inner(mask)[rows, :, None] for mask in outline.masks])
    faces /= np.sqrt((faces**2).sum(axis=(1, 2, 3), keepdims=True)) + 1e-6
    # Convolving two rows compares one with the other's mirror image, about every axis at once.
    spectra = np.fft.rfft(faces, 2 * faces.shape[2], axis=2).transpose(2, 0, 1, 3)
    spectra = spectra.reshape(*spectra.shape[:2], -1)
    alike = np.fft.irfft(spectra @ spectra.mT, axis=0).max(axis=0)
    middles = np.add.outer(angles, angles) / 2
    weights = (alike.clip(0) / (alike.max() + 1e-9)) ** _MIRROR_POWER + 1e-12
    weights *= abs(np.subtract.outer(angles, angles)) < _WIDEST_PAIR
    return float(np.average(middles, weights=weights))
