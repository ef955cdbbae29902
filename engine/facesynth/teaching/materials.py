"""Everything that the lesson shows, made in the order in which it is needed."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from facesynth.base.progress import Report, counted
from facesynth.learning.job import Result
from facesynth.teaching.course import Course, run_course
from facesynth.teaching.equations import Outlines, typeset
from facesynth.teaching.failures import Failure, Trial, try_examples, try_without
from facesynth.teaching.text import Tables
from facesynth.teaching.truth import Truth, against_truth


@dataclass(frozen=True, eq=False)
class Materials:
    """None is not made yet."""

    equations: dict[str, Outlines] = field(default_factory=dict)
    course: Course | None = None
    trials: dict[Failure, Trial] | None = None
    examples: dict[Failure, Trial] | None = None
    truth: Truth | None = None

    @property
    def reusable(self) -> "Materials":
        """What depends on neither the photos nor the text."""
        return Materials(examples=self.examples, truth=self.truth)


def gather(work: Result, text: Tables, made: Materials, report: Report) -> Iterator[Materials]:
    """Yield the materials so far, for the photos and settings of the user's work."""
    names = [name for name, table in text.items() if "equation" in table]
    equations = {n: typeset(text[n]["equation"], n) for n in counted(names, "Typesetting", report)}
    course = run_course(work.job, report, work)
    yield (made := replace(made, equations=equations, course=course))
    trials = {failure: try_without(failure, course.result, report) for failure in Failure}
    yield (made := replace(made, trials=trials, examples=made.examples or try_examples(report)))
    yield replace(made, truth=made.truth or against_truth(report))
