"""The playground: the whole method on a curve in the plane."""

from PyQt6.QtWidgets import QWidget

from facesynth.core.snapshot import Reason
from facesynth.teaching.playground import Setup, play
from facesynth_gui.lesson.controls import Slider, push, switch
from facesynth_gui.lesson.steps.step import Step


class Playground(Step):
    key = "playground"

    def build(self) -> list[QWidget]:
        words = self.words
        self.places = list(Setup.places)
        self.condition_1 = switch(words("condition_1"), self.draw)
        self.condition_2 = switch(words("condition_2"), self.draw)
        self.reach = Slider(words("reach"), 0.05, 0.45, 0.01, self.draw)
        self.reach.put(Setup.reach)
        self.reset = push(words("reset"), self._reset)
        return [self.condition_1, self.condition_2, self.reach, self.reset]

    def enter(self) -> None:
        super().enter()
        self.stage.arrange(self.stage.plane, gallery_share=0)
        self.stage.plane.on_move = self._move
        self.draw()

    def _move(self, sample: int, x: float) -> None:
        self.places[sample] = x
        self.draw()

    def _reset(self) -> None:
        self.places = list(Setup.places)
        self.reach.put(Setup.reach)
        self.condition_1.setChecked(True)
        self.condition_2.setChecked(True)
        self.draw()

    def draw(self) -> None:
        conditions = self.condition_1.isChecked(), self.condition_2.isChecked()
        outcome = play(Setup(tuple(self.places), self.reach.value, *conditions))
        self.stage.plane.show_outcome(outcome)
        first = int((outcome.reasons == Reason.RESIDUAL).sum())
        second = int((outcome.reasons != Reason.KEPT).sum()) - first
        stray, missed = f"{outcome.largest_error:.2f}", round(100 * outcome.missed)
        self.stage.readout.say(
            self.words(
                "result",
                first=first,
                second=second,
                ghosts=len(outcome.ghosts),
                stray=stray,
                missed=missed,
            )
        )
