"""Step 7: a new face, taken apart into the terms of Eq. 11."""

from PyQt6.QtWidgets import QWidget

from facesynth.base.arrays import Floats, Indices
from facesynth.methods.paper.synthesis import blend
from facesynth.teaching.failures import disagreement, sources_of
from facesynth_gui.lesson.controls import Slider, switch
from facesynth_gui.lesson.drawings import signed
from facesynth_gui.lesson.gallery import Tile
from facesynth_gui.lesson.projected_map import Annotation
from facesynth_gui.lesson.sketch import Sketch
from facesynth_gui.lesson.steps.step import MapStep, face_height, focused, grey_levels, plain

_MOST_TERMS = 3
_FULL_CORRECTION = 8 / 255


class Synthesis(MapStep):
    key = "synthesis"
    gallery_share = 48

    def build(self) -> list[QWidget]:
        self.pose = Slider(
            self.words("turn"), 0, self.model.gaps, 0.02, self._follow_pose, self.as_photo
        )
        self.pose.put(self.model.gaps // 2 + 0.4)
        self.point = self.model.point_at(self.pose.value)
        self.warp = switch(self.words("warp"), self.draw)
        return [self.pose, self.warp]

    def _follow_pose(self) -> None:
        self.point = self.model.point_at(self.pose.value)
        self.draw()

    def point_to(self, point: Floats) -> None:
        self.point = point
        self.pose.put(self.model.position_of(point))
        self.draw()

    def draw(self, glide: bool = False) -> None:
        model, words = self.model, self.words
        face = model.face(self.point, face_height(model))
        (sources, weights), correction = sources_of(face), face.correction
        assert correction is not None
        if not self.warp.isChecked():
            face, correction = (
                blend(self.samples, sources, weights, len(face.image)),
                0 * correction,
            )

        title = self.stage.words("learned")
        self.chart.show_samples(model.state, title, probe(self.point, sources), glide=glide)
        self.chart.pointer = self.point

        terms = [
            Tile(
                words("term", weight=f"{part.weight:.2f}", sample=self.name(part.recipe)),
                plain(self.picture(part.sample)),
            )
            for part in face.ingredients[:_MOST_TERMS]
        ]
        warp = Tile(words("correction"), plain(signed(correction, _FULL_CORRECTION)))
        result = Tile(words("face"), focused(model, face))
        self.stage.gallery.show_tiles([result, *terms, warp], self.aspect, leading=1)
        apart = f"{disagreement(self.samples.pixels[sources], weights):.1f}"
        self.stage.readout.say(words("result", disagreement=apart, change=grey_levels(correction)))


def probe(point: Floats, sources: Indices) -> Annotation:
    """A point of the map, tied to the samples that make its face."""

    def annotate(sketch: Sketch, places: Floats) -> None:
        sketch.spokes(point, places[sources], sketch.colours.text)
        sketch.rings(places[sources], sketch.colours.text)
        sketch.dots(point, sketch.colours.accent, 7)

    return annotate
