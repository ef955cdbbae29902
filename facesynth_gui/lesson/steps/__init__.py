"""The steps of the lesson, in order, and then the playground."""

from facesynth_gui.lesson.steps.failures import Failures
from facesynth_gui.lesson.steps.families import Families
from facesynth_gui.lesson.steps.line import Line
from facesynth_gui.lesson.steps.neighbours import Neighbours
from facesynth_gui.lesson.steps.playground import Playground
from facesynth_gui.lesson.steps.residuals import Residuals
from facesynth_gui.lesson.steps.step import Step
from facesynth_gui.lesson.steps.synthesis import Synthesis
from facesynth_gui.lesson.steps.tangents import Tangents
from facesynth_gui.lesson.steps.truth import AgainstTruth
from facesynth_gui.lesson.steps.warp import LearnedWarp

STEPS: tuple[type[Step], ...] = (
    Line,
    Families,
    Neighbours,
    Tangents,
    LearnedWarp,
    Residuals,
    Synthesis,
    Failures,
    AgainstTruth,
    Playground,
)
