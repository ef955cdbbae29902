"""From a result to a project file."""

import math
import os
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from zipfile import ZipFile

import msgspec
import numpy as np

from facesynth.base.errors import FaceSynthError
from facesynth.base.photos import Photo
from facesynth.base.progress import Report, counted, silent
from facesynth.core.bookmarks import Bookmark
from facesynth.core.edits import Edits
from facesynth.core.recipes import Recipe
from facesynth.core.snapshot import Snapshot
from facesynth.export.files import writing_file
from facesynth.inputs.names import printable
from facesynth.learning.job import Result
from facesynth.pose.layouts.sheet import Sheet
from facesynth.pose.posed_photos import PosedPhotos
from facesynth.project import records
from facesynth.project.archive import Writer
from facesynth.project.fingerprints import fingerprint_at
from facesynth.project.motion_records import motion_record
from facesynth.project.provenance import as_project, without_paths
from facesynth.project.removal import without_removed

_DOING = "Saving the project"


class ChangedOnDisk(FaceSynthError):
    """Something else has saved to the file since it was read."""


def save_project(
    result: Result,
    path: str | os.PathLike[str],
    report: Report = silent,
    *,
    bookmarks: Iterable[Bookmark] = (),
    overwrite: bool = False,
    keep_removed: bool | None = None,
    expecting: str | None = None,
) -> str | None:
    """Save a result, finished or not. If that fails, an earlier file stays as it was.

    Left-out photos and what was cropped away are saved only with `keep_removed`, which by default
    holds for work from a project that had such pixels.

    Returns the new file's fingerprint. Given an earlier one as `expecting`, it raises
    `ChangedOnDisk` rather than replace a file that has another.
    """
    path = Path(path)

    def check_unchanged() -> None:
        if expecting and path.exists() and fingerprint_at(path) != expecting:
            raise ChangedOnDisk(
                f"Cannot write {printable(path)}: it has changed since it was opened. "
                "Open it again, or choose another name."
            )

    check_unchanged()
    if keep_removed is None:
        keep_removed = as_project(result.job.loaded).keeps_removed
    saved = result if keep_removed else without_removed(result, report)
    if saved.job.parameters.align != result.job.parameters.align:  # They are steadied for good.
        bookmarks = [replace(b, parameters=replace(b.parameters, align=False)) for b in bookmarks]
    with writing_file(path, [records.SUFFIX], overwrite, check_unchanged) as draft:
        with ZipFile(draft, "w") as archive:
            store = Writer(archive)
            index = _project(saved, bookmarks, store, report)
            store.index(msgspec.json.encode(index, enc_hook=_plain_number))
        return fingerprint_at(draft)


def _project(
    result: Result, bookmarks: Iterable[Bookmark], store: Writer, report: Report
) -> records.Project:
    job, history, loaded = result.job, result.history, without_paths(result.job.loaded)
    samples, crop = history[0].samples if history else None, loaded.applied_crop
    motion = samples.motion if samples else None
    return records.Project(
        format="facesynth",
        version=records.VERSION,
        photos=_photos(loaded.photos, store, report),
        notices=list(loaded.notices),
        parameters=asdict(job.parameters),
        edits=edits_record(job.edits),
        views=_views(result.views, store, report),
        auxiliary=_recipes(samples.recipes[len(result.views.index) :] if samples else ()),
        motion=motion_record(motion, store, _DOING, report) if motion else None,
        history=[_snapshot(state, store) for state in counted(history, _DOING, report)],
        bookmarks=list(map(bookmark_record, bookmarks)),
        source_fingerprints=sorted(loaded.source_fingerprints),
        source_names=sorted(loaded.source_names),
        clips=[
            records.Clip(c.name, c.duration, c.trim, c.key_frames, c.is_picked)
            for c in loaded.clips
        ],
        applied_crop=records.AppliedCrop(crop.box, crop.was_steadied) if crop else None,
    )


def _plain_number(number: np.generic) -> object:
    return number.item()


def _photos(photos: Sequence[Photo], store: Writer, report: Report) -> list[records.Photo]:
    return [
        records.Photo(
            name=photo.name,
            member=store.picture(photo.pixels),
            mirror_of=photo.mirror_of,
            time=photo.time,
            tracked_pose=photo.tracked_pose,
        )
        for photo in counted(photos, _DOING, report)
    ]


def _recipes(recipes: Iterable[Recipe]) -> list[records.Recipe]:
    return [{name: value for name, value in each.values().items() if value} for each in recipes]


def edits_record(edits: Edits) -> records.Edits:
    return records.Edits(
        crop=edits.crop,
        left_out=sorted(edits.left_out),
        brought_back=sorted(edits.brought_back),
        order=list(edits.order),
        forced_in=_recipes(sorted(edits.forced_in)),
        forced_out=_recipes(sorted(edits.forced_out)),
        layout=edits.layout,
        mended=sorted(edits.mended),
    )


def bookmark_record(mark: Bookmark) -> records.Bookmark:
    return records.Bookmark(mark.name, asdict(mark.parameters), mark.probe, mark.visible)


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
        verdicts={
            name: records.Verdict(v.residual, v.fault.value, v.spot, list(v.neighbours), v.place)
            for name, v in views.verdicts.items()
        },
    )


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
