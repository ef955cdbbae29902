"""The head's shape, its axis and each photo's angles, from all the photos together."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.caching import uncached_state
from facesynth.base.imaging import resized, shape_with
from facesynth.base.progress import Report, silent
from facesynth.flow.fields import rescaled, warped
from facesynth.flow.morph import Motion, Shares
from facesynth.pose.layouts.sheet import Sheet
from facesynth.pose.posed_photos import PosedPhotos
from facesynth.shape.anatomy import surfaces_of
from facesynth.shape.angles import find_front, find_steps, skull_rows
from facesynth.shape.depth import Rotations, find_depths, prediction_error
from facesynth.shape.parallax import Sweep
from facesynth.shape.rows import level_row, routes_from
from facesynth.shape.sections import Sections
from facesynth.shape.silhouettes import find_silhouettes
from facesynth.shape.surface import Nodding, Surface

_DOING = "Finding the head's shape"
_PIXELS = 9000
"""Of a surface. Fewer are used for many photos, which share `_ALL_PIXELS`."""
_ALL_PIXELS = 400_000
_NODS = 256
"""So many are remembered, which is all that the default settings make."""
_LEAST_TURN = 10.0
"""Degrees. A smaller turn says nothing of depth."""
_LEVEL = 0.6
"""In a level turn, the subject moves up and down at most this much for its move sideways."""


@dataclass(frozen=True, eq=False)
class HeadShape:
    """Of n photos, by number."""

    surfaces: tuple[Surface, ...]
    errors: tuple[Floats, ...]
    """For each pixel of a surface, how badly it predicts a neighbouring photo: squared, 0 to 1."""
    pans: Floats
    """(n,), in degrees to the picture's right. In a ring they start from its first photo."""
    tilts: Floats
    """(n,), in degrees upwards. They are 0 but on a sheet."""
    radius: float
    """As a share of the focus's width."""
    is_level_turn: bool
    """Whether the photos turn about an upright axis. If not, the rest means nothing."""

    __getstate__ = uncached_state

    @classmethod
    def fit(cls, views: PosedPhotos, motion: Motion, report: Report = silent) -> Self:
        layout, images = views.layout, views.photos.focused
        row = level_row(layout) if isinstance(layout, Sheet) else layout.stops
        shape = shape_with(min(_PIXELS, _ALL_PIXELS // len(set(row))), images[0].shape)

        def flow(a: int, b: int) -> Floats:
            return rescaled(motion.correspondences[a, b].flow, shape)

        report(_DOING, 0)
        sweep = Sweep(
            np.array([resized(images[i], shape) for i in dict.fromkeys(row)]),
            np.array(list(map(flow, row, row[1:]))),
            np.array(list(map(flow, row[1:], row))),
        )
        head = cls._of_sweep(sweep, report)
        surfaces = dict(zip(row, head.surfaces, strict=False))
        errors = dict(zip(row, head.errors, strict=False))
        angles = np.zeros((2, len(images)))
        angles[0, list(surfaces)] = head.pans
        if isinstance(layout, Sheet):
            for photo, source in routes_from(row, layout):
                back = flow(photo, source)
                surface = surfaces[source].warped(back)
                turn = _turn_between(surface, back, head.radius * shape[1])
                angles[:, photo] = angles[:, source] + np.degrees(turn)
                surfaces[photo] = replace(surface.tilted(turn[1]), pan=surface.pan + turn[0])
                errors[photo] = warped(errors[source], back)
        return replace(
            head,
            surfaces=tuple(surfaces[i] for i in range(len(images))),
            errors=tuple(errors[i] for i in range(len(images))),
            pans=angles[0],
            tilts=angles[1],
        )

    @classmethod
    def _of_sweep(cls, sweep: Sweep, report: Report) -> Self:
        """Numbered along the sweep."""
        across, down = np.moveaxis(sweep.parallax, 3, 0)
        outline = find_silhouettes(sweep.images, across * np.sign(across.sum()))
        report(_DOING, 1 / 3)
        skull = Sections.of(outline.masks[:, skull_rows(outline)])
        turn = Rotations(find_steps(sweep, outline), skull.centres.mean(axis=1))
        pans = turn.pans
        if not sweep.is_closed:
            pans -= find_front(sweep, outline, pans)
        report(_DOING, 2 / 3)
        radius = float(skull.radii.mean())
        depths = find_depths(sweep, outline.masks, turn, radius)
        is_level = abs(down[outline.masks]).sum() < _LEVEL * abs(across[outline.masks]).sum()
        return cls(
            surfaces_of(sweep, outline, turn, depths, pans, radius),
            tuple(prediction_error(sweep, k, depth, turn) for k, depth in enumerate(depths)),
            np.degrees(pans),
            0 * pans,
            radius / across.shape[2],
            bool(is_level and np.degrees(abs(turn.steps.sum())) > _LEAST_TURN),
        )

    @cached_property
    def nodding(self) -> Callable[[int, float], Nodding]:
        """`nodding(i, degrees)` of photo number i. A nod is first made and then judged by it."""
        surfaces = self.surfaces
        return lru_cache(_NODS)(lambda i, degrees: surfaces[i].nodding(np.radians(degrees)))

    def surface(self, shares: Shares, flows: Mapping[int, Floats]) -> Surface:
        """That of a view between photos, given its `Motion.backward_flows`."""
        moved = [self.surfaces[i].warped(flows[i]) for i in shares]
        return Surface.blend(moved, list(shares.values()))

    def relief(self, shares: Shares, flows: Mapping[int, Floats]) -> Floats:
        """The `Surface.relief` of that view, without the cost of the rest."""
        shape = self.surfaces[0].bend.shape
        moved = [warped(self.surfaces[i].relief, rescaled(flows[i], shape)) for i in shares]
        return np.tensordot(np.array(list(shares.values()), np.float32), moved, 1)


def _turn_between(surface: Surface, back: Floats, radius: float) -> tuple[float, float]:
    """The pan and tilt, in radians, by which a photo differs from the one that `back` leads to.

    They are the least-squares slopes of the motion against the depth.
    """
    weights = surface.on_head.ravel()

    def slope(lever: Floats, move: Floats) -> float:
        return float((weights * lever.ravel()) @ move.ravel() / (weights @ lever.ravel() ** 2 + 1))

    return -slope((surface.nearness - 1) * radius, back[..., 0]), slope(surface.ahead, back[..., 1])
