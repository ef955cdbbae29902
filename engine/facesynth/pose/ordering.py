"""From the graph of views to a layout: the photos' order, as a line, a ring or a sheet."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from facesynth.base.arrays import TINY, Floats, Indices
from facesynth.base.errors import FaceSynthError
from facesynth.base.progress import Report, silent
from facesynth.pose.graph import ViewGraph
from facesynth.pose.layout import Layout
from facesynth.pose.layouts.line import Line
from facesynth.pose.layouts.ring import Ring
from facesynth.pose.layouts.sheet import Sheet
from facesynth.pose.pan_tilt import geodesics, pan_and_tilt, with_capture_order
from facesynth.pose.tours import shortest_loop, shortest_path

_FEWEST_FOR_SHAPE = 8
"""Fewer photos are too far apart to tell a ring or a sheet from a line."""
_CONSISTENT = 0.9
"""Capture order is believed if it saves this share of what the best order saves over chance.
Two misnumbered photos in a dozen bring it down to about 0.8."""
_LOST = 0.4, 0.65
"""If motion goes on through no more than these shares of the best path and of capture order, the
views are too far apart to be followed, as on a turntable in steps of 30° or more."""
_BEYOND_CHANCE, _EVEN = 1 / 3, 1.5
"""Capture order then decides, if it saves that share and no gap is so many times the usual one."""
_CAPTURE_DISCOUNT = 0.4
"""The cost of a link between photos taken in a row is then multiplied by this."""
_ONWARDS, _BACKWARDS = -0.2, 0.4
"""By `ViewGraph.agreement`, a path goes on through a photo below the first, and back above the
second."""
_RETURN = 0.8
"""Photos on either side of a reversal cost less than this share of their links to it."""
_ROUND = 0.85
"""A ring goes on through at least this share of its photos. A sheet's rows end more often."""
_OUTSIZE = 1.25, 1.8
"""A gap that is this many times the next widest, or the usual one, is the opening of a line."""
_SHORT_CUT = 0.68
"""On a line, the way from end to end passes every photo. Under this share of that, it is none."""
_NARROWEST = 0.25
"""A sheet is at least this broad for its length."""
_TILT_COST = 2
"""A change of tilt costs this much more than one of pan, so that a sheet's order follows rows."""


def find_layout(
    graph: ViewGraph,
    wanted: str | None = None,
    tracked: Floats | None = None,
    report: Report = silent,
    *,
    as_path: bool = False,
) -> Layout:
    """The layout that the graph supports, or the best of the kind that is named.

    `tracked` is each photo's pan and tilt, (n, 2), if a clip gave them. With `as_path`, the
    caller will put them in a row, so no sheet is measured unless it is named.
    """
    is_free = wanted is None and len(graph) >= _FEWEST_FOR_SHAPE
    if wanted == Sheet.name:
        return _sheet(graph, pan_and_tilt(graph, report) if tracked is None else tracked)
    if is_free and tracked is not None and _is_broad(tracked):
        return _sheet(graph, tracked)

    taken, path = graph.capture_order, shortest_path(graph.costs)
    if is_free and _is_too_sparse(path, graph):
        is_closed = _is_even(np.append(taken, taken[0]), graph)
        return _ring(taken, graph) if is_closed else Line(_rightwards(taken, graph))
    path, costs, passes = _with_capture_order(path, graph)
    if wanted == Ring.name:
        return _ring(shortest_loop(costs), graph)
    if is_free:
        is_one_pass = passes == 1
        loop = path if is_one_pass else shortest_loop(costs)
        if _closes(loop, graph) and (is_one_pass or _is_smooth(loop, graph)):
            return _ring(loop, graph)
        is_curve = passes in (1, 2) or (_is_smooth(path, graph) and _count_passes(path, graph) == 1)
        if tracked is None and not (is_curve or as_path) and _has_short_cuts(path, graph):
            poses = pan_and_tilt(graph, report)
            if _is_broad(poses):
                return _sheet(graph, with_capture_order(poses, taken))
    return Line(_rightwards(_folded(path, graph), graph))


def in_given_order(found: Layout, names: Sequence[str], given: Sequence[str]) -> Layout:
    """The user's order in place of the one found. A photo not in it follows its found neighbour."""
    order = [names.index(name) for name in dict.fromkeys(given) if name in names]
    if not order:
        return found
    for before, photo in pairwise((None, *found.order)):
        if photo is not None and photo not in order:
            order.insert(0 if before is None else order.index(before) + 1, photo)
    return (Ring if found.is_closed else Line)(tuple(order))


def _is_too_sparse(best: Indices, graph: ViewGraph) -> bool:
    """Whether only capture order can tell the way, given the best path by the pixels."""
    taken, saving = graph.capture_order, _saving(best, graph)
    is_lost = _onwards(best, graph) <= _LOST[0] and _onwards(taken, graph) <= _LOST[1]
    # The cheapest path may join look-alikes, while the motion runs on through every photo as taken.
    is_misled = saving <= _CONSISTENT and _onwards(taken, graph) == 1 > _onwards(best, graph)
    return (is_lost or is_misled) and saving > _BEYOND_CHANCE and _is_even(taken, graph)


def _with_capture_order(best: Indices, graph: ViewGraph) -> tuple[Indices, Floats, int]:
    """The path, the costs (n, n) and the count of passes, which is 0 if it is not believed."""
    costs, taken = graph.costs, graph.capture_order
    if _saving(best, graph) <= _CONSISTENT:
        return best, costs, 0
    costs[taken[:-1], taken[1:]] *= _CAPTURE_DISCOUNT
    costs[taken[1:], taken[:-1]] *= _CAPTURE_DISCOUNT
    path = shortest_path(costs)
    # Someone who overshoots and goes back takes two photos out of turn, as their motion shows.
    if _onwards(path, graph) < _onwards(best, graph) and _is_smooth(best, graph):
        return best, graph.costs, 0
    return path, costs, _count_passes(taken, graph)


