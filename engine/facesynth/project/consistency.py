"""What the parts of a project must agree on, since the rest of the program takes it for granted."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from facesynth.base.photos import Photo
from facesynth.core.snapshot import Reason, Snapshot, Stage
from facesynth.inspection.history import iterations
from facesynth.methods import method_named
from facesynth.pose.layouts.sheet import Sheet
from facesynth.pose.posed_photos import PosedPhotos
from facesynth.prepare.steps import SMALLEST_SIDE
from facesynth.project.archive import require

LARGEST_NUMBER = 1e12


def check_views(views: PosedPhotos, taken: Sequence[Photo]) -> None:
    """`taken` are the photos as they were read."""
    framed, aside = (*views.photos.photos, *views.outliers), views.photos.set_aside
    require(len({photo.pixels.shape for photo in framed}) == 1, "its photos differ in size")
    require(min(views.photos.shape) >= SMALLEST_SIDE, "its photos are too small")
    require(sorted(views.layout.order) == list(views.index.values()), "its order lacks a photo")
    require(views.index.keys().isdisjoint(a.photo.name for a in aside), "two photos have one name")
    sources = {photo.mirror_of or photo.name for photo in framed}
    usable = {p.name for p in taken if min(p.pixels.shape[:2]) >= SMALLEST_SIDE and not p.mirror_of}
    require(sources <= usable & views.numbers.keys(), "a photo lacks its original")
    places = {name: verdict.place for name, verdict in views.verdicts.items() if verdict.place}
    beside = {name for place in places.values() for name in place[:2]}
    is_placed = places.keys() == {photo.name for photo in views.outliers}
    require(is_placed and beside <= views.index.keys(), "a removed photo has no place")


def check_history(history: Sequence[Snapshot]) -> None:
    whole = [state.iteration for state in iterations(history)]
    require(whole == list(range(1, len(whole) + 1)), "an iteration is missing")
    for state in history:
        _check_samples(state, len(whole) + (state.stage is not Stage.RESIDUALS))
        if state.stage in (Stage.MAP, Stage.RESIDUALS):
            _check_map(state)


def _check_samples(state: Snapshot, latest: int) -> None:
    require(np.isin(state.reasons, list(Reason)).all(), "a sample has an unknown fate")
    require(state.kept[: len(state.samples.views.index)].all(), "a photo in use is marked removed")
    is_judged = ~np.isin(state.reasons, [Reason.KEPT, Reason.FORCED])
    method = method_named(state.parameters.method)
    can_judge = method.judges_photos if state.samples.is_outlier.any() else method.judge
    require(can_judge or not is_judged.any(), "its samples do not fit its method")
    is_dated = ((state.removed_in < 0) == state.kept).all()
    in_time = state.removed_in.max() <= state.iteration <= latest
    require(is_dated and in_time, "a sample is removed in no iteration")
    exists = (state.neighbours >= 0) & (state.neighbours < len(state.kept))
    require(exists.all(), "a neighbour does not exist")
    require(not (np.abs(state.residuals) >= LARGEST_NUMBER).any(), "a number is out of range")


def _check_map(state: Snapshot) -> None:
    require((np.abs(state.embedding) < LARGEST_NUMBER).all(), "a number is out of range")
    views, motion = state.samples.views, state.samples.motion
    places = state.embedding[: len(views.index)]
    if motion:
        require(np.ptp(places, axis=0).max() > 1 / LARGEST_NUMBER, "its map is a single point")
    if motion and isinstance(views.layout, Sheet):
        drawn = replace(views.layout, poses=places).links
        require(motion.correspondences.keys() >= set(drawn), "its map does not fit its motion")
