"""From a project file to a result, trusting nothing in it."""

import math
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO
from zipfile import ZipFile

import msgspec
import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.errors import FaceSynthError
from facesynth.base.photos import Box, Photo, PhotoSet, SetAside
from facesynth.base.progress import Report, counted, silent
from facesynth.core.bookmarks import Bookmark
from facesynth.core.edits import Edits
from facesynth.core.parameters import Parameters
from facesynth.core.recipes import Recipe
from facesynth.core.samples import Samples
from facesynth.core.sampling import make_samples
from facesynth.core.snapshot import Reason, Snapshot, Stage
from facesynth.flow.morph import Motion
from facesynth.inputs.names import printable
from facesynth.inputs.source import ClipUse
from facesynth.inspection.history import iterations
from facesynth.learning.job import Job, Result
from facesynth.learning.model import Model
from facesynth.maths.features import Basis
from facesynth.maths.warp import Warp
from facesynth.methods import method_named
from facesynth.pose.layout import Layout
from facesynth.pose.layouts.line import Line
from facesynth.pose.layouts.ring import Ring
from facesynth.pose.layouts.sheet import Sheet
from facesynth.pose.posed_photos import PosedPhotos
from facesynth.pose.verdict import Fault, Verdict
from facesynth.project import records
from facesynth.project.archive import Damaged, Reader, require
from facesynth.project.consistency import LARGEST_NUMBER, check_history, check_views
from facesynth.project.fingerprints import fingerprint
from facesynth.project.migrations import migrated
from facesynth.project.motion_records import read_motion
from facesynth.project.provenance import AppliedCrop, FromProject
from facesynth.project.removal import has_removed_pixels

_DOING = "Opening the project"
_THINNEST = 0.01
"""Of the frame. A crop or a focus always has more."""
_LARGEST_AMOUNT = 1000
"""Of a transformation, in its own unit."""
_MAX_WARP_SHAPE = (200, 31, 31)


@dataclass(frozen=True, eq=False)
class Project:
    result: Result
    bookmarks: tuple[Bookmark, ...] = ()
    fingerprint: str | None = None
    """Of the file as it was read, for `save_project` to notice that it has changed since."""

    @property
    def is_finished(self) -> bool:
        """Whether learning ran to its end, which is an iteration whose residuals remove nothing."""
        model = self.result.model
        if model is None or model.state is not self.result.history[-1]:
            return False
        just_removed = model.state.reasons[model.state.removed_in == model.state.iteration]
        return Reason.RESIDUAL not in just_removed


def open_project(path: str | os.PathLike[str], report: Report = silent) -> Result:
    """The saved result, without relearning."""
    return read_project(path, report).result


def read_project(path: str | os.PathLike[str], report: Report = silent) -> Project:
    """The saved result and its bookmarks."""
    path = Path(path)
    refusal = f"Cannot open {printable(path)}"
    try:
        file = path.open("rb")
    except OSError as error:
        raise FaceSynthError(f"{refusal}: {error.strerror}.") from error
    try:
        with file, np.errstate(all="ignore"):
            return _project(file, report)
    except Exception as error:  # Zip, PNG, JSON and the numerics each fail in many ways.
        if isinstance(error, FaceSynthError):
            raise FaceSynthError(f"{refusal}. {printable(str(error))}") from error
        fault = f" ({error})" if isinstance(error, Damaged) else ""
        raise FaceSynthError(
            f"{refusal}: it is damaged or is not a FaceSynth project{fault}."
        ) from error


def _project(file: BinaryIO, report: Report) -> Project:
    with ZipFile(file) as archive:
        store = Reader(archive, os.fstat(file.fileno()).st_size)
        saved = _index(store.index())
        job = _job(saved, store, report)
        views = _views(saved.views, store, report)
        check_views(views, job.loaded.photos)
        history: tuple[Snapshot, ...] = ()
        if saved.history:
            motion = _motion(saved.motion, views, store, report) if saved.motion else None
            samples = make_samples(views, _recipes(saved.auxiliary), job.parameters, report, motion)
            require(len(samples.index) == len(samples), "a sample occurs twice")
            states = counted(saved.history, _DOING, report)
            history = tuple(_snapshot(s, samples, job.parameters, store) for s in states)
            check_history(history)
    bookmarks = tuple(map(read_bookmark, saved.bookmarks))
    result = Result(job, views, history, _model(history, report))
    return Project(result, bookmarks, fingerprint(file))


def _job(saved: records.Project, store: Reader, report: Report) -> Job:
    crop, edits = saved.applied_crop, read_edits(saved.edits)
    loaded = FromProject(
        _photos(saved.photos, store, report),
        _lines(saved.notices),
        source_fingerprints=frozenset(saved.source_fingerprints),
        source_names=frozenset(saved.source_names),
        clips=tuple(map(_clip, saved.clips)),
        applied_crop=AppliedCrop(_box(crop.box), crop.was_steadied) if crop else None,
    )
    loaded = replace(loaded, keeps_removed=has_removed_pixels(loaded, edits))
    return Job(loaded, read_parameters(saved.parameters), edits)


def _clip(saved: records.Clip) -> ClipUse:
    require(not saved.trim or saved.trim[0] < saved.trim[1], "a trim is empty")
    return ClipUse(
        printable(saved.name), saved.duration, saved.trim, saved.key_frames, saved.is_picked
    )


