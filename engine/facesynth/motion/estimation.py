"""Dense motion between neighbouring photos."""

from collections.abc import Sequence

import cv2

from facesynth.imaging import blurred, cut, resized, shape_with
from facesynth.motion.fields import dis_flow
from facesynth.motion.morph import Motion
from facesynth.motion.poses import Link
from facesynth.progress import Report, counted
from facesynth.views import Views


def estimate_motion(views: Views, report: Report) -> Motion:
    images = [cut(photo.pixels, views.photos.focus) for photo in views.photos.photos]
    small = [
        cv2.cvtColor(resized(i, shape_with(9000, i.shape)), cv2.COLOR_RGB2GRAY) for i in images
    ]
    moves = {
        (a, b): (dis_flow(small[a], small[b]) - dis_flow(small[b], small[a])) / 4
        for a, b in counted(views.poses.links, "Estimating motion", report)
    }
    return Motion(moves, views.photos.focus)


def reestimated(motion: Motion, views: Views, links: Sequence[Link]) -> Motion:
    return Motion({**motion.moves, **{k: blurred(motion.moves[k], 4) for k in links}}, motion.focus)
