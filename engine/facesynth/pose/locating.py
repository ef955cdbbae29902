"""Where a new view lies among photos whose layout is known.

Seen from a view between two photos, the motions to them point opposite ways. So its shares s are
those under which the flows F to the photos cancel best: they minimize ‖Σ s_i F_i‖, with s ≥ 0 and
Σ s_i = 1, over one link of a path or one triangle of a sheet. This is LLE's rule for a new point
(Saul and Roweis, 2003), on motion in place of pixels.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.optimize import nnls
from scipy.spatial.distance import pdist, squareform

from facesynth.base.arrays import TINY, Floats, Image
from facesynth.base.imaging import as_bytes, lab, resized, shape_with, thumbnail
from facesynth.flow.fields import dis_flow, warped
from facesynth.pose.layout import Layout

_PIXELS = 2500
"""Views are compared at this size, at which the head is plain and its hairs are not."""
_CANDIDATES = 3
"""Of this many photos that look most like the view, the nearest is the one that motion brings
closest to it."""


class Located(NamedTuple):
    shares: dict[int, float]
    """How much of the view each photo around it makes up. They sum to 1."""
    nearest: list[int]
    """Every photo: those around it, and then the rest, the most like it first."""
    remainder: Floats
    """(height, width, 2), the flow to the view from its place: what the shares do not cancel."""


class ViewLocator:
    def __init__(self, images: Sequence[Image], layout: Layout) -> None:
        self._shape = shape_with(_PIXELS, images[0].shape)
        self._colours = np.array([self._small(image) for image in images])
        self._cells = _cells(layout)
        self.distances: Floats = squareform(pdist(self._colours.reshape(len(images), -1)))
        """(n, n), how much the photos differ as they stand."""

    def locate(self, image: Image) -> Located:
        """The image is in the photos' frame, at any size."""
        own = self._small(image)

        @cache
        def flow_to(photo: int) -> Floats:
            return _flow(own, self._colours[photo])

        def unexplained(photo: int) -> float:
            return float(np.linalg.norm(warped(self._colours[photo], flow_to(photo)) - own))

        alike = np.square(self._colours - own).sum(axis=(1, 2, 3)).argsort().tolist()
        anchor = min(alike[:_CANDIDATES], key=unexplained)
        outward = _flow(self._colours[anchor], own)

        @cache
        def is_ahead(photo: int) -> bool:
            """One behind the anchor gets no share: a flow that is lost cancels a part of any."""
            onward = _flow(self._colours[anchor], self._colours[photo])
            return bool(np.vdot(outward, onward) > 0)

        touching = (cell for cell in self._cells if anchor in cell)
        cells = (tuple(i for i in cell if i == anchor or is_ahead(i)) for cell in touching)
        fits = {cell: _cancelling([flow_to(i) for i in cell]) for cell in cells}
        cell = min(fits, key=lambda each: fits[each][1])
        shares = dict(zip(cell, fits[cell][0].tolist(), strict=True))
        around = sorted(cell, key=lambda photo: -shares[photo])
        remainder = -np.sum([share * flow_to(photo) for photo, share in shares.items()], axis=0)
        return Located(shares, list(dict.fromkeys([*around, *alike])), remainder)

    def share_of_move(self, located: Located, start: Floats, end: Floats) -> float:
        """How much of the motion between two pictures, grey from 0 to 1, the remainder holds."""
        first, second = (as_bytes(255 * resized(each, self._shape)) for each in (start, end))
        move = dis_flow(first, second, quick=True)
        return float(np.vdot(located.remainder, move) / (np.vdot(move, move) + TINY))

    def _small(self, image: Image) -> Floats:
        return lab(thumbnail(image, self._shape))


def _flow(source: Floats, target: Floats) -> Floats:
    """Between the lightness of two CIELAB pictures."""
    first, second = (as_bytes(2.55 * colours[..., 0]) for colours in (source, target))
    return dis_flow(first, second, quick=True)


def _cancelling(flows: Sequence[Floats]) -> tuple[Floats, float]:
    """The shares (k,) under which k flows cancel best, and the norm of what is left.

    Non-negative least squares on ‖Fw‖² + (Σw - 1)² gives them up to a factor.
    """
    columns = np.array([flow.ravel() for flow in flows], float).T
    # F's triangular factor has the same products in k rows, where F has thousands.
    triangle = np.linalg.qr(columns, mode="r")
    scaled = triangle / (np.abs(triangle).max() + TINY)
    weights, _ = nnls(np.vstack([scaled, np.ones(len(flows))]), np.eye(len(flows) + 1)[-1])
    shares = weights / weights.sum()
    return shares, float(np.linalg.norm(triangle @ shares))


def _cells(layout: Layout) -> list[tuple[int, ...]]:
    """The links of a path, or the triangles of a sheet."""
    if layout.is_path:
        return list(layout.links)
    linked: dict[int, set[int]] = {photo: set() for photo in layout.order}
    for a, b in map(sorted, layout.links):
        linked[a].add(b)
    return [
        (a, b, c) for a in linked for b, c in combinations(sorted(linked[a]), 2) if c in linked[b]
    ]
