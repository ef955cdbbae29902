"""Hide every tilted photo of a sheet, and guess them from its level turn alone."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from facesynth.base.errors import FaceSynthError
from facesynth.base.progress import Report, silent
from facesynth.evaluation.hiding import KnownPlaces, Trial
from facesynth.evaluation.models import Learner, each_method
from facesynth.evaluation.protocol import Protocol
from facesynth.evaluation.scores import scored
from facesynth.learning.model import Model
from facesynth.methods.motion.estimation import estimate_motion
from facesynth.pose.layouts.line import Line
from facesynth.pose.layouts.sheet import Sheet
from facesynth.pose.posed_photos import PosedPhotos
from facesynth.shape.head import HeadShape
from facesynth.shape.rows import level_row


def tilted_photos(views: PosedPhotos) -> list[str]:
    """Those of a sheet that are not in its level turn, in pose order."""
    layout = views.layout
    if not isinstance(layout, Sheet):
        return []
    row = level_row(layout)
    return [views.photos.names[i] for i in layout.order if i not in row]


def hide_tilted(
    known: KnownPlaces, photos: Iterable[str] = (), report: Report = silent
) -> list[Trial]:
    """Each method's guess of these tilted photos, or of all of them.

    As in the paper's protocol their poses are known, from the whole sheet. A method without nods
    can only give the level face of that pan.
    """
    views, job, sheet = known.views, known.job, known.views.layout
    if not (isinstance(sheet, Sheet) and (tilted := tilted_photos(views))):
        raise FaceSynthError("No photo is tilted: that takes a sheet, with several rows of photos.")
    row, head = level_row(sheet), HeadShape.fit(views, estimate_motion(views, report), report)
    level = replace(views.photos, photos=tuple(views.photos.photos[i] for i in row))
    learner = Learner(PosedPhotos(level, Line(tuple(range(len(row))))), job.parameters, job.edits)

    trials, poses = [], []
    row_pans = np.maximum.accumulate(head.pans[list(row)])
    for name in list(photos) or tilted:
        position = float(np.interp(head.pans[views.index[name]], row_pans, np.arange(len(row))))
        gap = min(int(position), len(row) - 2)
        between = level.names[gap], level.names[gap + 1]
        trials.append(Trial(name, Protocol.PAPER, between, views.photo(name).pixels, {}))
        poses.append((position, head.tilts[views.index[name]]))
    for method, step in each_method(known.methods, report):
        model = Model(learner.learned(method, step), step)
        for trial, (position, tilt) in zip(trials, poses, strict=True):
            raised = 0, tilt * model.axes.per_degree if model.axes else 0
            image = model.face(model.point_at(position) + raised).image
            trial.guesses[method] = scored(image, trial.truth, job.parameters.pixels)
    return trials
