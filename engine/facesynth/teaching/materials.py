"""Everything that the lesson shows, made in the order in which it is needed."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from facesynth.base.progress import Report, counted
from facesynth.learning.job import Result
from facesynth.teaching.course import Course, run_course
from facesynth.teaching.equations import Outlines, typeset
from facesynth.teaching.text import Tables, Words
from facesynth.teaching.truth import Truth, against_truth


@dataclass(frozen=True, eq=False)
class Materials:
    """None is not made yet."""

    equations: dict[str, Outlines] = field(default_factory=dict)
    """By the table of the text that has it."""
    course: Course | None = None
    truth: Truth | None = None

    @property
    def reusable(self) -> "Materials":
        """What depends on neither the photos nor the text."""
        return Materials(truth=self.truth)

    def words(self, text: Tables, table: str) -> Words:
        """A table of the text, with what it may quote of the course."""
        if not self.course:
            return Words(text[table])
        shape = text["map"][self.course.model.views.layout.name]
        return Words(text[table], {**self.course.facts, "shape": shape})


def gather(
    work: Result | None, text: Tables, made: Materials, report: Report
) -> Iterator[Materials]:
    """Yield the materials so far, for the photos and settings of the user's work if it has any."""
    names = [name for name, table in text.items() if "equation" in table]
    equations = {n: typeset(text[n]["equation"], n) for n in counted(names, "Typesetting", report)}
    yield (made := replace(made, equations=equations))
    if work:
        yield (made := replace(made, course=run_course(work.job, report, work)))
        yield replace(made, truth=made.truth or against_truth(report))
