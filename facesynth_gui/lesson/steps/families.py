"""Step 2: each photo grows a family of shifts, rotations and flips."""

from dataclasses import replace

import numpy as np
from PyQt6.QtWidgets import QWidget

from facesynth.base.arrays import Floats
from facesynth.core.recipes import ORIGINAL
from facesynth.core.transformations.flip import Flip
from facesynth.teaching.course import GROWTH, part_way
from facesynth_gui.lesson.controls import Slider
from facesynth_gui.lesson.gallery import Tile
from facesynth_gui.lesson.sketch import Sketch
from facesynth_gui.lesson.steps.step import MapStep, face_height, focused, plain


class Families(MapStep):
    key = "families"

    def build(self) -> list[QWidget]:
        self.slider = Slider(
            self.words("grow"), 0, len(GROWTH), 0.01, self.draw, self._describe_growth
        )
        self.slider.reading.setStyleSheet("min-width: 7.6em")
        family = np.flatnonzero(self.samples.photo_of == self.order[len(self.order) // 4])
        self.chosen = int(family[-1])
        return [self.slider]

    def enter(self) -> None:
        self.slider.sweep(0, len(GROWTH), seconds=4.5)
        super().enter()

    def _describe_growth(self, growth: float) -> str:
        """The kind that is growing, and how far it has got."""
        stage = max(int(np.ceil(growth)) - 1, 0)
        kind = self.stage.words(GROWTH[stage])
        return self.words("growing", kind=kind, share=round(100 * (growth - stage)))

    def draw(self, glide: bool = False) -> None:
        samples, growth, chosen = self.samples, self.slider.value, self.chosen
        kinds = [ORIGINAL, *GROWTH[: int(np.ceil(growth))]]
        is_out = np.isin(samples.kinds, kinds)
        photo = samples.photo_of[chosen]
        family = np.flatnonzero(samples.photo_of == photo)
        flips = samples.kinds[family] == Flip.kind

        def annotate(sketch: Sketch, places: Floats) -> None:
            for half in filter(len, (family[flips], family[~flips])):
                sketch.patch(places[half], sketch.colours.accent, 0.2)
            sketch.line(places[[photo, chosen]], sketch.colours.accent, 2.5, dashed=True)
            sketch.dots(places[chosen], sketch.colours.accent)

        grown = replace(self.course.result.history[0], embedding=self.course.pca_map_at(growth))
        title = self.stage.words("shadow")
        self.chart.show_samples(grown, title, annotate, glide=glide, kinds=kinds)

        recipe = part_way(samples.recipes[chosen], growth)
        moving = plain(samples.render(recipe, face_height(self.model)))
        tiles = [self.tile(photo), Tile(self.name(recipe), focused(self.model, moving))]
        self.stage.gallery.show_tiles(tiles, self.aspect)

        counts = {kind: int((is_out & (samples.kinds == kind)).sum()) for kind in GROWTH}
        self.stage.readout.say(self.words("result", shown=int(is_out.sum()), **counts))
