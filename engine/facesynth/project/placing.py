"""Placing new photos on a learned map, which stays as it is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.caching import uncached_state
from facesynth.base.imaging import cut
from facesynth.base.photos import Photo
from facesynth.base.progress import Report, silent
from facesynth.base.threads import thread_map
from facesynth.core.transformations.nod import Nod
from facesynth.learning.job import Result
from facesynth.pose.locating import Located, ViewLocator
from facesynth.pose.outliers import FEWEST, PhotoJudge
from facesynth.prepare.learned_frame import LearnedFrame
from facesynth.project.provenance import as_project

_MEASURING_NOD = 15.0
"""Degrees. The flow of a nod of about this size is plain, and still easy to find."""


@dataclass(frozen=True, eq=False)
class Placed:
    photo: Photo
    """In the frame of the map's faces."""
    point: Floats
    """(2,)."""
    residual: float = math.nan
    """Under Condition 1, like `Parameters.photo_threshold`, or NaN if it was not judged."""
    objection: str = ""
    """For an outlier, what is wrong with it, as a clause."""


class Placer:
    """It keeps what it works out about the learned photos, so one serves for many calls."""

    def __init__(self, result: Result) -> None:
        assert result.model
        self._result, self._model, self._photos = result, result.model, result.views.photos
        self._applied_crop = as_project(result.job.loaded).applied_crop

    __getstate__ = uncached_state

    @property
    def can_judge(self) -> bool:
        return len(self._photos.photos) + 1 >= FEWEST

    def place(
        self, photos: Sequence[Photo], report: Report = silent, *, judged: bool = True
    ) -> list[Placed]:
        """Each photo by itself, whatever the others are. Judging takes most of the time."""
        locator, frame, focus = self._locator, self._frame, self._photos.focus
        everyone = np.arange(len(self._photos.photos))
        usual = self._judge.usual(everyone, report) if judged and self.can_judge else None

        def placed(photo: Photo) -> Placed:
            view = frame.view_of(self._as_saved(photo.pixels))
            located = locator.locate(cut(view, focus))
            point = self._point_of(located)
            framed = Photo(photo.name, view, time=photo.time)
            if not usual:
                return Placed(framed, point)
            verdict = self._judge.verdict_on_new(cut(view, focus), located.nearest, usual)
            is_outlier = verdict.residual >= self._result.job.parameters.photo_threshold
            return Placed(framed, point, verdict.residual, verdict.reason if is_outlier else "")

        return thread_map(placed, photos, "Placing photos", report)

    def _point_of(self, located: Located) -> Floats:
        """Among the photos, and beside their path as far as the view resembles a nod."""
        model, shares = self._model, located.shares
        samples, places = model.samples, model.state.embedding
        point: Floats = np.array(list(shares.values())) @ places[list(shares)]
        if not (model.axes and model.views.layout.is_path):
            return point
        nods = np.flatnonzero(samples.kinds == Nod.kind)
        photo = next(i for i in located.nearest if i in samples.photo_of[nods])
        own = nods[samples.photo_of[nods] == photo]
        nod = min(own, key=lambda i: abs(samples.recipes[i].nod - _MEASURING_NOD))
        share = self._locator.share_of_move(located, samples.picture(photo), samples.picture(nod))
        offset = share * samples.recipes[nod].nod * model.axes.per_degree
        return model.axes.bounded(point + offset * model.views.layout.across(point[None])[0])

    def _as_saved(self, image: Image) -> Image:
        """A project that was saved cropped holds only that part of its photos."""
        if self._applied_crop and image.shape[:2] != self._photos.shape:
            return cut(image, self._applied_crop.box)
        return image

    @cached_property
    def _frame(self) -> LearnedFrame:
        job = self._result.job
        is_hand_held = bool(self._applied_crop and self._applied_crop.was_steadied)
        return LearnedFrame(job.loaded.photos, self._photos, job.edits.crop, is_hand_held)

    @cached_property
    def _locator(self) -> ViewLocator:
        return ViewLocator(self._photos.focused, self._model.views.layout)

    @cached_property
    def _judge(self) -> PhotoJudge:
        return PhotoJudge(self._photos, self._locator.distances, silent)
