"""Step 3: neighbours, and Condition 2."""

from dataclasses import replace
from functools import partial

import numpy as np
from PyQt6.QtWidgets import QWidget

from facesynth.base.arrays import Floats
from facesynth.core.snapshot import Reason, Snapshot
from facesynth_gui.lesson.controls import Slider, switch
from facesynth_gui.lesson.drawings import grid
from facesynth_gui.lesson.gallery import Tile
from facesynth_gui.lesson.sketch import Sketch
from facesynth_gui.lesson.steps.step import MapStep

_VERDICTS = {
    Reason.KEPT: "kept",
    Reason.ONLY_FLIPS: "only_flips",
    Reason.ONLY_FAMILY: "only_family",
    Reason.FORCED: "forced",
}


class Neighbours(MapStep):
    key = "neighbours"

    def build(self) -> list[QWidget]:
        self.state = replace(self.course.result.history[1], embedding=self.course.pca_map)
        self.count = Slider(self.words("count"), 3, 64, 1, self._relink)
        self.count.put(self.state.parameters.neighbours)
        self.condition = switch(self.words("condition"), self._relink)
        if (removed := np.flatnonzero(~self.state.kept)).size:
            self.chosen = int(removed[len(removed) // 4])
        return [self.count, self.condition]

    def _relink(self) -> None:
        task = partial(
            self.course.with_neighbours, round(self.count.value), self.condition.isChecked()
        )
        self.stage.linker.call("", task, self._take)

    def _take(self, state: Snapshot) -> None:
        self.state = replace(state, embedding=self.course.pca_map)
        if self.controls.isVisible():
            self.draw()

    def draw(self, glide: bool = False) -> None:
        state, chosen, words = self.state, self.chosen, self.words
        around = state.neighbours[chosen]

        def annotate(sketch: Sketch, places: Floats) -> None:
            sketch.spokes(places[chosen], places[around], sketch.colours.text)
            sketch.dots(places[chosen], sketch.colours.accent, 6)

        self.chart.show_samples(state, self.stage.words("shadow"), annotate, glide=glide)
        mosaic = Tile(words("around", count=len(around)), grid([*map(self.piece, around)]))
        self.stage.gallery.show_tiles([mosaic, self.tile(chosen)], self.aspect, leading=1)

        removed = int((state.removed_in > 0).sum())
        key = "result" if state.parameters.condition_2 else "result_off"
        verdict = "photo" if self.samples.is_original[chosen] else _VERDICTS[state.reasons[chosen]]
        families = len(set(self.samples.photo_of[around]))
        overall = words(key, count=len(around), removed=removed)
        self.stage.readout.say(f"{overall} {words(verdict, families=families)}")
