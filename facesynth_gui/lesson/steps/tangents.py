"""Step 4: tangent planes, and the map that aligns them."""

from dataclasses import replace

import numpy as np
from PyQt6.QtWidgets import QWidget

from facesynth.base.arrays import Floats, Indices
from facesynth.methods.paper.embedding import neighbourhoods
from facesynth.teaching.course import tangent_plane
from facesynth_gui.lesson.controls import Slider
from facesynth_gui.lesson.drawings import plane
from facesynth_gui.lesson.gallery import Tile
from facesynth_gui.lesson.sketch import Sketch
from facesynth_gui.lesson.steps.step import MapStep

_MOST_SHADED = 24


class Tangents(MapStep):
    key = "tangents"

    def build(self) -> list[QWidget]:
        self._mapped = self.course.result.history[2]
        self._planes = len(neighbourhoods(self._mapped)[0])
        self.align = Slider(self.words("align"), 0, 1, 0.005, self.draw, "{:.0%}".format)
        return [self.align]

    def enter(self) -> None:
        self.align.sweep(0, 1, seconds=3)
        super().enter()

    def point_to(self, point: Floats) -> None:
        """A removed sample has no plane."""
        self.chosen = self.chart.sample_near(point, among=self._mapped.kept)
        self.draw()

    def _group(self, sample: int) -> Indices:
        return np.array([sample, *self._mapped.neighbours[sample]])

    def draw(self, glide: bool = False) -> None:
        way, group = self.align.value, self._group(self.chosen)

        def annotate(sketch: Sketch, places: Floats) -> None:
            for photo in self.order[:: 1 + len(self.order) // _MOST_SHADED]:
                sketch.patch(places[self._group(photo)], sketch.colours.muted, 0.08)
            sketch.patch(places[group], sketch.colours.accent, 0.33)

        places = (1 - way) * self.course.pca_map + way * self._mapped.embedding
        title = self.stage.words("learned" if way > 0.5 else "shadow")
        self.chart.show_samples(
            replace(self._mapped, embedding=places), title, annotate, glide=glide
        )

        local, share = tangent_plane(self.samples, group)
        sheet = plane([*map(self.piece, group[::-1])], local[::-1])
        self.stage.gallery.show_tiles([Tile(self.words("plane"), sheet)], aspect=1)
        kept = int(self._mapped.kept.sum())
        planes = {"planes": self._planes, "kept": kept, "bridges": self._planes - kept}
        self.stage.readout.say(
            self.words("result", share=round(100 * share), count=len(group), **planes)
        )
