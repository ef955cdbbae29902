"""Step 8: the paper's two failures, each beside the run that has its condition on."""

from functools import partial

from PyQt6.QtWidgets import QWidget

from facesynth.base.arrays import Floats
from facesynth.inspection.heat import portrait
from facesynth.learning.model import Model
from facesynth.teaching.failures import Failure, Trial, flanking_photos, progress, sources_of
from facesynth.teaching.materials import Materials
from facesynth_gui.lesson.controls import Slider, check_only, push, switch
from facesynth_gui.lesson.gallery import Tile
from facesynth_gui.lesson.steps.step import PICTURE_HEIGHT, Step, face_height, focused, plain
from facesynth_gui.lesson.steps.synthesis import probe
from facesynth_gui.views.parts import row


class Failures(Step):
    key = "failures"

    @classmethod
    def is_ready(cls, materials: Materials) -> bool:
        return bool(materials.trials and materials.examples)

    def build(self) -> list[QWidget]:
        self.failure = Failure.GHOST
        self.choices = {
            failure: push(self.words(failure.name.lower()), partial(self._choose, failure), True)
            for failure in Failure
        }
        choices = QWidget()
        choices.setLayout(row(*self.choices.values()))
        self.pose = Slider(self.words("turn"), 0, 1, 0.02, self.draw, self.as_photo)
        self.example = switch(self.words("example"), self._open, on=False)
        self._charts = self.stage.chart, self.stage.second_chart
        return [choices, self.pose, self.example]

    @property
    def trial(self) -> Trial:
        trials = self.materials.examples if self.example.isChecked() else self.materials.trials
        assert trials
        return trials[self.failure]

    def enter(self) -> None:
        super().enter()
        self.stage.arrange(*self._charts, self.stage.gallery, gallery_share=60)
        self._open()

    def _choose(self, failure: Failure) -> None:
        self.failure = failure
        self._open()

    def _open(self) -> None:
        check_only(self.choices[self.failure], among=self.choices.values())
        for chart, model in zip(self._charts, self.trial.models, strict=True):
            chart.set_inset(True)
            chart.on_point = partial(self._point_to, model)
            self.pose.span(0, model.gaps)
        self.pose.put(self.trial.worst_position)
        self.draw(glide=True)

    def _point_to(self, model: Model, point: Floats) -> None:
        self.pose.put(model.position_of(point))
        self.draw()

    def draw(self, glide: bool = False) -> None:
        trial, position, words = self.trial, self.pose.value, self.words
        failure, name = trial.failure, trial.failure.name.lower()
        tiles = []
        for chart, model, key in zip(self._charts, trial.models, ("on", "off"), strict=True):
            title = words(key, number=failure.value[-1])
            point = chart.pointer = model.point_at(position)
            face = model.face(point, face_height(model))
            chart.show_samples(model.state, title, probe(point, sources_of(face)[0]), glide=glide)
            value = f"{failure.severity(model, position):.1f}"
            asked, shown = (round(100 * part) for part in progress(model, position))
            caption = words(f"{name}_face", condition=title, value=value, asked=asked, shown=shown)
            tiles.append(Tile(caption, focused(model, face)))
        for key, photo in zip(
            ("before", "after"), flanking_photos(model, position)[0], strict=True
        ):
            tiles.append(Tile(words(key), plain(portrait(model.state, photo, PICTURE_HEIGHT))))
        rows, columns = model.samples.shape
        self.stage.gallery.show_tiles(tiles, columns / rows, leading=2)
        self._report(trial)

    def _report(self, trial: Trial) -> None:
        words, name = self.words, trial.failure.name.lower()
        p = trial.models[0].state.parameters
        settings = {
            "shift": p.shift_step,
            "angle": p.rotation_step,
            "neighbours": p.neighbours,
            "threshold": p.threshold,
        }
        key = "shows" if trial.shows else "does_not_show"
        if trial.runs_are_identical:
            key = "identical"
        if self.example.isChecked():
            key = "is_example"
        verdict = words(key, **{each: f"{value:g}" for each, value in settings.items()})
        on, off = (f"{mean:.1f}" for mean in trial.means)
        self.stage.readout.say(f"{words(f'{name}_means', on=on, off=off)} {verdict}")
