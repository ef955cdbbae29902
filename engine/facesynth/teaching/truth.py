"""Blending and moving pixels, scored against views of the rendered head that neither has seen."""

from dataclasses import dataclass

import numpy as np

from facesynth import bust
from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import grey
from facesynth.base.photos import Loaded, Photo
from facesynth.base.progress import Report, counted
from facesynth.core.edits import Edits
from facesynth.core.faces import Face
from facesynth.core.parameters import Parameters
from facesynth.learning.job import Job, finish

METHODS = ("fade", "paper", "motion")
PHOTOGRAPHED = range(-60, 61, 20)
ASKED = range(-20, 41, 5)
"""Pans, in degrees."""


@dataclass(frozen=True, eq=False)
class Attempt:
    face: Face
    difference: Floats
    """The face less the truth, (height, width), in grey levels."""

    @property
    def error(self) -> float:
        return float((self.difference**2).mean())


@dataclass(frozen=True, eq=False)
class Truth:
    """Each has an entry for every pan of `ASKED`."""

    views: dict[int, Image]
    attempts: dict[str, dict[int, Attempt]]

    def mean_error(self, method: str) -> float:
        """Over the pans that were not photographed."""
        unseen = [pan for pan in ASKED if pan not in PHOTOGRAPHED]
        return float(np.mean([self.attempts[method][pan].error for pan in unseen]))


def against_truth(report: Report, height: int = 300) -> Truth:
    pans = sorted({*PHOTOGRAPHED, *ASKED})
    views = {p: bust.render(p, height=height) for p in counted(pans, "Rendering the head", report)}
    loaded = Loaded(tuple(Photo(f"{pan:+}°", views[pan]) for pan in PHOTOGRAPHED))
    in_order = Edits(order=tuple(photo.name for photo in loaded.photos))
    attempts: dict[str, dict[int, Attempt]] = {}
    result = None
    for method in METHODS:
        # Steadying would move the photos away from the truth.
        parameters = Parameters(method=method, align=False, keep_all=True)
        result, model = finish(Job(loaded, parameters, in_order), report, result)
        attempts[method] = {}
        for pan in counted(ASKED, "Comparing with the truth", report):
            face = model.face(model.point_at((pan - PHOTOGRAPHED.start) / PHOTOGRAPHED.step))
            attempts[method][pan] = Attempt(face, 255 * (grey(face.image) - grey(views[pan])))
    return Truth({pan: views[pan] for pan in ASKED}, attempts)
