"""Bring photos from a moving camera into one frame and to one exposure."""

from collections.abc import Sequence

import numpy as np

from facesynth.base.arrays import Image
from facesynth.base.imaging import cut
from facesynth.base.photos import Box
from facesynth.base.progress import Report, counted
from facesynth.base.spool import Spool
from facesynth.prepare.camera import choose_lock
from facesynth.prepare.exposure import exposed, gains
from facesynth.prepare.frame import cut_out, shared_rectangle
from facesynth.prepare.margins import widened
from facesynth.prepare.stacks import thumbnails
from facesynth.prepare.subject import find_subject

LEAST_SHARED = 0.3
"""Photos that share less than this part of their shorter side were not lined up after all."""
EXPOSURE_SIDE = 48
"""The longer side, in pixels, at which exposures are compared."""


def steadied(images: Sequence[Image], report: Report) -> list[Image] | None:
    """The photos lined up, in one frame and at one exposure; None if they should be left alone."""
    lock = choose_lock(images, report)
    if lock is None:
        return None
    shared = shared_rectangle(images, lock.placements)
    shorter = min(min(image.shape[:2]) / max(image.shape) for image in images)
    if min(shared.size.real, shared.size.imag) < LEAST_SHARED * shorter:
        return None
    frame = widened(shared, images, lock, report)
    photos = list(zip(images, lock.placements, strict=True))
    side = round(np.median([max(image.shape) * at.scale for image, at in photos]))
    framing, spool = counted(photos, "Framing the photos", report), Spool()
    views = [spool.keep(cut_out(*photo, frame, side)) for photo in framing]
    # Exposure is matched on what is held still: a window that passes must not darken the face.
    held = find_subject(views, report, margin=0) if lock.is_on_subject else Box()
    factors = gains(thumbnails([cut(view, held) for view in views], EXPOSURE_SIDE, report))
    for index in counted(range(len(views)), "Matching exposure", report):
        views[index] = spool.keep(exposed(views[index], factors[index]))
    return views
