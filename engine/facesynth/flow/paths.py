"""What a third photo says of the motion between two: how paths bend, and where hidden pixels go."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.imaging import blurred, resized, shape_with
from facesynth.flow.fields import consistency, inside, rescaled, scaled, side_of, warped
from facesynth.flow.pair import Correspondence
from facesynth.flow.splatting import coverage, filled, weighted

Link = tuple[int, int]
"""Two photos that are neighbours in pose, by number."""

_COARSE_PIXELS = 2500
"""Accelerations are smooth, and are worked out at this size."""
_ROUND_TRIP = 0.01
"""A pixel's flow counts half if its reverse misses by this share of the picture's side."""
_SLIGHT = 0.01
"""Where flows count less than this, the acceleration is taken from around."""
_IN_LINE = 0.5
"""Among several neighbours, the least cosine between two flows that continue one another."""
_EVEN = 0.4
"""The exponent on the ratio of two gaps' lengths. Part of it is a change of speed, not of time."""
_UNEVEN = 3.0
"""A gap more than this many times as long as the next, or as short, tells it less and less."""
_BEND_BLUR, _FORECAST_BLUR = 0.5, 3.0
"""Sigmas, in coarse pixels."""
_MISMATCH = 10.0
"""A typical mismatch of a pixel that both photos show, in grey levels."""
_SHARPNESS = 1.5
"""The power by which a good match outweighs a poor one."""
_HIDDEN_BLUR = 0.012
"""A sigma, as a share of the picture's side."""
_BEHIND = 0.03
"""The factor on the priority of a pixel that is known to become hidden."""
_SWAY = 2 / 3
"""Minus the correlation between successive accelerations of a sitter who sways at random."""
_HIDDEN_RATIO, _HIDDEN_MARGIN, _HIDDEN_COVERAGE = 2.0, 6.0, 0.7
"""A pixel is hidden if it matches this much worse than in the other gap, and little lands on it."""


class Path(NamedTuple):
    """At share t of the way to another photo, a pixel has gone t flow - t (1 - t) bend / 2."""

    flow: Floats
    """In pixels, (height, width, 2)."""
    bend: Floats
    """The acceleration, on a coarser grid but in the flow's pixels, (rows, columns, 2)."""
    coarse_flow: Floats
    """The flow on that grid, in its pixels."""
    priority: Floats
    """Up to 1, (height, width). Of pixels that meet, that which both photos show is in front."""


class _Acceleration(NamedTuple):
    """On the coarse grid of a photo, with each pixel's weight from 0 to 1."""

    values: Floats
    weights: Floats


def paths_of(found: Mapping[Link, Correspondence], links: Iterable[Link]) -> dict[Link, Path]:
    """The path for each correspondence. Only the photos joined by `links` lead on to each other."""
    shape = next(iter(found.values())).flow.shape
    coarse, tolerance = shape_with(_COARSE_PIXELS, shape), _ROUND_TRIP * side_of(shape)
    small = {link: resized(each.flow, coarse) for link, each in found.items()}
    trust = {
        (i, j): resized(consistency(each.flow, found[j, i].flow, tolerance), coarse)
        for (i, j), each in found.items()
    }
    neighbours = defaultdict(list)
    for a, b in links:
        neighbours[a].append(b)
        neighbours[b].append(a)

    flows, at_start = {link: each.flow for link, each in found.items()}, {}
    priorities = {link: _likelihood(each.mismatch) ** _SHARPNESS for link, each in found.items()}
    for i, j in found:
        k = _photo_before(small[i, j], {k: small[i, k] for k in neighbours[i] if k != j})
        if k is None:
            continue
        ahead, behind, weights = small[i, j], -small[i, k], trust[i, j] * trust[i, k]
        ratio = _length(ahead, weights) / _length(behind, weights)
        hidden = _hidden(found[i, j], found[j, i], found[i, k], trust[i, k])
        forecast = _forecast(found[i, j], found[i, k], ratio, weights)
        flows[i, j] = flows[i, j] + scaled(forecast - flows[i, j], hidden)
        priorities[i, j] *= _BEHIND**hidden
        weights = weights * (1 - resized(hidden, coarse))
        at_start[i, j] = _Acceleration(_acceleration(ahead, behind, ratio), weights)

    coarse_flows = {link: rescaled(flow, coarse) for link, flow in flows.items()}
    at_ends: dict[Link, list[_Acceleration]] = {link: [] for link in found}
    for (i, j), acceleration in at_start.items():
        values, sure = (warped(part, coarse_flows[j, i]) for part in acceleration)
        at_ends[i, j].append(acceleration)
        at_ends[j, i].append(_Acceleration(values, sure * trust[j, i]))
    steadiness = _steadiness(at_ends.values())
    return {
        link: Path(
            flows[link],
            _bend(at_ends[link], steadiness) if at_ends[link] else np.zeros_like(small[link]),
            coarse_flows[link],
            priorities[link],
        )
        for link in found
    }