def _saving(best: Indices, graph: ViewGraph) -> float:
    """What capture order saves over chance, as a share of what the best path saves."""
    costs, taken = graph.costs, graph.capture_order
    chance = costs.sum() / len(costs)
    saved, most = (chance - costs[path[:-1], path[1:]].sum() for path in (taken, best))
    return float(saved / max(most, TINY))


def _is_even(order: Indices, graph: ViewGraph) -> bool:
    gaps = graph.costs[order[:-1], order[1:]]
    return bool(gaps.max() < _EVEN * np.median(gaps))


def _count_passes(order: Indices, graph: ViewGraph) -> int:
    """How often the order runs one way or the other, or 0 if it jumps, as from row to row."""
    gaps = graph.costs[order[:-1], order[1:]]
    return 1 + len(_reversals(order, graph)) if gaps.max() < _OUTSIZE[1] * np.median(gaps) else 0


def _turning(path: Indices, graph: ViewGraph, span: int) -> Floats:
    """At each inner photo of a path, the agreement of the `span` photos before and after it."""
    inner, offsets = np.arange(1, len(path) - 1), np.arange(1, span + 1)
    before, after = (path[(inner[:, None] + s * offsets).clip(0, len(path) - 1)] for s in (-1, 1))
    return graph.agreement(path[inner], before, after)


def _reversals(path: Indices, graph: ViewGraph) -> list[int]:
    """The places in a path at which the motion turns back, and returns to where it has been.

    The motion alone will not do: a symmetric object widens on either side of its front view.
    """
    turning, costs = np.pad(_turning(path, graph, span=2), 1, constant_values=-1), graph.costs

    def is_reversal(at: int) -> bool:
        before, after = path[max(at - 3, 0) : at - 1], path[at + 2 : at + 4]
        away = min(costs[path[at], before].mean(), costs[path[at], after].mean())
        returns = costs[np.ix_(before, after)].min() < _RETURN * away
        return bool(returns and turning[at] == turning[at - 1 : at + 2].max() > _BACKWARDS)

    return [at for at in range(2, len(path) - 2) if is_reversal(at)]


def _onwards(path: Indices, graph: ViewGraph) -> float:
    """The share of a path's inner photos through which the motion goes on."""
    return float((_turning(path, graph, span=1) < _ONWARDS).sum() / max(len(path) - 2, 1))


def _is_smooth(path: Indices, graph: ViewGraph) -> bool:
    return _onwards(path, graph) >= _ROUND and not _reversals(path, graph)


def _closes(loop: Indices, graph: ViewGraph) -> bool:
    """Whether the loop has no outsize gap, and goes on through its ends."""
    gaps = np.sort(graph.costs[loop, np.roll(loop, -1)])
    is_even = gaps[-1] < np.min(np.multiply(_OUTSIZE, (gaps[-2], np.median(gaps))))
    is_tried = graph.tried[loop, np.roll(loop, -1)].all()
    return bool(is_even and is_tried and not _reversals(np.roll(loop, len(loop) // 2), graph))


def _ring(loop: Indices, graph: ViewGraph) -> Ring:
    """It starts after its widest gap, wherever the photos' numbers do."""
    loop = np.array(_rightwards(loop, graph))
    return Ring(tuple(np.roll(loop, -graph.costs[np.roll(loop, 1), loop].argmax()).tolist()))


def _has_short_cuts(path: Indices, graph: ViewGraph) -> bool:
    distances = geodesics(graph)
    return bool(distances.max() < _SHORT_CUT * distances[path[:-1], path[1:]].sum())


def _is_broad(points: Floats, narrowest: float = _NARROWEST) -> bool:
    """Whether (n, 2) points spread in two directions."""
    narrow, wide = np.linalg.eigvalsh(np.cov(points.T))
    return bool(narrow > narrowest**2 * wide)


def _sheet(graph: ViewGraph, poses: Floats) -> Sheet:
    if not _is_broad(poses, narrowest=1e-3):
        raise FaceSynthError("A sheet needs photos that differ in both pan and tilt.")
    apart = np.linalg.norm((poses - poses[:, None]) * (1, _TILT_COST), axis=2)
    return Sheet(_rightwards(shortest_path(apart), graph), poses)


def _folded(path: Indices, graph: ViewGraph) -> Indices:
    """A path that turns back on itself, with its other passes laid along the longest one."""
    ends = [0, *_reversals(path, graph), len(path) - 1]
    first, last = max(pairwise(ends), key=lambda run: run[1] - run[0])
    longest, costs = path[first : last + 1], graph.costs
    reach = _OUTSIZE[1] * np.median(costs[path[:-1], path[1:]])
    positions = np.arange(len(path), dtype=float) - first
    for index in (*range(first), *range(last + 1, len(path))):
        photo = path[index]
        beside = int(costs[photo, longest].argmin())
        side = 1 if beside == 0 else -1
        nearest, inwards = longest[beside : beside + 1], longest[beside + side]
        towards = graph.agreement(nearest, np.array([[photo]]), np.array([[inwards]])).item()
        is_beyond = beside in (0, len(longest) - 1) and towards <= _BACKWARDS
        if costs[photo, nearest] < reach and not is_beyond:
            positions[index] = beside + side * towards / 2
    return np.asarray(path[np.argsort(positions, kind="stable")])


def _rightwards(order: Indices, graph: ViewGraph) -> tuple[int, ...]:
    travel = graph.steps[order[:-1], order[1:], 0].sum()
    return tuple((order if travel >= 0 else order[::-1]).tolist())
