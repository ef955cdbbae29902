"""Tracking the subject's pose through one shot, with no model of a face.

Under weak perspective, the optical flow of a rigid body is an affine field plus its depth times its
rotation out of the picture's plane (Koenderink and van Doorn, JOSA A 1991). The depth is taken to
be a dome, so two frames give a small rotation by least squares, and the camera's shake goes into
the affine part. Summed along the shot these steps drift. So frames that look alike are linked too,
and the poses are solved for over all links at once.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from facesynth.base.arrays import Floats, Image, Indices, Mask
from facesynth.base.imaging import resized
from facesynth.base.progress import Report, counted
from facesynth.inputs.keyframes import looks
from facesynth.inputs.keyframes.normal_flow import Estimator, NormalFlow
from facesynth.inputs.keyframes.subject import CROP_RADII, cropped

_SHAPE = 64, 64
_DOME_RADIUS, _FIT_RADIUS, _ELONGATION = 1.2, 1.6, 1.2
"""In the subject's radii. The fitted region takes in the outline, and heads are tall."""
_GAINS = np.array([0.7, 0.6, 1.0])
"""The share of a pan, a tilt and a roll that the dome sees, on the built-in head and real ones.

Hairline and chin look like an outline but move with the face, which hides part of a tilt.
"""

_ALIKE_STEPS = 1.5
"""Looks are alike up to this many of their shot's usual steps."""
_BRIDGED = np.radians(10)
"""The flow follows a rotation of up to this much between two frames, as the dome sees it."""
_LEAST_ERROR = 0.05
"""A link's error grows with the distance between its looks, from this on."""
_FALSE_LINK = np.radians(3)
"""A link that the others contradict by this much has half of its weight."""
_REWEIGHTINGS = 2

_OPPOSED = -0.3
"""Two flows whose cosine is below this go opposite ways."""
_SELDOM = 0.27
"""So much of a turntable's motion may seem undone, where its steps are too wide to follow."""

_DOING = "Tracking the subject"


@dataclass(frozen=True, eq=False)
class Track:
    poses: Floats
    """(frames, 3): pan (right), tilt (up) and roll, roughly in degrees, about their mean."""
    placements: Floats
    """(frames, 3): the shift in x and y, in the subject's radii, and the logarithm of its size."""
    distances: Floats
    """(frames, frames): between the subject's looks."""
    sharpness: Floats
    """(frames,), in no unit."""
    is_one_way: bool
    """It never turns back. Its poses then keep counting through a full circle."""
    turning_share: float
    """How much of its motion is rotation, 0 to 1. Little is, where the camera roams about."""


def track(greys: Sequence[Image], report: Report) -> Track:
    """Track through two or more grey frames of one size."""
    crops = cropped(greys)
    small = [resized(crop, _SHAPE) for crop in crops]
    distances = looks.distances(small)
    estimator = Estimator(_SHAPE)
    links = list(pairwise(range(len(crops))))
    flows = [estimator.flow(small[i], small[j]) for i, j in counted(links, _DOING, report)]
    steps = [_step(flow) for flow in flows]
    turns = np.array(steps)[:, :3]
    turned, moved = (np.linalg.norm(part, axis=1).sum() + 1e-9 for part in (turns, steps))
    straightness = np.linalg.norm(turns.sum(axis=0)) / turned
    is_one_way = _retraced(flows, steps, distances) <= max(_SELDOM, straightness)
    for i, j in counted([] if is_one_way else _revisits(distances, turns), _DOING, report):
        links.append((i, j))
        steps.append(_step(estimator.flow(small[i], small[j])))
    states = _integrated(np.array(links), np.array(steps), distances)
    sharpness = np.array([looks.sharpness(crop) for crop in crops])
    return Track(
        np.degrees(states[:, :3] / _GAINS),
        states[:, 3:],
        distances,
        sharpness,
        is_one_way,
        turned / moved,
    )


def usual_step(distances: Floats) -> float:
    """The distance between the looks of one frame and the next."""
    return float(np.median(np.diag(distances, 1)))