def _steadiness(at_ends: Iterable[list[_Acceleration]]) -> float:
    """From 0 to 1, how far the slide of the whole picture can be foretold.

    A gliding camera accelerates alike at both ends of a gap. A sitter who sways at random from
    photo to photo does the opposite.
    """
    slides = np.array([[_slide([end]) for end in ends] for ends in at_ends if len(ends) == 2])
    if not slides.size:
        return _SWAY
    correlation = 2 * np.vdot(slides[:, 0], slides[:, 1]) / (np.vdot(slides, slides) + 1e-6)
    return float(np.clip(correlation + _SWAY, 0, 1))


def _bend(known: list[_Acceleration], steadiness: float) -> Floats:
    return _smoothed(known, _BEND_BLUR) - (1 - steadiness) * _slide(known)


def _slide(known: list[_Acceleration]) -> Floats:
    """The weighted mean, (2,)."""
    sums = sum(np.tensordot(weights, values) for values, weights in known)
    return np.asarray(sums / (sum(each.weights.sum() for each in known) + 1e-6), np.float32)


def _photo_before(ahead: Floats, others: Mapping[int, Floats]) -> int | None:
    """Of a photo's other neighbours, by its flows to them, that from which `ahead` leads on."""
    if not others:
        return None
    cosines = {
        k: -np.vdot(ahead, flow) / (np.linalg.norm(ahead) * np.linalg.norm(flow) + 1e-6)
        for k, flow in others.items()
    }
    best = max(cosines, key=cosines.__getitem__)
    # On a path the one other neighbour will do, unless the motion turns back there.
    return best if cosines[best] > (_IN_LINE if len(others) > 1 else 0) else None


def _length(flow: Floats, weights: Floats) -> float:
    return float(np.sqrt(scaled(flow * flow, weights).sum() + 1e-6))


def _acceleration(ahead: Floats, behind: Floats, ratio: float) -> Floats:
    """The second divided difference through three photos, where the gap ahead lasts 1.

    `ratio` is the length of the flow ahead over that of the flow behind.
    """
    pace, belief = ratio**_EVEN, min(1, _UNEVEN * ratio, _UNEVEN / ratio) ** 2
    return np.asarray((ahead - pace * behind) * (2 * pace / (1 + pace) * belief))


def _hidden(
    ahead: Correspondence, back: Correspondence, before: Correspondence, trust_before: Floats
) -> Floats:
    """From 0 to 1, where the photo before shows what is covered or out of frame in the next.

    It is smooth, since a ragged choice between two flows tears the picture.
    """
    worse = ahead.mismatch > _HIDDEN_RATIO * before.mismatch + _HIDDEN_MARGIN
    covered = worse & (blurred(coverage(back.flow), 1) < _HIDDEN_COVERAGE)
    gone = (inside(ahead.flow) == 0) & (resized(trust_before, worse.shape) > 0.5)
    hidden = ((covered & (inside(before.flow) > 0)) | gone).astype(np.float32)
    return blurred(hidden, _HIDDEN_BLUR * side_of(hidden.shape))


def _forecast(
    ahead: Correspondence, before: Correspondence, ratio: float, weights: Floats
) -> Floats:
    """Each pixel carries on as it came, and changes speed as the well-matched ones near it do."""
    onward = -min(ratio, 2) * before.flow
    matched = _likelihood(resized(ahead.mismatch + before.mismatch, weights.shape)) ** _SHARPNESS
    gained: Floats = ahead.flow - onward
    change = _Acceleration(resized(gained, weights.shape), weights * matched)
    return onward + resized(_smoothed([change], _FORECAST_BLUR), onward.shape)


def _likelihood(mismatch: Floats) -> Floats:
    return 1 / (1 + mismatch / _MISMATCH)


def _smoothed(known: list[_Acceleration], sigma: float) -> Floats:
    sums = np.sum([weighted(*each) for each in known], axis=0)
    return filled(blurred(sums, sigma), _SLIGHT)
