"""Tell a hand-held camera from a fixed one."""

from collections.abc import Sequence
from math import comb

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image, Mask
from facesynth.base.imaging import (
    band_passed,
    grey,
    thumbnail,
    with_side,
)
from facesynth.base.progress import Report, counted
from facesynth.base.threads import thread_map
from facesynth.prepare.align import align, surround
from facesynth.prepare.detail import Layers, Stack
from facesynth.prepare.frame import (
    Placement,
)
from facesynth.prepare.sizes import at_rest
from facesynth.prepare.stacks import usual_side

SIDE = 384
NARROWEST = 54
"""Photos with fewer pixels across show too little background to go by."""
FAINT, CLEAR = 0.02, 0.3
"""The agreement in detail that a bare wall and shoulders give, and that a still background does."""
SWAY = (0, 0.02, 0.07), (0, 0.05, 0.12)
"""From each of these agreements, a fit gains less than this by following a sitter's shoulders."""
FEWEST_TO_VOTE = 5
_DOING = "Checking the camera"


def camera_movement(images: Sequence[Image], report: Report) -> list[Placement] | None:
    """Where the mean camera's frame lies in each photo, or None unless the camera clearly moved."""
    side = min(SIDE, usual_side(images))
    greys = [with_side(255 * grey(image), side) for image in counted(images, _DOING, report)]
    same_rim = _same_rim(greys)
    if same_rim.all() or np.median([min(levels.shape) for levels in greys]) < NARROWEST:
        return None
    resting = at_rest(greys)
    as_taken = _overlaid(greys, resting, report)
    before = _agreement(as_taken, report)
    # With little background, a fit would follow swaying shoulders, so faint evidence must do.
    if len(greys) < FEWEST_TO_VOTE:
        is_fixed = before.mean() > FAINT and _is_mostly_bare(greys)
    else:
        is_fixed = FAINT < before.mean() < CLEAR and _share_in_place(as_taken, report) > 0.3
    if is_fixed:
        return None
    placements = align(greys, resting, report)
    after = _agreement(_overlaid(greys, placements, report), report)
    # Among few photos, the fit can line up a head or a shoulder by itself.
    chance = 0.7 / comb(len(greys), 2) ** 1.5
    usual = max(before.mean(), 0)
    all_moved = same_rim.mean() < 0.5 and after.mean() > usual + np.interp(usual, *SWAY) + chance
    one_moved = ((after > CLEAR) & (after > before + 0.1)).any()
    return placements if all_moved or one_moved else None


def _same_rim(greys: Sequence[Floats]) -> Mask:
    """Which photos have the usual pixels all along their edge, as they do on a turntable.

    A plain wall looks the same from a shaken camera too, but the shoulders at the edge do not.
    """
    small = np.array([thumbnail(levels, (48, 48)) for levels in greys])
    rim = np.pad(np.zeros((42, 42), dtype=bool), 3, constant_values=True)
    change = small[:, rim] - np.median(small[:, rim], axis=0)
    flicker = np.median(change, axis=1, keepdims=True).clip(-5, 5)
    most, nearly_all = np.quantile(np.abs(change - flicker), [0.7, 0.98], axis=1)
    return np.asarray((most < 1) & (nearly_all < 3))


def _is_mostly_bare(greys: Sequence[Floats]) -> bool:
    """Whether the top corners, which a head leaves free, show next to nothing."""
    corners = [
        g[: len(g) // 3, part]
        for g in greys
        for part in (np.s_[: g.shape[1] // 6], np.s_[-g.shape[1] // 6 :])
    ]
    return bool(
        np.median([np.quantile(np.abs(band_passed(corner, 0.8)), 0.6) for corner in corners]) < 0.4
    )


def _overlaid(greys: Sequence[Floats], placements: Sequence[Placement], report: Report) -> Stack:
    return Layers(greys, placements, usual_side(greys), report).stack(placements, report)


def _agreement(stack: Stack, report: Report) -> Floats:
    return np.array(
        [stack.agreement(i) for i in counted(range(len(stack.details)), _DOING, report)]
    )


def _share_in_place(stack: Stack, report: Report) -> float:
    """The share of photos whose surroundings no shift of up to 3 pixels would match better."""
    weight = surround(stack.total.shape)

    def is_in_place(index: int) -> bool:
        own, others = stack.details[index] * weight, stack.others(index)[0]
        matches = cv2.matchTemplate(others[2:-2, 2:-2], own[5:-5, 5:-5], cv2.TM_CCORR)
        return bool(matches.argmax() == matches.size // 2)

    return float(np.mean(thread_map(is_in_place, range(len(stack.details)), _DOING, report)))
