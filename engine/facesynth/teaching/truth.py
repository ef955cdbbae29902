"""Faces made from the built-in sample, beside exact views of its head that no method has seen."""

from dataclasses import dataclass, replace
from enum import Enum

import numpy as np

from facesynth import bust
from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import cut, grey, with_side
from facesynth.base.photos import Box, Loaded, Photo
from facesynth.base.progress import Report, counted
from facesynth.core.edits import Edits
from facesynth.core.faces import Face
from facesynth.core.parameters import Parameters
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source
from facesynth.learning.job import Job, finish
from facesynth.learning.model import Model

PHOTOGRAPHED = range(-90, 91, 15)
"""The pans of the built-in sample's photos, in degrees."""
ASKED = range(-15, 31, 5)

_HEAD = Box()
_FACE = Box(0.265, 0.254, 0.733, 0.723)
"""The face fills it, as the paper assumes."""
# Steadying would move the photos away from the truth.
_REFINED = Parameters(method="refined", align=False, keep_all=True)


class Run(Enum):
    """A frame, and the default parameters but for what the name says."""

    FACE = _FACE, _REFINED
    FACE_WITHOUT_CONDITION_2 = _FACE, replace(_REFINED, condition_2=False)
    FACE_WITHOUT_AUXILIARY = _FACE, replace(_REFINED, shifts=1, rotations=1, flips=False)
    HEAD = _HEAD, _REFINED
    HEAD_WITHOUT_CONDITION_1 = _HEAD, replace(_REFINED, condition_1=False)
    HEAD_BY_MOTION = _HEAD, replace(_REFINED, method="motion")


@dataclass(frozen=True, eq=False)
class Attempt:
    """One run's face at one pan."""

    model: Model
    point: Floats
    face: Face
    truth: Image

    @property
    def difference(self) -> Floats:
        """The face less the truth, (height, width), in grey levels."""
        return 255 * (grey(self.face.image) - grey(self.truth))

    @property
    def error(self) -> float:
        return float((self.difference**2).mean())

    @property
    def pan_of_sources(self) -> float:
        """The mean pan of the photos that the face is made from, in degrees."""
        parts = self.face.ingredients
        pans = [int(part.recipe.photo) * (-1 if part.recipe.flip else 1) for part in parts]
        return float(np.average(pans, weights=[part.weight for part in parts]))


@dataclass(frozen=True, eq=False)
class Truth:
    attempts: dict[Run, dict[int, Attempt]]
    """For every pan of `ASKED`."""

    def mean_error(self, run: Run) -> float:
        """Over the pans that were not photographed."""
        unseen = [pan for pan in ASKED if pan not in PHOTOGRAPHED]
        return float(np.mean([self.attempts[run][pan].error for pan in unseen]))


def against_truth(report: Report, height: int = 512) -> Truth:
    """Learn every run from photos of this height."""
    photos = zip(PHOTOGRAPHED, load(Source(), report).photos, strict=True)
    views = {pan: with_side(photo.pixels, height) for pan, photo in photos}
    for pan in counted(sorted({*ASKED} - {*PHOTOGRAPHED}), "Rendering the head", report):
        views[pan] = bust.render(pan, height=height)
    framed = {
        frame: Loaded(tuple(Photo(str(pan), cut(views[pan], frame).copy()) for pan in PHOTOGRAPHED))
        for frame in (_FACE, _HEAD)
    }
    in_order, result = Edits(order=tuple(map(str, PHOTOGRAPHED))), None
    attempts: dict[Run, dict[int, Attempt]] = {run: {} for run in Run}
    for run in Run:
        frame, parameters = run.value
        result, model = finish(Job(framed[frame], parameters, in_order), report, result)
        for pan in counted(ASKED, "Comparing with the truth", report):
            point = model.point_at((pan - PHOTOGRAPHED.start) / PHOTOGRAPHED.step)
            attempts[run][pan] = Attempt(model, point, model.face(point), cut(views[pan], frame))
    return Truth(attempts)
