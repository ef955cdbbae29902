"""What the last three steps share: two faces beside the rendered head's exact view."""

from typing import ClassVar

import numpy as np
from PyQt6.QtWidgets import QWidget

from facesynth.base.arrays import Floats
from facesynth.core.faces import Face
from facesynth.teaching.materials import Materials
from facesynth.teaching.truth import ASKED, PHOTOGRAPHED, Attempt, Run
from facesynth_gui.lesson.controls import Slider, switch
from facesynth_gui.lesson.drawings import signed
from facesynth_gui.lesson.gallery import Tile
from facesynth_gui.lesson.sketch import Sketch
from facesynth_gui.lesson.steps.step import Step, plain

_FULL_ERROR = 60
"""In grey levels."""
_FIRST_PAN = 5
"""A third of the way from one photo to the next."""
_GALLERY_SHARE = 66


class TruthStep(Step):
    mapped: ClassVar[int]
    """Which of the runs has its map shown."""

    @property
    def runs(self) -> dict[str, Run]:
        """The two that are compared, by the keys of their captions."""
        raise NotImplementedError

    @classmethod
    def is_ready(cls, materials: Materials) -> bool:
        """Its text, like every step's, may quote the course."""
        return bool(materials.course and materials.truth)

    def build(self) -> list[QWidget]:
        assert self.materials.truth
        self.truth = self.materials.truth
        turn = self.stage.words("turn")
        self.slider = Slider(turn, ASKED[0], ASKED[-1], ASKED.step, self.draw, _degrees)
        self.slider.put(_FIRST_PAN)
        self.errors = switch(self.stage.words("errors"), self.draw, on=False)
        return [self.slider, self.errors]

    def enter(self) -> None:
        super().enter()
        stage = self.stage
        stage.arrange(stage.chart, stage.gallery, gallery_share=_GALLERY_SHARE, is_stacked=True)
        stage.chart.set_inset(True)
        stage.chart.on_point = self._point_to
        self.draw()

    @property
    def attempts(self) -> list[Attempt]:
        return [self.truth.attempts[run][round(self.slider.value)] for run in self.runs.values()]

    def shown(self, face: Face) -> Face:
        return plain(face.image)

    def result(self, **means: int) -> str:
        """The readout, given each run's mean error as `first` and `second`."""
        return self.words("result", **means)

    def draw(self) -> None:
        attempts, common = self.attempts, self.stage.words
        tiles = [
            Tile(
                common("scored", name=self.words(key), error=round(attempt.error)),
                plain(signed(attempt.difference, _FULL_ERROR))
                if self.errors.isChecked()
                else self.shown(attempt.face),
            )
            for key, attempt in zip(self.runs, attempts, strict=True)
        ]
        view, pan = attempts[0].truth, self.slider.value
        caption = common("seen" if pan in PHOTOGRAPHED else "truth", pan=_degrees(pan))
        aspect = view.shape[1] / view.shape[0]
        self.stage.gallery.show_tiles([*tiles, Tile(caption, plain(view))], aspect)
        self._draw_map(attempts[self.mapped], self.words(list(self.runs)[self.mapped]))
        first, second = (round(self.truth.mean_error(run)) for run in self.runs.values())
        self.stage.readout.say(self.result(first=first, second=second))

    def _draw_map(self, attempt: Attempt, name: str) -> None:
        sources = np.array([part.sample for part in attempt.face.ingredients])

        def annotate(sketch: Sketch, places: Floats) -> None:
            sketch.spokes(attempt.point, places[sources], sketch.colours.text)
            sketch.rings(places[sources], sketch.colours.text, 6)
            sketch.dots(attempt.point, sketch.colours.accent, 6)

        chart = self.stage.chart
        chart.show_samples(attempt.model.state, self.stage.words("sources", name=name), annotate)
        chart.pointer = attempt.point

    def _point_to(self, point: Floats) -> None:
        position = self.attempts[self.mapped].model.position_of(point)
        self.slider.put(PHOTOGRAPHED.start + PHOTOGRAPHED.step * position)
        self.draw()
        self.stage.chart.pointer = point


def _degrees(pan: float) -> str:
    return f"{pan:.0f}°".replace("-", "−")
