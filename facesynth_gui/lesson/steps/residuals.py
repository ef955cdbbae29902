"""Step 6: residuals and Condition 1, iteration by iteration."""

import math
from functools import partial

import numpy as np
from PyQt6.QtWidgets import QWidget

from facesynth.base.arrays import Floats
from facesynth.core.snapshot import Reason
from facesynth.core.transformations.flip import Flip
from facesynth.inspection.heat import heat_map, heated
from facesynth.inspection.history import iterations, judged_in
from facesynth.learning.job import Result
from facesynth_gui.lesson.controls import Slider
from facesynth_gui.lesson.drawings import histogram
from facesynth_gui.lesson.gallery import Tile
from facesynth_gui.lesson.sketch import Sketch
from facesynth_gui.lesson.steps.step import MapStep, plain

_HISTOGRAM_ASPECT = 1.4
_LOWEST, _HIGHEST = 0.25, 12
"""The thresholds on offer, from one that leaves little but the photos to one that keeps flips."""


class Residuals(MapStep):
    key = "residuals"
    is_stacked = True

    def build(self) -> list[QWidget]:
        threshold = self.model.state.parameters.threshold
        self._highest = max(_HIGHEST, math.ceil(threshold))
        self.slider = Slider(
            self.words("threshold"), min(_LOWEST, threshold), self._highest, 0.05, self._relearn
        )
        self.slider.put(threshold)
        self.iteration = Slider(self.words("iteration"), 1, 1, 1, partial(self.draw, glide=True))
        self._adopt(self.course.result)
        if (going := np.flatnonzero(self._rounds[0].reasons == Reason.RESIDUAL)).size:
            by_residual = going[self._rounds[0].residuals[going].argsort()]
            self.chosen = int(by_residual[len(going) // 2])
        return [self.slider, self.iteration]

    def _relearn(self) -> None:
        task = partial(self.course.with_threshold, self.slider.value)
        self.stage.relearner.call("", task, self._take)

    def _adopt(self, result: Result) -> None:
        self._history, self._rounds = result.history, iterations(result.history)
        self.iteration.span(1, len(self._rounds))
        self.iteration.bar.setEnabled(len(self._rounds) > 1)

    def _take(self, result: Result) -> None:
        self._adopt(result)
        if self.controls.isVisible():
            self.draw(glide=True)

    def draw(self, glide: bool = False) -> None:
        state, chosen, words = (
            self._rounds[round(self.iteration.value) - 1],
            self.chosen,
            self.words,
        )
        going = (state.reasons == Reason.RESIDUAL) & (state.removed_in == state.iteration)

        def annotate(sketch: Sketch, places: Floats) -> None:
            sketch.rings(places[chosen], sketch.colours.text)

        self.chart.show_samples(state, self.stage.words("learned"), annotate, glide=glide)

        threshold = state.parameters.threshold
        heat = heat_map(judged_in(self._history, state, chosen), chosen)
        assert heat is not None
        judged = state.residuals[state.kept | going]
        bars = histogram(judged, threshold, self._highest, words("counted"))
        residual = f"{state.residuals[chosen]:.2f}"
        tiles = [
            Tile(words("histogram"), bars),
            self.tile(chosen),
            Tile(words("heat", residual=residual), plain(heated(self.picture(chosen), heat))),
        ]
        self.stage.gallery.show_tiles(tiles, _HISTOGRAM_ASPECT)
        self.stage.readout.say(
            words(
                "result",
                iteration=state.iteration,
                iterations=len(self._rounds),
                threshold=f"{threshold:g}",
                removed=int(going.sum()),
                kept=int(state.kept.sum()),
                flips=int((going & (self.samples.kinds == Flip.kind)).sum()),
            )
        )
