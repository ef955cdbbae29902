"""Step 9: where a shift stops resembling a turn, and what `motion` does instead."""

from dataclasses import replace

from PyQt6.QtWidgets import QWidget

from facesynth.core.faces import Face
from facesynth.teaching.truth import Run
from facesynth_gui.lesson.controls import switch
from facesynth_gui.lesson.steps.truth_step import TruthStep


class Limits(TruthStep):
    key = "truth"
    mapped = 0

    @property
    def runs(self) -> dict[str, Run]:
        return {"shifted": Run.HEAD, "motion": Run.HEAD_BY_MOTION}

    def build(self) -> list[QWidget]:
        self.arrows = switch(self.words("arrows"), self.draw, on=False)
        return [*super().build(), self.arrows]

    def shown(self, face: Face) -> Face:
        return replace(super().shown(face), arrows=face.arrows if self.arrows.isChecked() else None)
