"""The face at a point, made by moving the pixels of the photos that it lies between."""

from dataclasses import replace
from functools import partial

import numpy as np

from facesynth.arrays import Floats
from facesynth.faces import Face, Ingredient
from facesynth.imaging import mixed
from facesynth.motion.charts import CHARTS
from facesynth.motion.estimation import reestimated
from facesynth.motion.morph import Shares
from facesynth.motion.poses import Layout
from facesynth.progress import Report
from facesynth.recipes import Kind, Recipe
from facesynth.snapshot import Snapshot

UNRELIABLE = (
    "The turn samples of this gap were removed. Its motion was estimated again another way, "
    "and is unreliable."
)
_HUB = 0.25
"""At a ring's centre all poses meet. Within this share of its radius they fade into one photo."""


class Morpher:
    """A `Synthesizer`. Off the photos' path the face leans as the kept samples there do."""

    def __init__(self, state: Snapshot, report: Report) -> None:
        self._samples, self._views = state.samples, state.samples.views
        assert state.samples.motion
        self._doubted = state.doubted_links
        again = partial(reestimated, state.samples.motion, self._views, self._doubted, report)
        self._motion = state.samples.memo("motion", again, given=self._doubted)
        # The first pull prepares all the paths. Here that is off the window's thread.
        self._motion.pulls(dict.fromkeys(self._views.poses.links[0], 0.5))
        self._places = state.embedding[: len(self._views.index)]
        self._chart = CHARTS[self._views.poses.layout](self._views.poses, self._places)
        self._reach, self._lean = self._fit_lean(state)

    def __call__(self, point: Floats, height: int | None) -> Face:
        located, offset = self._chart.locate(point)
        shares = {i: s for i, s in sorted(located.items(), key=lambda s: -s[1]) if s > 1e-6}
        shift, angle = (np.clip(offset, *self._reach) * self._lean).round(2).tolist()
        lean = Recipe("", shift=shift, angle=angle)

        frame = self._views.frame(height)
        pulls = self._motion.pulls(shares)
        image = self._motion.render(shares, pulls, {i: self._views.sized(i, frame) for i in shares})
        image = self._samples.moved(image, lean)
        if self._views.poses.layout is Layout.RING:
            clear = float(np.linalg.norm(point) / (_HUB * np.linalg.norm(self._places[0])))
            if clear < 1:
                hub = self._views.sized(self._views.poses.order[0], frame)
                image = mixed(hub, image, clear)

        doubted = any(a in shares and b in shares for a, b in self._doubted)
        return Face(
            image,
            tuple(self._ingredient(i, shares, lean) for i in shares),
            notes=(UNRELIABLE,) if doubted else (),
            arrows=self._motion.arrows(pulls[max(shares, key=shares.__getitem__)]),
        )

    def _ingredient(self, photo: int, shares: Shares, lean: Recipe) -> Ingredient:
        names = self._views.photos.names
        recipe = replace(lean, photo=names[photo])
        if others := [i for i in shares if i != photo]:
            recipe = replace(recipe, partner=names[others[0]], turn=shares[others[0]])
        return Ingredient(photo, shares[photo], recipe)

    def _fit_lean(self, state: Snapshot) -> tuple[tuple[float, float], Floats]:
        """How far off the path kept samples lie, and their shift and angle per unit of that."""
        rows = np.flatnonzero(state.kept & np.isin(self._samples.kinds, [Kind.SHIFT, Kind.ROTATE]))
        if self._views.poses.layout is Layout.SHEET or not len(rows):
            return (0.0, 0.0), np.zeros(2)
        offsets = np.array([self._chart.locate(point)[1] for point in state.embedding[rows]])
        moves = [(self._samples.recipes[i].shift, self._samples.recipes[i].angle) for i in rows]
        reach = min(offsets.min(), 0.0), max(offsets.max(), 0.0)
        return reach, offsets @ np.array(moves) / (offsets @ offsets + 1e-12)
