"""Step 5: the patch centres, and what a step along each axis does to a photo."""

import numpy as np
from PyQt6.QtWidgets import QWidget

from facesynth.base.arrays import Floats
from facesynth.methods.paper.synthesis import blend
from facesynth.teaching.course import explained_share
from facesynth_gui.lesson.controls import Slider
from facesynth_gui.lesson.drawings import Piece, grid, signed
from facesynth_gui.lesson.gallery import Tile
from facesynth_gui.lesson.sketch import Sketch
from facesynth_gui.lesson.steps.step import MapStep, face_height, focused, grey_levels, plain

_FURTHEST = 4
"""In usual gaps between photos."""
_FULL_COLOUR_QUANTILE = 0.995
"""Not the largest change, which would leave all but a few pixels pale."""


class LearnedWarp(MapStep):
    key = "warp"
    gallery_share = 46

    def build(self) -> list[QWidget]:
        assert self.model.state.warp
        self._warp = self.model.state.warp
        self._gap = float(np.median(np.linalg.norm(np.diff(self.model.path, axis=0), axis=1)))
        self._explained = round(100 * explained_share(self.model.state))
        centres = sorted(self._warp.basis.centres, key=np.mean)
        self._centres = Tile(self.words("centres"), grid([*map(Piece, centres)]))
        self.across = Slider(self.words("across"), -_FURTHEST, _FURTHEST, 0.02, self.draw)
        self.up = Slider(self.words("up"), -_FURTHEST, _FURTHEST, 0.02, self.draw)
        self.photo = Slider(self.words("photo"), 1, len(self.order), 1, self._change_photo)
        self.photo.put(len(self.order) // 2 + 1)
        self._choose_photo()
        return [self.across, self.up, self.photo]

    def enter(self) -> None:
        self.across.sweep(0, 1, seconds=1.6)
        super().enter()

    def _choose_photo(self) -> None:
        self.chosen = self.order[round(self.photo.value) - 1]
        self._tangents = self._warp.tangents(self.samples.picture(self.chosen))

    def _change_photo(self) -> None:
        self._choose_photo()
        self.draw()

    def point_to(self, point: Floats) -> None:
        across, up = (point - self.model.state.embedding[self.chosen]) / self._gap
        self.across.put(across)
        self.up.put(up)
        self.draw()

    def draw(self, glide: bool = False) -> None:
        state, chosen, words = self.model.state, self.chosen, self.words
        step = self._gap * np.array([self.across.value, self.up.value])

        def annotate(sketch: Sketch, places: Floats) -> None:
            at = places[chosen]
            for axis in 1.5 * self._gap * np.eye(2):
                sketch.line(np.array([at - axis, at + axis]), sketch.colours.text, 1.2, dashed=True)
            sketch.line(np.array([at, at + step]), sketch.colours.accent, 3)
            sketch.dots(at + step, sketch.colours.accent)

        self.chart.show_samples(state, self.stage.words("learned"), annotate, glide=glide)
        self.chart.pointer = state.embedding[chosen] + step

        change = self._tangents @ step
        face = blend(self.samples, np.array([chosen]), np.ones(1), face_height(self.model), change)
        full = float(np.quantile(np.abs(self._tangents), _FULL_COLOUR_QUANTILE))
        tiles = [
            Tile(words("warped"), focused(self.model, face)),
            self._centres,
            Tile(words("axis_across"), plain(signed(self._tangents[..., 0], full))),
            Tile(words("axis_up"), plain(signed(self._tangents[..., 1], full))),
        ]
        self.stage.gallery.show_tiles(tiles, self.aspect)
        self.stage.readout.say(
            words("result", change=grey_levels(change), explained=self._explained)
        )
