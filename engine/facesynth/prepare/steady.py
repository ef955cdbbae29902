"""Bring hand-held photos into one frame and to one exposure."""

from collections.abc import Sequence

import numpy as np

from facesynth.base.arrays import Image
from facesynth.base.progress import Report, counted
from facesynth.prepare.camera import camera_movement
from facesynth.prepare.exposure import exposed, gains
from facesynth.prepare.frame import (
    cut_out,
    shared_rectangle,
)
from facesynth.prepare.margins import widened
from facesynth.prepare.stacks import thumbnails

LEAST_VIEW = 0.3
"""Photos that share less than this part of their shorter side were not lined up after all."""


def steadied(images: Sequence[Image], report: Report) -> list[Image] | None:
    """The photos lined up, in one frame and at one exposure; None if they should be left alone."""
    placements = camera_movement(images, report)
    if placements is None:
        return None
    shared = shared_rectangle(images, placements)
    shorter = min(min(image.shape[:2]) / max(image.shape) for image in images)
    if min(shared.size.real, shared.size.imag) < LEAST_VIEW * shorter:
        return None
    frame = widened(shared, images, placements, report)
    photos = list(zip(images, placements, strict=True))
    side = round(np.median([max(image.shape) * at.scale for image, at in photos]))
    views = [cut_out(*p, frame, side) for p in counted(photos, "Framing the photos", report)]
    for index, gain in enumerate(
        counted(list(gains(thumbnails(views, 48, report))), "Matching exposure", report)
    ):
        views[index] = exposed(views[index], gain)
    return views