def alike(distances: Floats) -> float:
    """The distance up to which two of a shot's looks count as alike."""
    return max(_ALIKE_STEPS * usual_step(distances), looks.SAME_VIEW)


def _squared_radius(flow: NormalFlow) -> Floats:
    return CROP_RADII**2 * (flow.x**2 + (flow.y / _ELONGATION) ** 2)


def _weights(flow: NormalFlow) -> Floats:
    """1 over the subject, falling to 0 in the outer third of the fitted region's area."""
    return (3 * (1 - _squared_radius(flow) / _FIT_RADIUS**2)).clip(0, 1)


def _step(flow: NormalFlow) -> Floats:
    """The change in pose, in radians, and in placement: (6,)."""
    depth = _DOME_RADIUS / CROP_RADII * (1 - _squared_radius(flow) / _DOME_RADIUS**2).clip(0)
    basis = np.vstack([flow.affine_basis(), flow.nx * depth, -flow.ny * depth])
    dx, dy, xx, xy, yx, yy, pan, tilt = flow.fit(basis, _weights(flow))
    return np.array([pan, tilt, (yx - xy) / 2, CROP_RADII * dx, CROP_RADII * dy, (xx + yy) / 2])


def _retraced(flows: Sequence[NormalFlow], steps: Sequence[Floats], distances: Floats) -> float:
    """The share of the motion that some like frame makes in the opposite direction."""
    fields = []
    for flow, (dx, dy) in zip(flows, np.array(steps)[:, 3:5] / CROP_RADII, strict=True):
        unshaken = (flow.along - flow.nx * dx - flow.ny * dy) * _weights(flow)
        fields.append(np.concatenate([flow.nx * unshaken, flow.ny * unshaken], dtype=np.float32))
    sizes = np.linalg.norm(fields, axis=1) + 1e-9
    directions = np.array(fields) / sizes[:, None]
    near = 2 * alike(distances)
    is_undone = (directions @ directions.T < _OPPOSED) & (distances[:-1, 1:] < near)
    undone = np.minimum(sizes, np.where(is_undone, sizes, 0).max(axis=1))
    return float(undone.sum() / sizes.sum())


def _revisits(distances: Floats, turns: Floats) -> list[tuple[int, int]]:
    """Links from each frame to its likest earlier and later one, if the flow can bridge them.

    How unlike such frames may look is read off the shot's own steps of rotation, (frames - 1, 3).
    """
    poses = np.cumsum([np.zeros(3), *turns], axis=0)
    is_past = np.triu(np.linalg.norm(poses - poses[:, None], axis=2) > _BRIDGED)
    starts = np.flatnonzero(is_past.any(axis=1))
    across = distances[starts, is_past[starts].argmax(axis=1)]
    limit = max(alike(distances), float(np.median(across)) if len(starts) else 0)
    travel = np.cumsum([0, *np.diag(distances, 1)])
    is_revisit: Mask = (travel - travel[:, None] > 3 * limit) & (distances < limit)
    costs = np.where(is_revisit, distances, np.inf)
    is_likest = (costs == costs.min(axis=0)) | (costs == costs.min(axis=1, keepdims=True))
    return [(i, j) for i, j in np.argwhere(is_revisit & is_likest).tolist()]


def _integrated(links: Indices, steps: Floats, distances: Floats) -> Floats:
    """The states (frames, 6) whose differences over the links (n, 2) best match the steps."""
    incidence = np.zeros((len(links), len(distances)))
    incidence[np.arange(len(links))[:, None], links] = -1, 1
    prior = weights = 1 / (distances[*links.T] + _LEAST_ERROR) ** 2
    for _ in range(1 + _REWEIGHTINGS):
        weighted = incidence.T * weights
        states = np.linalg.solve(weighted @ incidence + 1, weighted @ steps)  # 1: the mean is 0.
        misfit = np.linalg.norm((incidence @ states - steps)[:, :2], axis=1)
        weights = prior / (1 + (misfit / _FALSE_LINK) ** 2)
    return states
