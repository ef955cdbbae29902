"""From photos as they were read to photos in a layout, without those that do not belong."""

from dataclasses import replace
from functools import partial

import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.imaging import resized
from facesynth.base.photos import Loaded, Photo, PhotoSet, SetAside
from facesynth.base.progress import Report
from facesynth.core.edits import Edits
from facesynth.core.parameters import Parameters
from facesynth.methods import method_named
from facesynth.pose.graph import ViewGraph, link_views
from facesynth.pose.layout import Layout
from facesynth.pose.layouts.sheet import Sheet
from facesynth.pose.mending import mended
from facesynth.pose.mirroring import completed
from facesynth.pose.ordering import find_layout, in_given_order
from facesynth.pose.outliers import judge_photos
from facesynth.pose.posed_photos import PosedPhotos
from facesynth.pose.verdict import Fault, Verdict
from facesynth.prepare.steps import prepare


def arrange_photos(loaded: Loaded, p: Parameters, edits: Edits, report: Report) -> PosedPhotos:
    """Prepare the photos, judge each by its neighbours, and lay out those that remain."""
    prepared = partial(
        prepare, loaded.photos, edits, align=p.align, keep_all=p.keep_all, report=report
    )
    everyone = prepared()
    graph, names = _linked(everyone, report), everyone.names
    spared = set(names if p.keep_all else edits.brought_back)
    verdicts, failed = judge_photos(
        everyone.focused,
        names,
        graph,
        p.photo_threshold,
        spared - edits.mended,
        faults_removed_by(p),
        report,
    )
    mendable = {names[i] for i in failed if verdicts[names[i]].fault.is_local} & edits.mended
    removed = [i for i in failed if names[i] not in mendable | spared]

    photos, kept = everyone, np.setdiff1d(np.arange(len(names)), removed)
    if removed:  # A stray may have spoiled the frame, the steadying or the focus of the rest.
        photos = prepared(without={names[i] for i in removed})
    photos = _with_mended(photos, {name: verdicts[name] for name in mendable})
    is_unchanged = photos.names == [names[i] for i in kept] and _same_pixels(photos, everyone)
    kept_graph = graph.subset(kept) if is_unchanged else _linked(photos, report)
    found = find_layout(kept_graph, edits.layout, _tracked_poses(photos))
    layout = (
        found if edits.layout == Sheet.name else in_given_order(found, photos.names, edits.order)
    )

    outliers = []
    for i in removed:
        to_everyone = dict(zip(names, graph.costs[i], strict=True))
        costs = np.array([to_everyone.get(name, graph.costs.max()) for name in photos.names])
        a, b, share = _place(costs, kept_graph.costs, layout)
        place = photos.names[a], photos.names[b], share
        verdicts[names[i]] = replace(verdicts[names[i]], place=place)
        in_frame = resized(everyone.photos[i].pixels, photos.shape)
        outliers.append(
            SetAside(replace(everyone.photos[i], pixels=in_frame), verdicts[names[i]].reason)
        )
    views = PosedPhotos(replace(photos, set_aside=(*outliers, *photos.set_aside)), layout, verdicts)
    return completed(views, report) if p.mirror else views


def uncropped(
    loaded: Loaded, p: Parameters, edits: Edits, views: PosedPhotos, report: Report
) -> PhotoSet:
    """The photos of these views in their whole frame, of which the user's crop is a part."""
    if not edits.crop:
        return views.photos
    edits, without = replace(edits, crop=None), {photo.name for photo in views.outliers}
    return prepare(
        loaded.photos, edits, align=p.align, keep_all=p.keep_all, without=without, report=report
    )


def faults_removed_by(parameters: Parameters) -> frozenset[Fault]:
    """A method that trusts its photos, as the paper does, loses only those with no sound part."""
    judges_photos = method_named(parameters.method).judges_photos
    return frozenset(fault for fault in Fault if judges_photos or not fault.is_local)


def _linked(photos: PhotoSet, report: Report) -> ViewGraph:
    return link_views(photos.focused, [photo.time for photo in photos.photos], report)


def _tracked_poses(photos: PhotoSet) -> Floats | None:
    poses = [photo.tracked_pose for photo in photos.photos]
    return None if None in poses else np.array(poses)


def _same_pixels(some: PhotoSet, everyone: PhotoSet) -> bool:
    before = {photo.name: photo.pixels for photo in everyone.photos}
    same = (np.array_equal(photo.pixels, before[photo.name]) for photo in some.photos)
    return some.focus == everyone.focus and all(same)


def _with_mended(photos: PhotoSet, verdicts: dict[str, Verdict]) -> PhotoSet:
    pixels = {photo.name: photo.pixels for photo in photos.photos}

    def mend(photo: Photo) -> Photo:
        near = [pixels[name] for name in verdicts[photo.name].neighbours if name in pixels]
        return replace(photo, pixels=mended(photo.pixels, near, photos.focus))

    return replace(
        photos, photos=tuple(mend(p) if p.name in verdicts else p for p in photos.photos)
    )


def _place(to_kept: Floats, between_kept: Floats, layout: Layout) -> tuple[int, int, float]:
    """Where a photo with these costs (n,) adds least to the layout: on a link, or past an end."""
    # A fault adds to every cost, which a link would pay twice and an end only once.
    usual = np.median([between_kept[link] for link in layout.links])
    to_kept = to_kept - max(to_kept.min() - usual, 0)
    detours = {
        (a, b, float(to_kept[a] / (to_kept[a] + to_kept[b]))): to_kept[a]
        + to_kept[b]
        - between_kept[a, b]
        for a, b in layout.links
    }
    if layout.is_path and not layout.is_closed:
        for end, inner in layout.order[:2], layout.order[:-3:-1]:
            detours[end, inner, -1.0] = to_kept[end]
    return min(detours, key=detours.__getitem__)
