"""Dense motion along every link between photos."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from facesynth.arrays import Floats, Image
from facesynth.imaging import cut
from facesynth.motion.likeness import step_between
from facesynth.motion.morph import Motion
from facesynth.motion.pair import moves_between, reduced
from facesynth.motion.poses import Link, Poses
from facesynth.photos import Box
from facesynth.processes import share_out
from facesynth.progress import Report, silent
from facesynth.views import Views

_LINKS_ASKED = 24
"""Enough to tell a turn from a nod."""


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
    focus = views.photos.focus
    images = [reduced(cut(photo.pixels, focus)) for photo in views.photos.photos]
    headings = dict(zip(views.poses.links, _headings(views.poses, images), strict=True))
    calls = [partial(moves_between, images[a], images[b], headings[a, b], wide) for a, b in links]
    found = share_out(calls, "Estimating motion", report, many=64)
    return {link: _tapered(moves, focus) for link, moves in zip(links, found, strict=True)}


def _headings(poses: Poses, images: Sequence[Image]) -> list[float]:
    """The direction of each link. A single turn is level unless it is plainly a nod."""
    links, places = poses.links, poses.places
    if places is not None:
        return [math.atan2(*(places[b] - places[a])[::-1]) for a, b in links]
    some = links[:: math.ceil(len(links) / _LINKS_ASKED)]
    steps = np.array([step_between(images[a], images[b]) for a, b in some])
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
