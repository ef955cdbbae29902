"""Step 6: residuals and Condition 1, iteration by iteration."""

from functools import partial

from PyQt6.QtWidgets import QWidget

from facesynth.base.arrays import Floats
from facesynth.core.snapshot import Reason
from facesynth.inspection.heat import heat_map, heated
from facesynth.inspection.history import iterations, judged_in
from facesynth.learning.job import Result
from facesynth_gui.lesson.controls import Slider
from facesynth_gui.lesson.drawings import histogram
from facesynth_gui.lesson.gallery import Tile
from facesynth_gui.lesson.sketch import Sketch
from facesynth_gui.lesson.steps.step import MapStep, plain


class Residuals(MapStep):
    key = "residuals"

    def build(self) -> list[QWidget]:
        threshold = self.model.state.parameters.threshold
        self._highest = max(3.0, threshold)
        self.threshold = Slider(
            self.words("threshold"), min(1, threshold), self._highest, 0.05, self._relearn
        )
        self.threshold.put(threshold)
        self.iteration = Slider(self.words("iteration"), 1, 1, 1, partial(self.draw, glide=True))
        self._adopt(self.course.result)
        first = self._rounds[0]
        judged = first.kept | (first.reasons == Reason.RESIDUAL)
        self.chosen = int((first.residuals * (judged & ~self.samples.is_original)).argmax())
        return [self.threshold, self.iteration]

    def _relearn(self) -> None:
        task = partial(self.course.with_threshold, self.threshold.value)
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
            sketch.rings(places[going], sketch.colours.warning, 7)
            sketch.dots(places[chosen], sketch.colours.accent, 5)

        self.chart.show_samples(state, self.stage.words("learned"), annotate, glide=glide)

        threshold = state.parameters.threshold
        heat = heat_map(judged_in(self._history, state, chosen), chosen)
        assert heat is not None
        bars = histogram(state.residuals[state.kept | going], threshold, 1.1 * self._highest)
        residual = f"{state.residuals[chosen]:.2f}"
        tiles = [
            Tile(words("histogram"), bars),
            self.tile(chosen),
            Tile(words("heat", residual=residual), plain(heated(self.picture(chosen), heat))),
        ]
        self.stage.gallery.show_tiles(tiles, self.aspect, leading=1)
        beyond = int((state.residuals[self.samples.is_original] >= threshold).sum())
        spared = f" {words('photos_stay', count=beyond)}" if beyond else ""
        self.stage.readout.say(
            words(
                "result",
                iteration=state.iteration,
                iterations=len(self._rounds),
                threshold=f"{threshold:g}",
                removed=int(going.sum()),
                kept=int(state.kept.sum()),
                loss=round(state.loss),
            )
            + spared
        )
