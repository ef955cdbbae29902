"""Step 7: the same face without and with auxiliary samples, beside the truth."""

from facesynth.teaching.truth import Run
from facesynth_gui.lesson.steps.truth_step import TruthStep


class Evidence(TruthStep):
    key = "synthesis"
    mapped = 1

    @property
    def runs(self) -> dict[str, Run]:
        return {"without": Run.FACE_WITHOUT_AUXILIARY, "with": Run.FACE}
