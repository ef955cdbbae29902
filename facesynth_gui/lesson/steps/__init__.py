"""The steps of the lesson, in order."""

from facesynth_gui.lesson.steps.evidence import Evidence
from facesynth_gui.lesson.steps.failures import Failures
from facesynth_gui.lesson.steps.families import Families
from facesynth_gui.lesson.steps.limits import Limits
from facesynth_gui.lesson.steps.line import Line
from facesynth_gui.lesson.steps.playground import Playground
from facesynth_gui.lesson.steps.residuals import Residuals
from facesynth_gui.lesson.steps.roll import SwissRoll
from facesynth_gui.lesson.steps.step import Step
from facesynth_gui.lesson.steps.unrolling import Unrolling

STEPS: tuple[type[Step], ...] = (
    Playground,
    SwissRoll,
    Line,
    Families,
    Unrolling,
    Residuals,
    Evidence,
    Failures,
    Limits,
)
