"""Dense motion along every link between photos."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.photos import Box
from facesynth.base.processes import process_map
from facesynth.base.progress import Report, counted
from facesynth.flow.morph import Link, Motion
from facesynth.flow.pair import moves_between, reduced
from facesynth.pose.comparison import step_between
from facesynth.pose.layouts.sheet import Sheet
from facesynth.pose.posed_photos import PosedPhotos

_DOING = "Estimating motion"
_LINKS_ASKED = 24
"""Enough to tell a turn from a nod."""


def estimate_motion(views: PosedPhotos, report: Report, known: Motion | None = None) -> Motion:
    """The motion along the layout's links. Those that `known` has are kept, not estimated."""
    links, moves = views.layout.links, dict(known.moves) if known else {}
    moves |= {(b, a): -moves.pop((a, b)) for b, a in links if (a, b) in moves}
    if new := [link for link in links if link not in moves]:
        moves |= _estimate(views, new, report, wide=False)
    return Motion(moves, views.photos.focus, links=links)


def reestimated(
    motion: Motion, views: PosedPhotos, links: Sequence[Link], report: Report
) -> Motion:
    """The motion with that of these links thrown away and estimated again, another way."""
    if not links:
        return motion
    if new := [link for link in links if link not in motion.spares]:
        motion.spares.update(_estimate(views, new, report, wide=True))
    return replace(motion, moves={**motion.moves, **{link: motion.spares[link] for link in links}})


def _estimate(
    views: PosedPhotos, links: Sequence[Link], report: Report, wide: bool
) -> dict[Link, Floats]:
    focus, layout = views.photos.focus, views.layout
    images = [reduced(image) for image in counted(views.photos.focused, _DOING, report)]
    if not isinstance(layout, Sheet):
        pairs = list(links)
        headings = [math.pi / 2 if _nods(views.layout.links, images) else 0.0] * len(links)
    else:
        # A sheet's links follow the photos' numbering, and the way round shows in an estimate.
        places = layout.poses
        pairs = [(a, b) if places[a, 0] < places[b, 0] else (b, a) for a, b in links]
        headings = [math.atan2(*(places[b] - places[a])[::-1]) for a, b in pairs]
    calls = [
        partial(moves_between, images[a], images[b], heading, wide)
        for (a, b), heading in zip(pairs, headings, strict=True)
    ]
    found = process_map(calls, _DOING, report, many=64)
    return {
        link: _tapered(moves if link == pair else -moves, focus)
        for link, pair, moves in zip(links, pairs, found, strict=True)
    }


def _nods(links: Sequence[Link], images: Sequence[Image]) -> bool:
    """A single turn is level unless it is plainly a nod."""
    some = links[:: math.ceil(len(links) / _LINKS_ASKED)]
    across, up = np.transpose([step_between(images[a], images[b]) for a, b in some])
    return bool(abs(up.sum()) > max(2 * np.abs(across).sum(), 0.8 * np.abs(up).sum()))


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
