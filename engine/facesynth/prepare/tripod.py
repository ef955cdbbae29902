"""Quick signs that the camera was fixed, or held on its subject, which spare any fitting."""

from collections.abc import Sequence
from itertools import accumulate

import cv2
import numpy as np

from facesynth.base.arrays import Image, Mask
from facesynth.base.imaging import as_levels, thumbnail
from facesynth.base.progress import Report, counted
from facesynth.prepare.detail import oblique_part, upright_part
from facesynth.prepare.frame import Placement
from facesynth.prepare.overlay import Details, Overlay
from facesynth.prepare.stacks import median_of

FAINT, CLEAR = 0.025, 0.3
"""The agreement in fine detail that a bare wall and shoulders give, and a cluttered room does."""
DIRECTION_SHARE = 1 / 3
"""Of a still scene's agreement, its detail in any one direction has more than this share."""
SEARCH, EDGE = 3, 2
"""Pixels: how far a better place for a photo is looked for, and the edge that is left out."""
SHARE_IN_PLACE = 0.3
"""Where shoulders are all there is to go by, they sway out of place in many of the photos."""
RIM_SIDE, RIM_WIDTH = 48, 3
"""Pixels. At this size, noise has averaged out."""
FLICKER = 5
"""Grey levels, of 255, by which the light may change from photo to photo."""
RIM_QUANTILES, RIM_LEVELS = (0.7, 0.98), (1, 3)
"""Most of a still rim is within one grey level of its usual value, and nearly all within three."""


def has_still_rim(greys: Sequence[Image]) -> Mask:
    """Which photos, in grey, have the usual pixels at their edge, as on a turntable.

    A plain wall looks the same from a shaken camera too, but the shoulders at the edge do not.
    """
    rim = np.ones((RIM_SIDE, RIM_SIDE), dtype=bool)
    rim[RIM_WIDTH:-RIM_WIDTH, RIM_WIDTH:-RIM_WIDTH] = False
    levels = 255 * np.array([thumbnail(as_levels(each), rim.shape)[rim] for each in greys])
    change = levels - median_of(levels)
    flicker = np.median(change, axis=1, keepdims=True).clip(-FLICKER, FLICKER)
    spread = np.quantile(np.abs(change - flicker), RIM_QUANTILES, axis=1)
    return np.asarray((spread.T < RIM_LEVELS).all(axis=1))


def is_block_grid(fine: Details, as_taken: Overlay, resting: Sequence[Placement]) -> bool:
    """Whether what coincides is the grid of JPEG's blocks, which goes wherever the camera points.

    It shows in small photos with little noise. Its upright edges coincide, and nothing oblique.
    """
    least = DIRECTION_SHARE * as_taken.agreement
    return (
        as_taken.agreement > FAINT / 2
        and fine.filtered(oblique_part).overlaid(resting).agreement < least
        and fine.filtered(upright_part).overlaid(resting).agreement > least
    )


def is_held_in_place(as_taken: Overlay, still_rim: Mask, report: Report) -> bool:
    """Whether fine detail coincides as the photos were taken, and no slight shift does better.

    Before a clear background that must hold for every photo, since one may have been bumped.
    """
    agreement = as_taken.agreement
    if agreement < CLEAR and np.median(still_rim):
        return True
    if agreement < FAINT:
        return False
    indices = counted(range(len(as_taken.details)), "Checking the camera", report)
    in_place = (_is_in_place(as_taken, index) for index in indices)
    if agreement > CLEAR:
        return all(in_place)
    return any(count > SHARE_IN_PLACE * len(as_taken.details) for count in accumulate(in_place))


def _is_in_place(overlay: Overlay, index: int) -> bool:
    inset = EDGE + SEARCH
    own = overlay.details[index][inset:-inset, inset:-inset]
    others = overlay.others(index)[0][EDGE:-EDGE, EDGE:-EDGE]
    matches = cv2.matchTemplate(others, own, cv2.TM_CCORR)
    return bool(matches.argmax() == matches.size // 2)
