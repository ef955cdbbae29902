"""The graph of views: candidate links between photos, and the evidence for each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image, Indices, Mask
from facesynth.base.imaging import as_bytes, blurred, lab, resized, shape_with, thumbnail
from facesynth.base.progress import Report, silent
from facesynth.base.threads import thread_map
from facesynth.flow.fields import dis_flow, lengths, warped
from facesynth.maths.neighbours import nearest, squared_distances

_PIXELS = 2500
"""Photos are compared at this size, at which the head is plain and its hairs are not."""
_POOLED_PIXELS = 256
"""A flow is kept at this size, which is enough to tell one way of moving from another."""
_CANDIDATES = 5, 24
"""Each photo is linked to a quarter of the others, between these counts. A grid needs enough
candidates to reach the next rows."""
_NEAR = 4
"""Costs are in units of the mean cost to this many nearest photos."""
_APPEARANCE_WEIGHT = 0.25
"""Of plain difference in a link's cost, beside what motion cannot explain."""
_MIDDLE = 0.25, 0.2
"""Where the subject is taken to be: sigmas down and across, as shares of the frame."""
_BACKGROUND_SHARE = 0.5
"""Of the move of the frame's sides and top. Where a face fills the frame, they move with it."""


@dataclass(frozen=True, eq=False)
class ViewGraph:
    """The n photos and the links that were tried between them. The (n, n) tables are symmetric.

    Costs have no units, and are about 1 between neighbours.
    """

    appearance: Floats
    """(n, n), how much two photos differ as they stand, in colour and in edges."""
    unexplained: Floats
    """(n, n), the difference that remains once either is moved onto the other."""
    inconsistency: Floats
    """(n, n), how far the motion there and back misses its start. It is infinite if untried."""
    steps: Floats
    """(n, n, 2), the subject's mean move from one to the other, rightwards and upwards."""
    flows: Floats
    """(links + 1, m), coarse flows weighted to the subject. The first is zero."""
    flow_rows: Indices
    """(n, n), the row of `flows` that leads from one photo to the other, or 0 if untried."""
    capture_order: Indices
    """(n,), the photos in the order in which they may have been taken."""
    thumbnails: Image
    """(n, height, width, 3), the photos as they were compared."""

    def __len__(self) -> int:
        return len(self.capture_order)

    @property
    def tried(self) -> Mask:
        return np.asarray(self.flow_rows > 0)

    @property
    def costs(self) -> Floats:
        """(n, n), how unlikely two photos are to be neighbours, by their pixels alone."""
        return _APPEARANCE_WEIGHT * self.appearance + self.unexplained

    def agreement(self, photos: Indices, first: Indices, second: Indices) -> Floats:
        """For m photos, the cosine between their summed flows to two groups of others, (m, k).

        It is near -1 if a photo lies between the groups, near 1 if both are on one side of it,
        and 0 if a group was not tried.
        """
        a, b = (self.flows[self.flow_rows[photos[:, None], to]].sum(1) for to in (first, second))
        lengths = np.linalg.norm(a, axis=1) * np.linalg.norm(b, axis=1)
        return np.asarray((a * b).sum(axis=1) / (lengths + 1e-12))

    def subset(self, photos: Indices) -> Self:
        """The graph of these photos alone, which are in ascending order."""
        pairs = np.ix_(photos, photos)
        order = self.capture_order[np.isin(self.capture_order, photos)]
        return type(self)(
            self.appearance[pairs],
            self.unexplained[pairs],
            self.inconsistency[pairs],
            self.steps[pairs],
            self.flows,
            self.flow_rows[pairs],
            np.searchsorted(photos, order),
            self.thumbnails[photos],
        )


