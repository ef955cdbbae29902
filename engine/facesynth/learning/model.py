"""A learned map, ready to give the face at any point."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from facesynth.base.arrays import Floats, Image
from facesynth.base.errors import FaceSynthError
from facesynth.base.geometry import nearest_on_segments
from facesynth.base.photos import QUICK_HEIGHT
from facesynth.base.progress import Report, silent
from facesynth.core.faces import Face
from facesynth.core.pose_axes import PoseAxes
from facesynth.core.snapshot import Snapshot
from facesynth.methods import method_named

FAR = "This point is far from every sample, so the face is a guess."
MIRRORED = "Mirrored: this pose was not photographed."


class Model:
    """A *position* counts gaps along the photos' path: 0.5 is midway between the first two."""

    def __init__(self, state: Snapshot, report: Report = silent) -> None:
        self.state = state
        self.samples = state.samples
        self.views = state.samples.views
        self.axes = PoseAxes.of(state)
        """The map in degrees, if it has nods."""
        method = method_named(state.parameters.method)
        self._synthesizer = method.synthesizer(state, report)
        self._quick = method.quick_synthesizer(state, report) if method.quick_synthesizer else None

    def __reduce__(self) -> tuple[type["Model"], tuple[Snapshot]]:
        return Model, (self.state,)

    @property
    def gaps(self) -> int:
        """The last position."""
        return len(self.views.layout.stops) - 1

    @property
    def loops(self) -> bool:
        return self.views.layout.is_closed

    @cached_property
    def path(self) -> Floats:
        """The photos' places in pose order, (gaps + 1, 2)."""
        return self.state.embedding[list(self.views.layout.stops)]

    def face(self, point: ArrayLike, height: int | None = None, *, quick: bool = False) -> Face:
        """The face at (x, y), at the photos' size unless a height is given.

        A `quick` one is for following the mouse. If it is large, it is softer or else smaller.
        """
        at = np.asarray(point, float)
        if at.shape != (2,) or not np.isfinite(at).all():
            raise FaceSynthError("A point on the map is two finite numbers, x and y.")
        synthesizer = self._synthesizer
        if quick and self.views.frame(height)[0] > QUICK_HEIGHT:
            synthesizer, height = (
                (self._quick, height) if self._quick else (synthesizer, QUICK_HEIGHT)
            )
        face = synthesizer(at, height)
        used = {name for part in face.ingredients if part.weight for name in part.recipe.photos}
        mirrored = any(self.views.photo(name).mirror_of for name in used)
        notes = (*self.is_far(at) * [FAR], *mirrored * [MIRRORED])
        return replace(face, notes=(*notes, *face.notes))

    def is_far(self, point: Floats) -> bool:
        """Whether the point is further from every kept sample than half a wide gap."""
        kept = self.state.embedding[self.state.kept]
        ends = self.state.embedding[np.array(self.views.layout.links)]
        gap = np.quantile(np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1), 0.9)
        reach = max(0.55 * gap, 0.05 * np.ptp(kept, axis=0).max())
        return bool(np.linalg.norm(kept - point, axis=1).min() > reach)

    def point_at(self, position: float) -> Floats:
        """The point of the path at a position."""
        stops = np.arange(len(self.path))
        return np.array([np.interp(position, stops, axis) for axis in self.path.T])

    def position_of(self, point: ArrayLike) -> float:
        """The position at which the path passes closest to a point."""
        return sum(nearest_on_segments(self.path[:-1], self.path[1:], np.asarray(point, float)))

    def sweep(self, steps: int, height: int | None = None) -> Iterator[Image]:
        """`steps` frames per gap, with the photos at frames 0, steps, 2 × steps and so on.

        A ring ends just before its first photo comes round again.
        """
        views = self.views
        for frame in range(self.gaps * steps + (not self.loops)):
            if frame % steps:
                yield self.face(self.point_at(frame / steps), height).image
            else:
                yield views.sized(views.layout.stops[frame // steps], views.frame(height))
