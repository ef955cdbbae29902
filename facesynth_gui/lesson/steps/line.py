"""Step 1: the straight line between two photos."""

from dataclasses import replace

import numpy as np
from PyQt6.QtWidgets import QWidget

from facesynth.base.arrays import Floats
from facesynth.base.geometry import nearest_on_segments
from facesynth.core.recipes import ORIGINAL
from facesynth.methods.paper.synthesis import blend
from facesynth_gui.lesson.controls import Slider
from facesynth_gui.lesson.gallery import Tile
from facesynth_gui.lesson.sketch import Sketch
from facesynth_gui.lesson.steps.step import MapStep, face_height, focused, grey_levels


class Line(MapStep):
    key = "line"

    def build(self) -> list[QWidget]:
        self._photos = replace(self.course.result.history[0], embedding=self.course.pca_map_at(0))
        self.slider = Slider(self.words("along"), 0, 1, 0.01, self.draw)
        self.apart = Slider(self.words("apart"), 1, len(self.order) - 1, 1, self.draw)
        self.apart.put(len(self.order) // 3)
        return [self.slider, self.apart]

    def enter(self) -> None:
        self.slider.sweep(0, 0.5, seconds=1.6)
        super().enter()

    @property
    def ends(self) -> list[int]:
        """Two photos, on either side of the middle of the turn."""
        apart = round(self.apart.value)
        first = (len(self.order) - 1 - apart) // 2
        return [self.order[first], self.order[first + apart]]

    def point_to(self, point: Floats) -> None:
        start, end = self._photos.embedding[self.ends]
        self.slider.put(nearest_on_segments(start[None], end[None], point)[1])
        self.draw()

    def draw(self, glide: bool = False) -> None:
        ends, t = self.ends, self.slider.value
        weights = np.array([1 - t, t])

        def annotate(sketch: Sketch, places: Floats) -> None:
            sketch.line(places[ends], sketch.colours.accent, 2.5, dashed=True)
            sketch.rings(places[ends], sketch.colours.text)
            sketch.dots(weights @ places[ends], sketch.colours.accent)

        title = self.stage.words("shadow")
        self.chart.show_samples(self._photos, title, annotate, glide=glide, kinds=[ORIGINAL])
        self.chart.pointer = weights @ self._photos.embedding[ends]
        ghost = blend(self.samples, np.array(ends), weights, face_height(self.model))
        caption = self.words("blend", first=round(100 * (1 - t)), second=round(100 * t))
        tiles = [Tile(caption, focused(self.model, ghost)), *map(self.tile, ends)]
        self.stage.gallery.show_tiles(tiles, self.aspect, leading=1)

        pixels = self.samples.pixels
        away = pixels[: len(self.order)] - weights.astype(pixels.dtype) @ pixels[ends]
        off = grey_levels(away[np.linalg.norm(away, axis=1).argmin()])
        distance = grey_levels(pixels[ends[0]] - pixels[ends[1]])
        self.stage.readout.say(self.words("result", distance=distance, off=off))
