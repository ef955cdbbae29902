"""How far each pixel of the head lies in front of the axis of its turn.

All the silhouettes together give the depth of each outline. Blown up from there like a balloon, a
silhouette gives a round head, which the flows correct by triangulation.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Mask
from facesynth.base.imaging import blurred
from facesynth.flow.fields import consistency, scaled, warped
from facesynth.shape.parallax import Sweep, mismatch
from facesynth.shape.sections import Sections

_ROUND_TRIP = 0.5
"""Pixels. A flow that the flow back undoes only this well is half believed."""
_MEMORY = np.radians(20)
"""A photo's say in another's depth falls by a factor of e over this angle, as tracks drift."""
_ROUNDNESS = 0.03
"""The balloon's weight. A gap has the squared sine of its angle: 0.07 for 15 degrees."""
_RIM = 0.25
"""Where the balloon is shallower than this share of the radius, the flows lose their say."""
_STIFFNESS = 0.35
"""In radii, the blur of a turntable's depths. Things with straight edges show every bump."""
_FULLNESS = 1.45
"""A head is squarer than a sphere, so the balloon is this much deeper."""


@dataclass(frozen=True, eq=False)
class Rotations:
    """How the head turns in a sweep of n photos and m gaps."""

    steps: Floats
    """(m,), in radians."""
    axes: Floats
    """(n,), the column of the axis in each photo."""

    def angle(self, k: int, side: int) -> float:
        """From photo k to its neighbour on that side."""
        return side * float(self.steps[k if side > 0 else k - 1])

    @property
    def pans(self) -> Floats:
        """(n,), in radians from the first photo."""
        return np.append([0], self.steps.cumsum())[: len(self.axes)]

    def offsets(self, k: int, width: int) -> Floats:
        """(width,), how far each column of photo k is to the right of the axis."""
        return np.arange(width, dtype=np.float32) - float(self.axes[k])


def find_depths(sweep: Sweep, masks: Mask, turn: Rotations, radius: float) -> list[Floats]:
    """For each photo, (height, width) in pixels. It goes on smoothly beyond the outline."""
    depths = []
    planes, pooled = (
        Sections.of(masks).outline_depths(turn.pans, turn.axes, masks.shape[2]),
        _pooled(sweep, masks, turn),
    )
    for mask, plane, equations in zip(masks, planes, pooled, strict=True):
        balloon = _balloon(mask, radius)
        rough, (weighted, weight) = plane + balloon, np.moveaxis(equations, 2, 0)
        relief = blurred(weighted - rough * weight, 1) / (blurred(weight, 1) + _ROUNDNESS)
        depth = blurred(rough, 1) + relief * np.minimum(balloon / (_RIM * radius), 1)
        if sweep.is_closed:
            weights = mask + np.float32(1e-3)
            depth = blurred(depth * weights, _STIFFNESS * radius) / blurred(
                weights, _STIFFNESS * radius
            )
        depths.append(depth.clip(-radius, 2 * radius))
    return depths


def prediction_error(sweep: Sweep, k: int, depth: Floats, turn: Rotations) -> Floats:
    """How badly photo k, turned by its depth, predicts the neighbour that it predicts best.

    It is (height, width), squared, with 1 for white. The other neighbour may not show the pixel.
    """
    x, errors = turn.offsets(k, depth.shape[1]), []
    for side, flow in sweep.flows_of(k).items():
        j, angle = sweep.neighbour(k, side), turn.angle(k, side)
        across = x * (np.cos(angle) - 1) + depth * np.sin(angle) + turn.axes[j] - turn.axes[k]
        field = np.dstack([across, flow[..., 1]]).astype(np.float32)
        errors.append(blurred((mismatch(sweep.details[k], sweep.details[j], field) / 255) ** 2, 1))
    return np.asarray(np.min(errors, axis=0))


def _balloon(mask: Mask, radius: float) -> Floats:
    """A surface that rises from the outline as a sphere of that radius does."""
    framed = np.pad(mask, 1).astype(np.uint8)
    inwards = np.minimum(cv2.distanceTransform(framed, cv2.DIST_L2, 5)[1:-1, 1:-1], radius)
    return np.asarray(_FULLNESS * np.sqrt(inwards * (2 * radius - inwards)))


def _pooled(sweep: Sweep, masks: Mask, turn: Rotations) -> list[Floats]:
    """For each pixel of each photo, the normal equation w z = b of its depth, as (b, w).

    A turn by δ takes (x, z) to x' = x cos δ + z sin δ. Each gap gives that equation for z, and also
    hands on what all the gaps beyond it say of z', since z = z' cos δ + x' sin δ.
    """
    count, _, width = masks.shape
    pooled = [np.zeros((*mask.shape, 2), np.float32) for mask in masks]
    for side in (1, -1):
        beyond = np.zeros_like(pooled[0])
        for k in range(count)[::-side]:
            if (flow := sweep.flows_of(k).get(side)) is None:
                continue
            j, angle = sweep.neighbour(k, side), turn.angle(k, side)
            sine, cosine = float(np.sin(angle)), float(np.cos(angle))
            x, moved = turn.offsets(k, width), turn.offsets(j, width) + flow[..., 0]
            b, w = np.moveaxis(warped(beyond, flow), 2, 0) * float(np.exp(-abs(angle) / _MEMORY))
            b = b * cosine + w * moved * sine + sine * (moved - x * cosine)
            trust = consistency(flow, sweep.flows_of(j)[-side], _ROUND_TRIP) * masks[k]
            beyond = scaled(np.dstack([b, w + sine**2]), trust)
            pooled[k] += beyond
    return pooled