def link_views(
    images: Sequence[Image], times: Sequence[float | None] = (), report: Report = silent
) -> ViewGraph:
    """Try the motion from each image to those most like it, and to those taken next to it.

    The images are in the order of their names, and `times` says when each was taken, if known.
    """
    thumbnails = np.array([thumbnail(i, shape_with(_PIXELS, i.shape)) for i in images])
    colours = np.array([lab(small) for small in thumbnails])
    colour = _distances(colours)
    appearance = _relative(colour) + _relative(_distances(np.array([_edges(c) for c in colours])))
    capture_order = _capture_order(times, appearance)
    pairs = _candidates(appearance, capture_order)

    greys = [as_bytes(2.55 * picture[..., 0]) for picture in colours]
    pooled = shape_with(_POOLED_PIXELS, greys[0].shape)

    def measure(pair: list[int]) -> tuple[float, float, Floats]:
        i, j = pair
        there, back = (
            dis_flow(greys[i], greys[j], quick=True),
            dis_flow(greys[j], greys[i], quick=True),
        )
        misses = warped(colours[j], there) - colours[i], warped(colours[i], back) - colours[j]
        drifts = there + warped(back, there), back + warped(there, back)
        return (
            sum(map(cv2.norm, misses)) / 2,
            sum(cv2.mean(lengths(drift))[0] for drift in drifts) / 2,
            np.array([resized(there, pooled), resized(back, pooled)]),
        )

    measured = thread_map(measure, pairs.tolist(), "Comparing poses", report)
    misses, drifts, flows = map(np.array, zip(*measured, strict=True))
    directed = tuple(np.column_stack([pairs, pairs[:, ::-1]]).reshape(-1, 2).T)
    flows = flows.reshape(-1, *pooled, 2)

    n = len(images)
    unexplained, inconsistency = colour.copy(), np.full((n, n), np.inf)
    unexplained[directed] = np.minimum(misses.repeat(2), colour[directed])
    inconsistency[directed] = drifts.repeat(2)
    np.fill_diagonal(inconsistency, 0)
    flow_rows, steps = np.zeros((n, n), np.int32), np.zeros((n, n, 2))
    flow_rows[directed] = 1 + np.arange(len(flows))

    detail = np.array([resized(_detail(picture[..., 0]), pooled) for picture in colours])
    steps[directed] = _subject_moves(flows, detail[directed[0]])
    weighted = (np.sqrt(_normalized(detail))[directed[0], ..., None] * flows).reshape(
        len(flows), -1
    )
    return ViewGraph(
        appearance,
        _relative(unexplained),
        _relative(inconsistency),
        (steps - steps.transpose(1, 0, 2)) / 2,
        np.pad(weighted, ((1, 0), (0, 0))),
        flow_rows,
        capture_order,
        thumbnails,
    )


def _capture_order(times: Sequence[float | None], distances: Floats) -> Indices:
    """By name or by time, whichever puts more alike photos in a row."""
    orders: list[Indices] = [np.arange(len(distances))]
    if times and None not in times:
        orders.append(np.argsort(np.array(times), kind="stable"))
    return min(orders, key=lambda order: distances[order[:-1], order[1:]].sum())


def _candidates(distances: Floats, capture_order: Indices) -> Indices:
    """The pairs to try, (links, 2), each once."""
    n = len(distances)
    count = min(int(np.clip(n // 4, *_CANDIDATES)), n - 1)
    photos: Indices = np.arange(n)
    chosen = np.zeros((n, n), bool)
    chosen[photos[:, None], nearest(distances, photos, np.ones(n, bool), count)] = True
    chosen |= chosen.T
    following = np.roll(capture_order, -1)
    if chosen[capture_order, following].mean() > (1 + chosen.mean()) / 2:  # Well above chance.
        chosen[capture_order, following] = chosen[following, capture_order] = True
    return np.argwhere(np.triu(chosen, 1))


def _subject_moves(flows: Floats, detail: Floats) -> Floats:
    """(m, 2), rightwards and upwards, from m flows and their `_detail`, (m, height, width).

    A camera that circles holds its subject in place, and then the turn shows only in the
    background, which passes the other way.
    """
    down, across = np.meshgrid(
        *(np.linspace(-0.5, 0.5, n) for n in detail.shape[1:]), indexing="ij"
    )
    middle = np.exp(-0.5 * ((down / _MIDDLE[0]) ** 2 + (across / _MIDDLE[1]) ** 2))
    subject = np.einsum("myx,myxd->md", _normalized(detail * middle), flows)
    background = np.median(flows[:, (abs(across) == 0.5) | (down == -0.5)], axis=1)
    return np.asarray((subject - _BACKGROUND_SHARE * background) * (1, -1))


def _detail(lightness: Floats) -> Floats:
    """Local contrast, without which motion cannot be seen."""
    return blurred(np.abs(lightness - blurred(lightness, 2)), 1.5)


def _normalized(weights: Floats) -> Floats:
    """Each of (n, height, width), scaled to sum to 1."""
    return np.asarray(weights / (weights.sum(axis=(1, 2), keepdims=True) + 1e-12))


def _edges(colours: Floats) -> Floats:
    """The strength of edges in eight directions, pooled so that small moves change it little."""
    down, across = (np.gradient(colours[..., 0], axis=axis) for axis in (0, 1))
    angles = np.arange(8, dtype=np.float32) * np.pi / 4
    along = across[..., None] * np.cos(angles) + down[..., None] * np.sin(angles)
    return np.sqrt(blurred(np.maximum(along, 0), 2)[::2, ::2])


def _distances(pictures: Floats) -> Floats:
    return np.sqrt(squared_distances(pictures.reshape(len(pictures), -1)))


def _relative(distances: Floats) -> Floats:
    """In units of the usual distance to a near photo."""
    usual = np.sort(distances, axis=1)[:, 1 : 1 + _NEAR].mean()
    return np.asarray(distances / max(usual, 1e-9), float)
