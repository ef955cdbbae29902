"""Step 1: the whole method on a curve in the plane, stage by stage."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from PyQt6.QtWidgets import QWidget

from facesynth.teaching.playground import CURVES, Setup, play
from facesynth_gui.lesson.controls import Choice, Slider, push, switch
from facesynth_gui.lesson.plane import Shown
from facesynth_gui.lesson.steps.step import Step
from facesynth_gui.views.parts import column, row


class Playground(Step):
    key = "playground"

    def build(self) -> list[QWidget]:
        words = self.words
        self.places = list(Setup.places)
        self.slider = Slider(words("stage"), 0, max(Shown), 1, self.draw, self._name_stage)
        self.slider.reading.setStyleSheet("min-width: 6.4em")
        self.curve = Choice({name: words(name) for name in CURVES}, self.draw)
        self.neighbours = Slider(words("neighbours"), 2, 24, 1, self.draw)
        self.neighbours.put(Setup.neighbours)
        self.noise = Slider(words("noise"), 0, 0.15, 0.01, self.draw)
        self.condition_1 = switch(words("condition_1"), partial(self._show, Shown.SYNTHESIS))
        self.condition_2 = switch(words("condition_2"), partial(self._show, Shown.SYNTHESIS))
        self.reset = push(words("reset"), self._reset)
        first = row(self.slider, self.curve, self.reset, spacing=22)
        second = row(self.neighbours, self.noise, self.condition_1, self.condition_2, spacing=14)
        rows = QWidget()
        rows.setLayout(column(first, second))
        return [rows]

    @property
    def setup(self) -> Setup:
        return Setup(
            self.curve.chosen,
            tuple(self.places),
            self.noise.value,
            round(self.neighbours.value),
            self.condition_1.isChecked(),
            self.condition_2.isChecked(),
        )

    def enter(self) -> None:
        super().enter()
        self.stage.arrange(self.stage.plane, gallery_share=0)
        self.stage.plane.on_move = self._move
        self.draw()

    def printed_figures(self) -> Iterator[None]:
        self._show(max(Shown))
        yield

    def _name_stage(self, stage: float) -> str:
        return self.words(f"stage_{Shown(round(stage)).name.lower()}")

    def _show(self, stage: Shown) -> None:
        self.slider.put(stage)
        self.draw()

    def _move(self, photo: int, t: float) -> None:
        self.places[photo] = t
        self.draw()

    def _reset(self) -> None:
        self.places = list(Setup.places)
        self.neighbours.put(Setup.neighbours)
        self.noise.put(Setup.noise)
        self.condition_1.setChecked(True)
        self.condition_2.setChecked(True)
        self.draw()

    def draw(self) -> None:
        setup, shown = self.setup, Shown(round(self.slider.value))
        outcome = play(setup)
        self.stage.plane.show_outcome(setup, outcome, shown)
        values = {
            "count": len(outcome.points),
            "isolated": outcome.isolated,
            "removed": int((~outcome.kept).sum()),
            "faded": f"{setup.error(outcome.faded):.3f}",
            "error": f"{setup.error(outcome.synthesized):.3f}",
            "jump": f"{np.linalg.norm(np.diff(outcome.synthesized, axis=0), axis=1).max():.2f}",
        }
        self.stage.readout.say(self.words(f"result_{shown.name.lower()}", **values))
