"""Rendering the view between two or three photos by moving their pixels."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from facesynth.arrays import Floats, Image
from facesynth.imaging import Shape, cut
from facesynth.motion.fields import pixel_grid, rescaled, warped
from facesynth.motion.poses import Link
from facesynth.photos import Box

Shares = Mapping[int, float]
"""How much of a view each photo makes up. The shares are positive and sum to 1."""


@dataclass(frozen=True, eq=False)
class Motion:
    """For each link (a, b), the move m at each pixel p of the halfway view: A(p - m) = B(p + m)."""

    moves: Mapping[Link, Floats]
    focus: Box

    def render(self, shares: Shares, images: Mapping[int, Image]) -> Image:
        """The view with these shares, from the photos at any one size."""
        first, *others = shares
        if not others:
            return images[first]
        total, view = 0.0, images[first]
        for i, field in self.pulls(shares).items():
            moved = warped(images[i], self.on_frame(field, images[i].shape), cv2.INTER_CUBIC)
            total += shares[i]
            view = cv2.addWeighted(view, 1 - shares[i] / total, moved, shares[i] / total, 0)
        return view

    def pulls(self, shares: Shares) -> dict[int, Floats]:
        """For each photo, the field that leads from a pixel of the view to its source there."""
        shape = next(iter(self.moves.values())).shape
        pulls = {i: np.zeros(shape, np.float32) for i in shares}
        for a, b in combinations(shares, 2):
            move = self.moves[a, b] if (a, b) in self.moves else -self.moves[b, a]
            lead = (shares[b] - shares[a]) / (shares[a] + shares[b])
            seen = move
            for _ in range(3):
                seen = warped(move, -lead * seen)
            pulls[a] -= 2 * shares[b] * seen
            pulls[b] += 2 * shares[a] * seen
        return pulls

    def on_frame(self, field: Floats, shape: Shape | tuple[int, ...]) -> Floats:
        """A field on the focus, scaled to a whole frame. Nothing outside the focus moves."""
        whole = np.zeros((*shape[:2], 2), np.float32)
        part = cut(whole, self.focus)
        part[:] = rescaled(field, part.shape)
        return whole

    def arrows(self, shares: Shares) -> Floats:
        """A grid of moves from the heaviest photo to the view, as in `Face.arrows`."""
        pull = self.pulls(shares)[max(shares, key=lambda i: shares[i])]
        every = max(1, len(pull) // 24)
        grid = np.s_[every // 2 :: every, every // 2 :: every]
        ends = pixel_grid(*pull.shape[:2])[grid] + 0.5
        arrows = np.stack([ends + pull[grid], ends], axis=2).reshape(-1, 2, 2) / pull.shape[1::-1]
        corner, opposite = np.reshape(self.focus, (2, 2))
        return np.asarray(corner + arrows * (opposite - corner))
