"""Dense motion along every link between photos."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from facesynth.arrays import Floats, Image
from facesynth.imaging import cut
from facesynth.motion.likeness import step_between
from facesynth.motion.morph import Motion
from facesynth.motion.pair import moves_between
from facesynth.motion.poses import Link
from facesynth.photos import Box
from facesynth.progress import Report, silent
from facesynth.threads import spread
from facesynth.views import Views


def estimate_motion(views: Views, report: Report) -> Motion:
    return Motion(_estimate(views, views.poses.links, report, wide=False), views.photos.focus)


def reestimated(motion: Motion, views: Views, links: Sequence[Link]) -> Motion:
    """The motion with that of these links thrown away and estimated again, another way."""
    if not links:
        return motion
    return replace(motion, moves={**motion.moves, **_estimate(views, links, silent, wide=True)})


def _estimate(
    views: Views, links: Sequence[Link], report: Report, wide: bool
) -> dict[Link, Floats]:
    images = _focused(views)
    headings = dict(zip(views.poses.links, _headings(views), strict=True))

    def estimate(link: Link) -> Floats:
        moves = moves_between(images[link[0]], images[link[1]], headings[link], wide)
        return _tapered(moves, views.photos.focus)

    return dict(zip(links, spread(estimate, links, "Estimating motion", report), strict=True))


def _focused(views: Views) -> list[Image]:
    return [cut(photo.pixels, views.photos.focus) for photo in views.photos.photos]


def _headings(views: Views) -> list[float]:
    """The direction of each link. A single turn is level unless it is plainly a nod."""
    links, places = views.poses.links, views.poses.places
    if places is not None:
        return [math.atan2(*(places[b] - places[a])[::-1]) for a, b in links]
    images = _focused(views)
    steps = np.array([step_between(images[a], images[b]) for a, b in links])
    nods = abs(steps[:, 1].sum()) > max(
        2 * np.abs(steps[:, 0]).sum(), 0.8 * np.abs(steps[:, 1]).sum()
    )
    return [math.pi / 2 if nods else 0.0] * len(links)


def _tapered(moves: Floats, focus: Box) -> Floats:
    """Fade the moves out towards each edge of the focus that has still picture beyond it."""
    down, across = (np.linspace(0, 1, size, dtype=np.float32) for size in moves.shape[:2])
    for cut_off, distance in (
        (focus.left > 0, across),
        (focus.right < 1, 1 - across),
        (focus.top > 0, down[:, None]),
        (focus.bottom < 1, 1 - down[:, None]),
    ):
        if cut_off:
            moves = moves * np.minimum(distance / 0.08, 1)[..., None]
    return moves
