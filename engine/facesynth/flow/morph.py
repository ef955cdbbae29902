"""Rendering the view between two or three photos by moving their pixels."""

import dataclasses
from collections.abc import Mapping
from functools import cached_property, reduce
from itertools import combinations
from operator import add

import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.imaging import Picture, cut, resized, sampled
from facesynth.base.photos import Box
from facesynth.flow.fields import in_pixels_of, pixel_grid, warped
from facesynth.flow.layers import Layer, composite
from facesynth.flow.pair import Correspondence
from facesynth.flow.paths import Link as Link
from facesynth.flow.paths import Path, paths_of
from facesynth.flow.splatting import inverted

Shares = Mapping[int, float]
"""How much of a view each photo makes up. The shares are positive and sum to 1."""


@dataclasses.dataclass(frozen=True, eq=False)
class Motion:
    """How the photos' pixels move into each other, on fields that cover the `focus`."""

    correspondences: Mapping[Link, Correspondence]
    """For each link (a, b), under both (a, b) and (b, a). They are of one size."""
    focus: Box
    links: tuple[Link, ...]
    """The layout's links, by which paths bend. There may be correspondences for others too."""

    def render(self, shares: Shares, pictures: Mapping[int, Picture], focus: Box) -> Picture:
        """The view with these shares, from pictures of one size whose `focus` the motion covers."""
        first = pictures[next(iter(shares))]
        if len(shares) == 1:
            return first
        flows = self.backward_flows(shares, cut(first, focus).shape)
        return composite([Layer.of(pictures[i], flows[i], shares[i]) for i in shares], focus)

    def backward_flows(
        self, shares: Shares, at_most: tuple[int, ...] | None = None
    ) -> dict[int, Floats]:
        """For each photo, the field that leads from a pixel of the view to its source there.

        For a picture of the shape `at_most`, they are no larger than that, which is quicker.
        """
        shape = next(iter(self.correspondences.values())).mismatch.shape
        if at_most and at_most[0] < shape[0]:
            shape = at_most[:2]
        if len(shares) == 1:
            return dict.fromkeys(shares, np.zeros((*shape, 2), np.float32))
        return {i: inverted(*self._forward_flow(i, shares, shape)) for i in shares}

    def _forward_flow(
        self, photo: int, shares: Shares, shape: tuple[int, ...]
    ) -> tuple[Floats, Floats]:
        """Where each pixel of a photo is in the view, and its priority there.

        That is the sum of s_j flow_j, less that of s_j s_k bend_jk / 2 over all pairs of photos: a
        parabola along a link, and a quadratic patch on a triangle.
        """
        paths = {j: self._paths[photo, j] for j in shares if j != photo}
        parts = {j: float(shares[j]) for j in paths}
        flow = reduce(add, (parts[j] * sampled(path.flow, shape) for j, path in paths.items()))
        bend = reduce(add, (float(shares[photo]) * parts[j] * paths[j].bend for j in paths))
        for j, k in combinations(paths, 2):
            opposite = (self._bend(paths[j], j, k) + self._bend(paths[k], k, j)) / 2
            bend += parts[j] * parts[k] * opposite
        total = sum(parts.values())
        priority = reduce(
            add, (parts[j] / total * sampled(paths[j].priority, shape) for j in paths)
        )
        flow -= resized(bend / 2, shape)
        return in_pixels_of(flow, next(iter(paths.values())).flow.shape, shape), priority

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
