"""Step 8: the paper's two failures, each beside the run that has its condition on."""

from collections.abc import Iterator

from PyQt6.QtWidgets import QWidget

from facesynth.teaching.truth import Run
from facesynth_gui.lesson.controls import Choice
from facesynth_gui.lesson.steps.truth_step import TruthStep

_RUNS = {
    "ghost": {"with_1": Run.HEAD, "without_1": Run.HEAD_WITHOUT_CONDITION_1},
    "missing_rotation": {"with_2": Run.FACE, "without_2": Run.FACE_WITHOUT_CONDITION_2},
}


class Failures(TruthStep):
    key = "failures"
    mapped = 1

    def build(self) -> list[QWidget]:
        self.failure = Choice({name: self.words(name) for name in _RUNS}, self.draw)
        return [self.failure, *super().build()]

    def printed_figures(self) -> Iterator[None]:
        for failure in _RUNS:
            self.failure.choose(failure)
            yield

    @property
    def runs(self) -> dict[str, Run]:
        return _RUNS[self.failure.chosen]

    def result(self, **means: int) -> str:
        on, off = (round(attempt.pan_of_sources) for attempt in self.attempts)
        return self.words(f"result_{self.failure.chosen}", **means, on=on, off=off)
