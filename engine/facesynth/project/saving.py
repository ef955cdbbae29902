"""From a result to a project file."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from zipfile import ZipFile

import msgspec
import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.photos import Photo
from facesynth.base.progress import Report, counted, silent
from facesynth.core.bookmarks import Bookmark
from facesynth.core.edits import Edits
from facesynth.core.recipes import Recipe
from facesynth.core.snapshot import Snapshot
from facesynth.export.files import writing_file
from facesynth.flow.morph import Link, Motion
from facesynth.learning.job import Result
from facesynth.pose.layouts.sheet import Sheet
from facesynth.pose.posed_photos import PosedPhotos
from facesynth.project import records
from facesynth.project.archive import Writer

_DOING = "Saving the project"


def save_project(
    result: Result,
    path: Path,
    report: Report = silent,
    *,
    bookmarks: Iterable[Bookmark] = (),
    overwrite: bool = False,
) -> None:
    """Save a result, finished or not. If that fails, an earlier file stays as it was."""
    job, history = result.job, result.history
    samples = history[0].samples if history else None
    with writing_file(path, [records.SUFFIX], overwrite) as draft, ZipFile(draft, "w") as archive:
        store = Writer(archive)
        project = records.Project(
            format="facesynth",
            version=records.VERSION,
            photos=_photos(job.loaded.photos, store, report),
            notices=list(job.loaded.notices),
            parameters=asdict(job.parameters),
            edits=_edits(job.edits),
            views=_views(result.views, store, report),
            auxiliary=_recipes(samples.recipes[len(result.views.index) :] if samples else ()),
            motion=_motion(samples.motion, store, report) if samples and samples.motion else None,
            history=[_snapshot(state, store) for state in counted(history, _DOING, report)],
            bookmarks=[
                records.Bookmark(mark.name, asdict(mark.parameters), mark.probe, mark.visible)
                for mark in bookmarks
            ],
        )
        store.index(msgspec.json.encode(project, enc_hook=_plain_number))


def _plain_number(number: np.generic) -> object:
    return number.item()


def _photos(photos: Sequence[Photo], store: Writer, report: Report) -> list[records.Photo]:
    return [
        records.Photo(photo.name, store.picture(photo.pixels), photo.mirror_of)
        for photo in counted(photos, _DOING, report)
    ]


def _recipes(recipes: Iterable[Recipe]) -> list[records.Recipe]:
    return [(r.photo, r.partner, r.turn, r.shift, r.angle, r.flip) for r in recipes]


def _edits(edits: Edits) -> records.Edits:
    return records.Edits(
        crop=edits.crop,
        left_out=sorted(edits.left_out),
        brought_back=sorted(edits.brought_back),
        order=list(edits.order),
        forced_in=_recipes(sorted(edits.forced_in)),
        forced_out=_recipes(sorted(edits.forced_out)),
    )


def _views(views: PosedPhotos, store: Writer, report: Report) -> records.Views:
    photos, layout = views.photos, views.layout
    strays = _photos([aside.photo for aside in photos.set_aside], store, report)
    return records.Views(
        photos=_photos(photos.photos, store, report),
        focus=photos.focus,
        set_aside=list(zip(strays, (aside.reason for aside in photos.set_aside), strict=True)),
        notices=list(photos.notices),
        layout=layout.name,
        order=list(layout.order),
        places=store.array(layout.poses) if isinstance(layout, Sheet) else None,
    )


def _motion(motion: Motion, store: Writer, report: Report) -> records.Motion:
    def stored(fields: Mapping[Link, Floats]) -> list[tuple[int, int, records.Array]]:
        items = counted(list(fields.items()), _DOING, report)
        return [(a, b, store.array(move)) for (a, b), move in items]

    return records.Motion(stored(motion.moves), motion.focus, stored(motion.spares))


def _snapshot(state: Snapshot, store: Writer) -> records.Snapshot:
    warp = None
    if state.warp:
        basis = state.warp.basis
        warp = records.Warp(store.array(basis.centres), basis.width, store.array(state.warp.theta))
    return records.Snapshot(
        stage=state.stage.value,
        iteration=state.iteration,
        reasons=store.array(state.reasons),
        removed_in=store.array(state.removed_in),
        neighbours=store.array(state.neighbours),
        weights=store.array(state.weights),
        embedding=store.array(state.embedding),
        residuals=store.array(state.residuals),
        loss=None if math.isnan(state.loss) else state.loss,
        warp=warp,
    )
