"""Several methods learned from the same photos."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from facesynth.base.progress import Report, fixed_progress, silent
from facesynth.core.edits import Edits
from facesynth.core.parameters import Parameters
from facesynth.core.samples import Samples
from facesynth.core.snapshot import Snapshot
from facesynth.learning.job import Job, arrange
from facesynth.learning.loop import learn
from facesynth.learning.model import Model
from facesynth.methods import method_named, method_names
from facesynth.pose.posed_photos import PosedPhotos


def ranked(methods: Iterable[str] = ()) -> list[str]:
    """These methods, or all of them, once each and in the order of lists."""
    return sorted(set(methods) or method_names(), key=lambda name: method_named(name).rank)


class Learner:
    """Learns any method on one set of views. Methods that make the same samples share them."""

    def __init__(self, views: PosedPhotos, parameters: Parameters, edits: Edits) -> None:
        self.views = views
        self._parameters, self._edits = parameters, edits
        self._samples: dict[object, Samples] = {}

    def parameters(self, method: str) -> Parameters:
        return replace(self._parameters, method=method)

    def samples(self, method: str, report: Report) -> Samples:
        sample = method_named(method).sample
        if sample not in self._samples:
            self._samples[sample] = sample(self.views, self.parameters(method), report)
        return self._samples[sample]

    def learned(self, method: str, report: Report) -> Snapshot:
        *_, state = learn(
            self.samples(method, report), self.parameters(method), self._edits, report
        )
        return state


def each_method(methods: Sequence[str], report: Report) -> Iterator[tuple[str, Report]]:
    """Yield each method with a `Report` of its own, which names it and counts the methods."""
    for done, name in enumerate(methods):
        doing, fraction = f"Learning: {method_named(name).title}", done / len(methods)
        yield name, fixed_progress(report, doing, fraction)


def models_of(
    job: Job, methods: Iterable[str] = (), report: Report = silent, views: PosedPhotos | None = None
) -> dict[str, Model]:
    """Each method's model, all by default. Pass the job's views if they are already arranged.

    The models share their views, so `model.point_at(position)` is the same pose in all of them.
    """
    return dict(models_in_turn(job, methods, report, views or arrange(job, report)))


def models_in_turn(
    job: Job, methods: Iterable[str], report: Report, views: PosedPhotos
) -> Iterator[tuple[str, Model]]:
    """The same, each with its name as soon as it is learned."""
    learner = Learner(views, job.parameters, job.edits)
    for name, step in each_method(ranked(methods), report):
        yield name, Model(learner.learned(name, step), step)
