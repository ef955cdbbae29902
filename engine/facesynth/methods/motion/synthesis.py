"""The face at a point, made by moving the pixels of the photos that it lies between."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import cast

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import Shape, blurred, cut, mixed, resized, shape_with
from facesynth.base.progress import Report
from facesynth.core.faces import Face, Ingredient
from facesynth.core.pose_axes import PoseAxes
from facesynth.core.recipes import Recipe
from facesynth.core.snapshot import Snapshot
from facesynth.core.transformations.nod import Nod
from facesynth.core.transformations.turn import Turn
from facesynth.flow.fields import rescaled, warped
from facesynth.flow.layers import Layer, composite
from facesynth.flow.morph import Link, Shares
from facesynth.pose.posed_photos import PosedPhotos

UNRELIABLE = "No motion explains this gap, so the nearer photo is shown alone."
EXTRAPOLATED = "Extrapolated: no photo shows this tilt."
_QUICK_PIXELS = 9000
"""Of the fields of a quick face."""
_NOTICEABLE = 1.0
"""Degrees. A smaller nod is not remarked on."""
_CHANGE_OVER = 0.12
"""The share of an unreliable gap, about its middle, in which one photo fades into the other."""
_STIFFNESS = 0.15
"""Motion that is not trusted is blurred by this share of the height, so that nothing melts."""


class Morpher:
    """A `Synthesizer`. A `quick` one has smaller fields, and resamples more softly."""

    def __init__(self, state: Snapshot, report: Report, *, quick: bool = False) -> None:
        self._quick, self._how = quick, cv2.INTER_LINEAR if quick else cv2.INTER_CUBIC
        self._views = state.samples.views
        self._picture = _with_alpha(self._views) if quick else self._views.sized
        assert state.samples.motion
        self._motion, self._doubted = state.samples.motion, state.doubted_links
        # The first call prepares all the paths. Here that is off the window's thread, and its own
        # result is not wanted, so it is tiny.
        self._motion.backward_flows(dict.fromkeys(self._views.layout.links[0], 0.5), (16, 16))
        self._locate = self._views.layout.locator(state.embedding[: len(self._views.index)])
        self._axes = PoseAxes.of(state)

    def __call__(self, point: Floats, height: int | None) -> Face:
        views, location = self._views, self._locate(point)
        heaviest_first = sorted(location.shares.items(), key=lambda share: -share[1])
        shares = {i: share for i, share in heaviest_first if share > 1e-6}
        nod = Nod(round(self._axes.nod_at(location), 3) if self._axes else 0.0)

        frame, focus = views.frame(height), views.photos.focus
        doubted = [(a, b) for a, b in self._doubted if a in shares and b in shares]
        pictures = {i: self._picture(i, frame) for i in shares}
        nearest, weights = next(iter(shares)), _weights(shares, doubted)
        part = cut(pictures[nearest], focus).shape
        at_most = shape_with(_QUICK_PIXELS, part) if self._quick else part
        flows = _stiffened(self._motion.backward_flows(shares, at_most), shares, doubted)
        layers = [Layer.of(pictures[i], flows[i], weights[i]) for i in shares if weights[i] > 0]
        head = self._axes.head if self._axes else None
        flow, depth = flows[nearest], head.relief(shares, flows) if head else None
        if head and depth is not None and nod:
            nodding = head.surface(shares, flows).nodding(np.radians(nod.nod))
            image, depth = nodding.apply(layers, focus, self._how), warped(depth, nodding.flow)
            flow = nodding.flow + warped(rescaled(flow, depth.shape), nodding.flow)
        else:
            image = composite(layers, focus, self._how) if len(shares) > 1 else pictures[nearest]
        if self._quick:
            image = cast(Image, cv2.cvtColor(image, cv2.COLOR_RGBA2RGB))
        if location.ambiguity:
            image = mixed(views.sized(views.layout.order[0], frame), image, 1 - location.ambiguity)

        return Face(
            image,
            tuple(Ingredient(i, weights[i], self._recipe(i, shares, nod)) for i in shares),
            notes=(*bool(doubted) * [UNRELIABLE], *(abs(nod.nod) > _NOTICEABLE) * [EXTRAPOLATED]),
            arrows=self._motion.arrows(flow),
            depth=depth,
            pose=self._axes.pose_at(location) if self._axes else None,
        )

    def _recipe(self, photo: int, shares: Shares, nod: Nod) -> Recipe:
        names = self._views.photos.names
        turns = [Turn(names[i], share) for i, share in shares.items() if i != photo]
        return Recipe(names[photo], *turns[:1], nod)


def _with_alpha(views: PosedPhotos) -> Callable[[int, Shape], Image]:
    """`views.sized` with a fourth channel, with which OpenCV's linear warp is a third quicker."""

    def sized(photo: int, shape: Shape) -> Image:
        return cast(Image, cv2.cvtColor(views.sized(photo, shape), cv2.COLOR_RGB2RGBA))

    return lru_cache(maxsize=4)(sized)


def _weights(shares: Shares, doubted: Iterable[Link]) -> Shares:
    """The blend: as the shares, but two photos that disagree leave it to the nearer one."""
    weights = dict(shares)
    for a, b in doubted:
        lead = (shares[b] - shares[a]) / (shares[a] + shares[b]) / _CHANGE_OVER
        # Each fades out as the other takes the lead. The factor is 1 for the nearer.
        weights[a] *= min(max(1 - lead, 0), 1)
        weights[b] *= min(max(1 + lead, 0), 1)
    return {photo: weight / sum(weights.values()) for photo, weight in weights.items()}


def _stiffened(
    flows: dict[int, Floats], shares: Shares, doubted: Iterable[Link]
) -> dict[int, Floats]:
    """Inside a doubted gap, only the broad drift of the flows is kept."""
    depth = max((min(shares[a], shares[b]) / _CHANGE_OVER for a, b in doubted), default=0.0)
    if not depth:
        return flows
    return {i: mixed(flow, _drift(flow), min(depth, 1)) for i, flow in flows.items()}


def _drift(flow: Floats) -> Floats:
    coarse = resized(flow, (24, 24))
    return resized(blurred(coarse, _STIFFNESS * len(coarse)), flow.shape)
