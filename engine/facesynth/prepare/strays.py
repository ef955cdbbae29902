"""Find photos that do not belong. Every measure is set against the other photos."""

from collections.abc import Sequence

import numpy as np

from facesynth.base.arrays import Image
from facesynth.base.imaging import (
    band_passed,
    grey,
    shape_with_side,
    thumbnail,
    with_side,
)
from facesynth.base.progress import Report
from facesynth.base.threads import thread_map
from facesynth.prepare.patch_match import DOING, PatchMatcher
from facesynth.prepare.stacks import thumbnails

FEWEST = 5
"""Among fewer photos than this, nobody can say which is the odd one."""
BLANK = 0.25
"""The share of the usual contrast below which a photo is blank."""
BLURRED = 0.55
"""The share of the usual sharpness below which a photo is badly blurred."""
UNUSUAL = 1.5
"""Photos that are less strange than this are not tried upside down."""
STRANGE = 2.6
"""How many times harder than usual a photo must be to match, to be someone else."""
STRANGE_IF_STEADIED = 3.3
"""Steadying against a bare wall can leave a good photo out of line, and so harder to match."""
FEWEST_FOR_STRANGE = 7
"""Fewer photos show too little of the subject to tell a new side of it from someone else."""
TURNED = 0.65
"""Turning a photo round must cut its strangeness to this share, for it to be upside down."""


def find_strays(images: Sequence[Image], steadied: bool, report: Report) -> dict[int, str]:
    """The reason why each stray does not belong, by its index among images of one frame."""
    if len(images) < FEWEST:
        return {}
    measures = np.array(thread_map(_measure, images, "Checking the photos", report))
    contrast, sharpness = (measures / np.median(measures, axis=0)).T
    reasons = {int(i): "it is badly blurred" for i in np.flatnonzero(sharpness < BLURRED)}
    reasons |= {int(i): "it is almost blank" for i in np.flatnonzero(contrast < BLANK)}
    rest = [index for index in range(len(images)) if index not in reasons]
    if len(rest) >= FEWEST - 1:
        limit = STRANGE_IF_STEADIED if steadied else STRANGE
        if len(rest) < FEWEST_FOR_STRANGE:
            limit = np.inf
        matcher = PatchMatcher(thumbnails([images[index] for index in rest], 96, report), report)
        found = thread_map(lambda i: _mismatch(matcher, i, limit), range(len(rest)), DOING, report)
        reasons |= {index: why for index, why in zip(rest, found, strict=True) if why}
    # Where half the photos look odd, the fault lies with the measure and not with them.
    return reasons if 2 * len(reasons) < len(images) else {}


def is_blank(image: Image) -> bool:
    """Whether it shows nothing but noise of a few levels, whatever the other photos show."""
    return bool(np.ptp(with_side(image, 32), axis=(0, 1)).max() < 6)


def _measure(image: Image) -> tuple[float, float]:
    """Contrast and sharpness, in the middle of the frame, where the subject is."""
    levels = 255 * grey(thumbnail(image, shape_with_side(160, image.shape)))
    middle = tuple(slice(size // 8, size - size // 8) for size in levels.shape)
    fine, coarse = (float(band_passed(levels, sigma)[middle].std()) + 0.01 for sigma in (0.7, 2.8))
    return float((levels[middle].std() + 0.01) / (levels.mean() + 20)), fine / coarse


def _mismatch(matcher: PatchMatcher, index: int, limit: float) -> str | None:
    strangeness = matcher.strangeness(index)
    if strangeness < UNUSUAL:
        return None
    if matcher.strangeness(index, upside_down=True) < TURNED * strangeness:
        return "it is upside down"
    if strangeness > limit:
        return "it is unlike all the others, and may show someone or something else"
    return None
