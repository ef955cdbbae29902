"""Step 2: a Swiss roll, unrolled into the map that LTSA learns of it."""

from PyQt6.QtWidgets import QWidget

from facesynth.teaching.roll import learn_roll
from facesynth_gui.lesson.controls import Slider
from facesynth_gui.lesson.steps.step import Step


class SwissRoll(Step):
    key = "roll"

    def build(self) -> list[QWidget]:
        self.slider = Slider(self.words("unroll"), 0, 1, 0.005, self.draw, "{:.0%}".format)
        self.neighbours = Slider(self.words("neighbours"), 4, 30, 1, self.draw)
        self.neighbours.put(10)
        return [self.slider, self.neighbours]

    def enter(self) -> None:
        super().enter()
        self.stage.arrange(self.stage.space, gallery_share=0)
        self.draw()

    def draw(self) -> None:
        roll = learn_roll(round(self.neighbours.value))
        self.stage.space.show_roll(roll, self.slider.value)
        values = {"count": len(roll.flat), "shortcuts": len(roll.shortcuts)}
        self.stage.readout.say(self.words("result", **values, error=f"{100 * roll.error:.1f}"))
