"""Steady hand-held photos, and know when the camera was fixed."""

from collections.abc import Sequence
from math import comb

import cv2
import numpy as np

from facesynth.arrays import Floats, Image, Mask
from facesynth.prepare.align import align
from facesynth.prepare.detail import Layers, band, grey
from facesynth.prepare.exposure import exposed, gains
from facesynth.prepare.frame import Placement, cut_out, resized, shared_view, thumbnails, usual_side
from facesynth.prepare.sizes import at_rest
from facesynth.progress import Report, counted

SIDE = 384
NARROWEST = 54
"""Photos with fewer pixels across show too little background to go by."""
LEAST_VIEW = 0.3
"""Photos that share less than this part of their shorter side were not lined up after all."""


def steadied(images: Sequence[Image], report: Report) -> list[Image] | None:
    """The photos lined up, in one frame and at one exposure; None if they should be left alone."""
    placements = camera_movement(images, report)
    if placements is None:
        return None
    low, high = shared_view(images, placements)
    shorter = min(min(image.shape[:2]) / max(image.shape) for image in images)
    if min((high - low).real, (high - low).imag) < LEAST_VIEW * shorter:
        return None
    side = round(
        np.median([max(i.shape) * abs(p.turn) for i, p in zip(images, placements, strict=True)])
    )
    views = [
        cut_out(image, placement, low, high, side)
        for image, placement in zip(
            counted(images, "Framing the photos", report), placements, strict=True
        )
    ]
    for index, gain in enumerate(
        counted(list(gains(thumbnails(views, 48, report))), "Matching exposure", report)
    ):
        views[index] = exposed(views[index], gain)
    return views


def camera_movement(images: Sequence[Image], report: Report) -> list[Placement] | None:
    """Where the mean camera's frame lies in each photo, or None unless the camera clearly moved."""
    side = min(SIDE, usual_side(images))
    greys = [resized(grey(image), side) for image in counted(images, "Checking the camera", report)]
    same_rim = _same_rim(greys)
    if same_rim.all() or np.median([min(levels.shape) for levels in greys]) < NARROWEST:
        return None
    resting = at_rest(greys)
    before = _agreement(greys, resting, report)
    # On a bare wall, specks and grain that coincide at all can only mean a fixed camera.
    if before.mean() > 0.02 and _is_mostly_bare(greys):
        return None
    placements = align(greys, resting, report)
    after = _agreement(greys, placements, report)
    # Among few photos, the fit can line up a head or a shoulder by itself.
    chance = 0.2 / comb(len(greys), 2) ** 1.5
    all_moved = same_rim.mean() < 0.5 and after.mean() > 3.5 * (max(before.mean(), 0) + chance)
    one_moved = ((after > 0.3) & (after > before + 0.1)).any()
    return placements if all_moved or one_moved else None


def _same_rim(greys: Sequence[Floats]) -> Mask:
    """Which photos have the usual pixels along most of their edge, as they do on a turntable."""
    small = np.array([cv2.resize(g, (48, 48), interpolation=cv2.INTER_AREA) for g in greys])
    rim = np.pad(np.zeros((42, 42), dtype=bool), 3, constant_values=True)
    change = small[:, rim] - np.median(small[:, rim], axis=0)
    flicker = np.median(change, axis=1, keepdims=True).clip(-5, 5)
    return np.asarray(np.quantile(np.abs(change - flicker), 0.7, axis=1) < 1)


def _is_mostly_bare(greys: Sequence[Floats]) -> bool:
    """Whether the top corners, which a head leaves free, show next to nothing."""
    corners = [
        g[: len(g) // 3, part]
        for g in greys
        for part in (np.s_[: g.shape[1] // 6], np.s_[-g.shape[1] // 6 :])
    ]
    return bool(np.median([np.quantile(np.abs(band(corner)), 0.6) for corner in corners]) < 0.4)


def _agreement(greys: Sequence[Floats], placements: Sequence[Placement], report: Report) -> Floats:
    stack = Layers(greys, placements, usual_side(greys), report).stack(placements, report)
    photos = counted(range(len(greys)), "Checking the camera", report)
    return np.array([stack.agreement(index) for index in photos])
