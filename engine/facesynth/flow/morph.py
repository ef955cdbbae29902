"""Rendering the view between two or three photos by moving their pixels."""

import dataclasses
from collections.abc import Mapping
from functools import cached_property
from itertools import combinations
from typing import cast

import cv2
import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.imaging import Picture, blurred, cut, resized
from facesynth.base.photos import Box
from facesynth.flow.fields import pixel_grid, rescaled, source_area, warped
from facesynth.flow.pair import Correspondence
from facesynth.flow.paths import Link as Link
from facesynth.flow.paths import Path, paths_of
from facesynth.flow.splatting import inverted

Shares = Mapping[int, float]
"""How much of a view each photo makes up. The shares are positive and sum to 1."""

_UNSEEN = 0.05
"""The visibility of what a photo does not show. It decides where no photo shows anything."""


@dataclasses.dataclass(frozen=True, eq=False)
class Motion:
    """How the photos' pixels move into each other, on fields that cover the `focus`."""

    correspondences: Mapping[Link, Correspondence]
    """For each link (a, b), under both (a, b) and (b, a). They are of one size."""
    focus: Box
    links: tuple[Link, ...]
    """The layout's links, by which paths bend. There may be correspondences for others too."""

    def render(
        self,
        shares: Shares,
        pictures: Mapping[int, Picture],
        focus: Box,
        flows: Mapping[int, Floats] | None = None,
        weights: Shares | None = None,
    ) -> Picture:
        """The view with these shares, from pictures of one size whose `focus` the motion covers.

        Pass the shares' `backward_flows` if they are at hand. The moved pictures are blended by
        `weights`, which may leave photos out, or else by their shares, and by what each shows.
        """
        if len(shares) == 1:
            return pictures[next(iter(shares))]
        flows = flows or self.backward_flows(shares)
        weights = {i: weight for i, weight in (weights or shares).items() if weight > 0}
        shape = pictures[next(iter(weights))].shape

        def moved(i: int) -> Picture:
            return warped(pictures[i], _on_frame(flows[i], shape, focus), cv2.INTER_CUBIC)

        first, *others = weights
        view, total = moved(first), float(weights[first]) * _visibility(flows[first])
        for i in others:
            weight = float(weights[i]) * _visibility(flows[i])
            total += weight
            part = _spread(weight / total, shape, focus)
            view = cast(Picture, cv2.blendLinear(view, moved(i), 1 - part, part))
        return view

    def backward_flows(self, shares: Shares) -> dict[int, Floats]:
        """For each photo, the field that leads from a pixel of the view to its source there."""
        if len(shares) == 1:
            still = np.zeros_like(next(iter(self.correspondences.values())).flow)
            return dict.fromkeys(shares, still)
        return {i: inverted(*self._forward_flow(i, shares)) for i in shares}

    def _forward_flow(self, photo: int, shares: Shares) -> tuple[Floats, Floats]:
        """Where each pixel of a photo is in the view, and its priority there.

        That is the sum of s_j flow_j, less that of s_j s_k bend_jk / 2 over all pairs of photos: a
        parabola along a link, and a quadratic patch on a triangle.
        """
        paths = {j: self._paths[photo, j] for j in shares if j != photo}
        parts = {j: float(shares[j]) for j in paths}
        flow = sum(parts[j] * path.flow for j, path in paths.items())
        bend = sum(float(shares[photo]) * parts[j] * path.bend for j, path in paths.items())
        for j, k in combinations(paths, 2):
            opposite = (self._bend(paths[j], j, k) + self._bend(paths[k], k, j)) / 2
            bend += parts[j] * parts[k] * opposite
        priority = sum(parts[j] / sum(parts.values()) * path.priority for j, path in paths.items())
        flow, bend, priority = np.asarray(flow), np.asarray(bend), np.asarray(priority)
        return flow - resized(bend / 2, flow.shape), priority

    def _bend(self, to_j: Path, j: int, k: int) -> Floats:
        """The bend from photo j to photo k, for the pixels of a photo that has this path to j."""
        return warped(self._paths[j, k].bend, to_j.coarse_flow)

    @cached_property
    def _paths(self) -> dict[Link, Path]:
        return paths_of(self.correspondences, self.links)

    def arrows(self, flow: Floats) -> Floats:
        """One photo's flow as a grid of moves from it to the view, as in `Face.arrows`."""
        every = max(1, len(flow) // 24)
        grid = np.s_[every // 2 :: every, every // 2 :: every]
        ends = pixel_grid(*flow.shape[:2])[grid] + 0.5
        arrows = np.stack([ends + flow[grid], ends], axis=2).reshape(-1, 2, 2) / flow.shape[1::-1]
        corner, opposite = np.reshape(self.focus, (2, 2))
        return np.asarray(corner + arrows * (opposite - corner))


def _on_frame(field: Floats, shape: tuple[int, ...], focus: Box) -> Floats:
    """A field on the focus, scaled to a whole frame. Nothing outside the focus moves."""
    if focus == Box():
        return rescaled(field, shape)
    whole = np.zeros((*shape[:2], 2), np.float32)
    part = cut(whole, focus)
    part[:] = rescaled(field, part.shape)
    return whole


def _spread(values: Floats, shape: tuple[int, ...], focus: Box) -> Floats:
    """Values on the focus, scaled to a whole frame. Beyond the focus, those at its edge go on."""
    rows, columns = focus.slices(*shape[:2])
    part = resized(values, (rows.stop - rows.start, columns.stop - columns.start))
    margins = rows.start, shape[0] - rows.stop, columns.start, shape[1] - columns.stop
    return cast(Floats, cv2.copyMakeBorder(part, *margins, cv2.BORDER_REPLICATE))


def _visibility(backward_flow: Floats) -> Floats:
    """From `_UNSEEN` to 1, how well a photo shows each pixel of the view, (height, width).

    It goes by the area of the photo that the pixel is drawn from. That is small on a side that the
    photo sees at a slant, and nothing where it is hidden.
    """
    return blurred(np.sqrt(source_area(backward_flow)), 1) + _UNSEEN
