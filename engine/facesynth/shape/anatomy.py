"""Which pixels take part in a nod, and about what: a head on a neck, before a room that stays."""

import cv2
import numpy as np

from facesynth.base.arrays import Floats
from facesynth.shape.angles import CAMERA_DISTANCE
from facesynth.shape.depth import Rotations
from facesynth.shape.parallax import Sweep
from facesynth.shape.silhouettes import Silhouettes
from facesynth.shape.surface import Surface

_PIVOT = 0.22
"""A nod turns about a point on the axis, between the ears: this many heights above the chin."""
_NECK = -0.35, -0.03
"""Where the neck starts and ends to bend, in heights of the head above the jaw's line."""
_JAW_SLOPE, _CHIN_AHEAD = 0.6, 0.8
"""That line rises from the chin, which is so many radii ahead, back to the axis."""
_HALO, _BARE_HALO = 0.2, 0.5
"""In radii, the width of the band round the silhouette in which the room stretches. On a bare wall
that does not show, so the band is wide enough to take stray hair along."""
_HALO_START = 0.2
"""The inner share of the band, which still moves whole."""
_BARE = 1.0, 3.0
"""The room's median detail, in levels of 255, at which it is bare and at which it is busy."""


def surfaces_of(
    sweep: Sweep,
    outline: Silhouettes,
    turn: Rotations,
    depths: list[Floats],
    pans: Floats,
    radius: float,
) -> tuple[Surface, ...]:
    """One for each photo. The `pans` are in radians from the front, and lengths in pixels.

    A turntable has no front and no jaw: its subject tips towards the camera from every side.
    """
    slope, pans = (0.0, 0 * pans) if sweep.is_closed else (_JAW_SLOPE, pans)
    rows, columns = depths[0].shape
    height, halo = max(outline.chin - outline.crown, 1), _halo(sweep, outline) * radius
    above = np.broadcast_to(outline.chin - np.arange(rows)[:, None], (rows, columns))
    surfaces = []
    for k, (mask, depth, pan) in enumerate(zip(outline.masks, depths, pans.tolist(), strict=True)):
        ahead = turn.offsets(k, columns) * np.sin(pan) + depth * np.cos(pan)
        jaw = slope * (_CHIN_AHEAD * radius - ahead.clip(0, _CHIN_AHEAD * radius))
        outside = cv2.distanceTransform((~mask).astype(np.uint8), cv2.DIST_L2, 5)
        arrays = (
            ahead,
            above - _PIVOT * height,
            _smooth_step((above - jaw) / height, *_NECK),
            1 - _smooth_step(np.minimum(outside - 1, halo), _HALO_START * halo, halo),
            (depth / radius + 1).clip(0) * mask,
        )
        as_floats = (array.astype(np.float32) for array in arrays)
        surfaces.append(Surface(pan, CAMERA_DISTANCE * radius, *as_floats))
    return tuple(surfaces)


def _halo(sweep: Sweep, outline: Silhouettes) -> float:
    above_chin = np.s_[:, : outline.chin + 1]
    detail = abs(np.array(sweep.details)[above_chin][~outline.masks[above_chin]])
    return float(np.interp(np.median(detail) if detail.size else 0, _BARE, (_BARE_HALO, _HALO)))


def _smooth_step(values: Floats, start: float, end: float) -> Floats:
    share = ((values - start) / (end - start)).clip(0, 1)
    return np.asarray(share * share * (3 - 2 * share))
