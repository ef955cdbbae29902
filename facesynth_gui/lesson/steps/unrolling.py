"""Step 5: the map and the warp, learned in turn from LTSA's start."""

from dataclasses import replace

import numpy as np
from PyQt6.QtWidgets import QWidget

from facesynth.base.arrays import Floats
from facesynth_gui.lesson.controls import Slider
from facesynth_gui.lesson.drawings import signed
from facesynth_gui.lesson.gallery import Tile
from facesynth_gui.lesson.sketch import Sketch
from facesynth_gui.lesson.steps.step import MapStep, plain

_FULL_COLOUR_QUANTILE = 0.99
"""Not the largest change, which would leave all but a few pixels pale."""


class Unrolling(MapStep):
    key = "unrolling"
    is_stacked = True

    def build(self) -> list[QWidget]:
        self._last = len(self.course.rounds) - 1
        self.slider = Slider(self.words("round"), 0, self._last, 0.01, self.draw, "{:.0f}".format)
        return [self.slider]

    def enter(self) -> None:
        self.slider.sweep(0, self._last, seconds=6)
        super().enter()

    def draw(self, glide: bool = False) -> None:
        rounds, at, chosen, words = self.course.rounds, self.slider.value, self.chosen, self.words
        before = min(int(at), self._last - 1)
        start, end = (each.state.embedding for each in rounds[before : before + 2])
        nearest = rounds[round(at)]
        around = nearest.state.neighbours[chosen]

        def annotate(sketch: Sketch, places: Floats) -> None:
            sketch.spokes(places[chosen], places[around], sketch.colours.text)
            sketch.dots(places[chosen], sketch.colours.accent, 6)

        state = replace(nearest.state, embedding=start + (at - before) * (end - start))
        title = self.stage.words("learned" if round(at) else "start")
        self.chart.show_samples(state, title, annotate, glide=glide)

        changes = np.moveaxis(nearest.tangents(chosen), -1, 0)
        tiles = [
            Tile(words(key), plain(signed(c, float(np.quantile(abs(c), _FULL_COLOUR_QUANTILE)))))
            for key, c in zip(("across", "up"), changes, strict=True)
        ]
        self.stage.gallery.show_tiles([self.tile(chosen), *tiles], self.aspect)
        explained = round(100 * nearest.explained)
        self.stage.readout.say(words("result", round=round(at), explained=explained))