def _index(text: bytes) -> records.Project:
    version = msgspec.json.decode(text, type=records.Header).version
    if version > records.VERSION:
        raise FaceSynthError(
            f"A newer FaceSynth saved it, in format {version}, and this one reads up to "
            f"{records.VERSION}: update FaceSynth."
        )
    return msgspec.convert(migrated(msgspec.json.decode(text)), records.Project)


def read_parameters(values: records.Parameters) -> Parameters:
    parameters = msgspec.convert(values, Parameters)
    method_named(parameters.method)
    return parameters


def read_bookmark(saved: records.Bookmark) -> Bookmark:
    parameters = read_parameters(saved.parameters)
    return Bookmark(printable(saved.name), parameters, saved.probe, saved.visible)


def _lines(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(printable, texts))


def _recipes(saved: Sequence[records.Recipe]) -> list[Recipe]:
    if unknown := {name for values in saved for name in values} - Recipe("").values().keys():
        raise FaceSynthError(
            f"Its samples have a “{min(unknown)}”, which is new to this FaceSynth: update it."
        )
    recipes = [Recipe.from_values(values) for values in saved]
    amounts = (v for recipe in recipes for v in recipe.values().values() if isinstance(v, float))
    require(all(abs(amount) <= _LARGEST_AMOUNT for amount in amounts), "a recipe is out of range")
    return recipes


def _box(sides: records.Box) -> Box:
    box = Box(*sides)
    require(min(box.right - box.left, box.bottom - box.top) >= _THINNEST, "a rectangle is empty")
    return box


def read_edits(saved: records.Edits) -> Edits:
    return Edits(
        crop=_box(saved.crop) if saved.crop else None,
        left_out=frozenset(_lines(saved.left_out)),
        brought_back=frozenset(_lines(saved.brought_back)),
        order=_lines(saved.order),
        forced_in=frozenset(_recipes(saved.forced_in)),
        forced_out=frozenset(_recipes(saved.forced_out)),
        layout=saved.layout,
        mended=frozenset(_lines(saved.mended)),
    )


def _photos(saved: Sequence[records.Photo], store: Reader, report: Report) -> tuple[Photo, ...]:
    names = _lines(photo.name for photo in saved)
    require(len(set(names)) == len(saved), "two photos have one name")
    return tuple(
        Photo(name, store.picture(photo.member), photo.mirror_of, photo.time, photo.tracked_pose)
        for name, photo in zip(names, counted(saved, _DOING, report), strict=True)
    )


def _views(saved: records.Views, store: Reader, report: Report) -> PosedPhotos:
    photos = _photos(saved.photos, store, report)
    require((saved.layout == Sheet.name) == bool(saved.places), "its layout does not fit its poses")
    strays = _photos([photo for photo, _ in saved.set_aside], store, report)
    set_aside = tuple(map(SetAside, strays, _lines(reason for _, reason in saved.set_aside)))
    order = tuple(saved.order)
    layout: Layout = Ring(order) if saved.layout == Ring.name else Line(order)
    if saved.places:
        layout = Sheet(order, _finite(store.array(saved.places, "f", len(photos), 2)))
    verdicts = {
        printable(name): Verdict(v.residual, Fault(v.fault), v.spot, _lines(v.neighbours), v.place)
        for name, v in saved.verdicts.items()
    }
    photo_set = PhotoSet(photos, _box(saved.focus), set_aside, _lines(saved.notices))
    return PosedPhotos(photo_set, layout, verdicts)


def _motion(saved: records.Motion, views: PosedPhotos, store: Reader, report: Report) -> Motion:
    return read_motion(saved, _box(saved.focus), views.layout.links, store, _DOING, report)


def _snapshot(
    saved: records.Snapshot, samples: Samples, parameters: Parameters, store: Reader
) -> Snapshot:
    n = len(samples)
    neighbours = store.array(saved.neighbours, "i", n, None)
    return Snapshot(
        samples=samples,
        parameters=parameters,
        stage=Stage(saved.stage),
        iteration=saved.iteration,
        reasons=store.array(saved.reasons, "i", n),
        removed_in=store.array(saved.removed_in, "i", n),
        neighbours=neighbours,
        weights=_finite(store.array(saved.weights, "f", *neighbours.shape)),
        embedding=store.array(saved.embedding, "f", n, 2),
        residuals=store.array(saved.residuals, "f", n),
        loss=math.nan if saved.loss is None else saved.loss,
        warp=_warp(saved.warp, store) if saved.warp else None,
    )


def _warp(saved: records.Warp, store: Reader) -> Warp:
    centres = _finite(store.array(saved.centres, "f", None, None, None))
    require(np.less_equal(centres.shape, _MAX_WARP_SHAPE).all(), "its warp is too large")
    theta = _finite(store.array(saved.theta, "f", len(centres), 2))
    return Warp(Basis(centres, saved.width), theta)


def _finite(array: Floats) -> Floats:
    require((np.abs(array) < LARGEST_NUMBER).all(), "a number is out of range")
    return array


def _model(history: Sequence[Snapshot], report: Report) -> Model | None:
    """The last whole iteration. One face is tried, so that a fault shows now and not at a click."""
    whole = iterations(history)
    if not whole:
        return None
    report(_DOING, 1.0)
    model = Model(whole[-1], report)
    model.face(model.point_at(0.5))
    return model
