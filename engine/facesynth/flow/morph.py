"""Rendering the view between two or three photos by moving their pixels."""

import dataclasses
from collections.abc import Mapping
from functools import cached_property
from itertools import combinations

import cv2
import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.imaging import Picture, blurred, cut, mixed
from facesynth.base.photos import Box
from facesynth.flow.fields import pixel_grid, rescaled, warped

Link = tuple[int, int]
"""Two photos that are neighbours in pose, by number."""

Shares = Mapping[int, float]
"""How much of a view each photo makes up. The shares are positive and sum to 1."""


@dataclasses.dataclass(frozen=True, eq=False)
class Motion:
    """For each link (a, b), the move m at each pixel p of the halfway view: A(p - m) = B(p + m)."""

    moves: Mapping[Link, Floats]
    focus: Box
    spares: dict[Link, Floats] = dataclasses.field(default_factory=dict)
    """Second estimates of the links that have been doubted. They are kept once they are made."""
    links: tuple[Link, ...] = ()
    """The layout's links, by which paths bend, where `moves` has others too."""

    def render(
        self,
        shares: Shares,
        pictures: Mapping[int, Picture],
        focus: Box,
        flows: Mapping[int, Floats] | None = None,
        weights: Shares | None = None,
    ) -> Picture:
        """The view with these shares, from pictures of one size whose `focus` the motion covers.

        Pass the shares' `backward_flows` if they are at hand. The moved pictures are blended
        by `weights`, which sum to 1 and may leave photos out, or else by their shares.
        """
        if len(shares) == 1:
            return pictures[next(iter(shares))]
        flows = flows or self.backward_flows(shares)
        weights = {i: weight for i, weight in (weights or shares).items() if weight > 0}
        fields = {i: _on_frame(flows[i], pictures[i].shape, focus) for i in weights}
        return _blended(weights, fields, pictures)

    def backward_flows(self, shares: Shares) -> dict[int, Floats]:
        """For each photo, the field that leads from a pixel of the view to its source there."""
        shape = next(iter(self.moves.values())).shape
        backward_flows = {i: np.zeros(shape, np.float32) for i in shares}
        for pair in combinations(shares, 2):
            a, b = pair if pair in self.moves else pair[::-1]
            t = shares[b] / (shares[a] + shares[b])
            drift = (2 * t - 1) * self.moves[a, b] + 4 * t * (1 - t) * self._bends.get((a, b), 0)
            back = _inverse(drift)
            move, part = warped(self.moves[a, b], back), shares[a] + shares[b]
            # Written so that each flow is exactly zero at its own photo.
            bend = 4 * t * (1 - t) * warped(self._bends[a, b], back) if self._bends else 0
            backward_flows[a] -= part * (2 * t * move + bend)
            backward_flows[b] += part * (2 * (1 - t) * move - bend)
        return backward_flows

    @cached_property
    def _bends(self) -> dict[Link, Floats]:
        """How far each pixel's path bulges from the straight line, halfway along it.

        Points of a turning head move on arcs. As in a Catmull-Rom spline, the arc is told by how
        the same point moves in the gaps before and after. A sheet has no such gaps.
        """
        links = self.links or tuple(self.moves)
        into, out_of = ({link[end]: link for link in links} for end in (1, 0))
        if len(links) < 2 or min(len(into), len(out_of)) < len(links):
            return {}
        bends = {}
        for (a, b), move in self.moves.items():
            changes = [
                side * _change(move, self.moves[other], side)
                for side, other in ((1, into.get(a)), (-1, out_of.get(b)))
                if other
            ]
            bends[a, b] = blurred(np.mean(changes or [0 * move], axis=0) / 4, 2)
        return bends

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


def _blended(
    shares: Shares, fields: Mapping[int, Floats], pictures: Mapping[int, Picture]
) -> Picture:
    """Move each picture by its field, which is of its size, and mix them by their shares."""
    moved = {i: warped(pictures[i], fields[i], cv2.INTER_CUBIC) for i in shares}
    first, *others = shares
    total, view = shares[first], moved[first]
    for i in others:
        total += shares[i]
        view = mixed(view, moved[i], shares[i] / total)
    return view


def _inverse(field: Floats) -> Floats:
    """The field that leads back from p + field(p) to p."""
    back = -field
    for _ in range(2):
        back = -warped(field, back)
    return back


def _change(move: Floats, other: Floats, side: int) -> Floats:
    """How each point moves in the gap before (side 1) or after (-1), less how it moves in this.

    The gaps are brought to one length first, and the more they differ the less the answer counts.
    """
    at_shared_photo = warped(other, _inverse(side * other))
    other = warped(at_shared_photo, -side * move)
    # A slide of the whole picture is the camera's doing, and foretells nothing.
    move, other = (field - np.median(field[::4, ::4], axis=(0, 1)) for field in (move, other))
    ratio = float((np.linalg.norm(move) + 1e-6) / (np.linalg.norm(other) + 1e-6))
    return (ratio * other - move) * min(1, 1.5 * ratio, 1.5 / ratio) ** 2
