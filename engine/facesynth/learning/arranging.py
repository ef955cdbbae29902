"""From photos as they were read to photos in a layout, without those that do not belong."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from facesynth.base.arrays import Floats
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
from facesynth.prepare.learned_frame import LearnedFrame
from facesynth.prepare.stacks import checksum
from facesynth.prepare.steps import prepare


def arrange_photos(loaded: Loaded, p: Parameters, edits: Edits, report: Report) -> PosedPhotos:
    """Prepare the photos, judge each by its neighbours, and lay out those that remain."""
    prepared = partial(
        prepare, loaded.photos, edits, align=p.align, keep_all=p.keep_all, report=report
    )
    photos = prepared()
    graph, names = _linked(photos, report), photos.names
    spared = set(names if p.keep_all else edits.brought_back)
    verdicts, failed = judge_photos(
        photos,
        graph,
        p.photo_threshold,
        spared - edits.mended,
        faults_removed_by(p),
        report,
    )
    mendable = mended_photos(verdicts, p, edits)
    removed = [i for i in failed if names[i] not in mendable | spared]

    kept = np.setdiff1d(np.arange(len(names)), removed)
    as_judged = _content(photos, kept) if removed or mendable else None
    if removed:  # A stray may have spoiled the frame, the steadying or the focus of the rest.
        del photos  # Steadied photos are too large to hold twice.
        photos = _prepared_again(prepared, names, {names[i] for i in removed})
    strays = _in_frame_of(photos, loaded, edits, [names[i] for i in removed])
    number = {name: i for i, name in enumerate(names)}
    to_remaining = graph.costs[:, [number[name] for name in photos.names]]
    donors = {
        name: _donors(name, verdicts[name], photos.names, to_remaining[number[name]], mendable)
        for name in mendable
    }
    photos = _with_mended(photos, donors)
    is_unchanged = as_judged is None or as_judged == _content(photos, range(len(photos.names)))
    kept_graph = graph.subset(kept) if is_unchanged else _linked(photos, report)
    is_ordered = not set(edits.order).isdisjoint(photos.names)
    found = find_layout(
        kept_graph, edits.layout, _tracked_poses(photos), report, as_path=is_ordered
    )
    layout = (
        found if edits.layout == Sheet.name else in_given_order(found, photos.names, edits.order)
    )

    outliers = []
    for i, stray in zip(removed, strays, strict=True):
        a, b, share = _place(to_remaining[i], kept_graph.costs, layout)
        place = photos.names[a], photos.names[b], share
        verdicts[names[i]] = replace(verdicts[names[i]], place=place)
        outliers.append(SetAside(stray, verdicts[names[i]].reason))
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


def mended_photos(verdicts: Mapping[str, Verdict], p: Parameters, edits: Edits) -> set[str]:
    """Of the photos that the user asked to have mended, those that fail in one place alone."""
    faults = {fault for fault in faults_removed_by(p) if fault.is_local}
    return {
        name
        for name, verdict in verdicts.items()
        if name in edits.mended and verdict.fault in faults
        if verdict.residual >= p.photo_threshold
    }


def _prepared_again(
    prepared: Callable[..., PhotoSet], judged: Collection[str], removed: set[str]
) -> PhotoSet:
    """A hand-held burst is merged only once it is steadied. No unjudged shot of it may step in."""
    photos = prepared(without=removed)
    unjudged = set(photos.names).difference(judged)
    return _prepared_again(prepared, judged, removed | unjudged) if unjudged else photos


def _in_frame_of(photos: PhotoSet, loaded: Loaded, edits: Edits, names: list[str]) -> list[Photo]:
    """Removed photos, framed as the rest now are, so that they show nothing outside the crop."""
    if not names:
        return []
    frame = LearnedFrame(loaded.photos, photos, edits.crop)
    taken = {photo.name: photo for photo in loaded.photos}
    return [replace(taken[name], pixels=frame.cut_from(taken[name].pixels)) for name in names]


def _linked(photos: PhotoSet, report: Report) -> ViewGraph:
    return link_views(photos.focused, [photo.time for photo in photos.photos], report)


def _tracked_poses(photos: PhotoSet) -> Floats | None:
    poses = [photo.tracked_pose for photo in photos.photos]
    return None if None in poses else np.array(poses)


def _content(photos: PhotoSet, some: Iterable[int]) -> object:
    """Equal for sets in which these photos have the same names, pixels and focus."""
    chosen = (photos.photos[i] for i in some)
    return photos.focus, [(p.name, p.pixels.shape, checksum(p.pixels)) for p in chosen]


def _donors(
    name: str, verdict: Verdict, remaining: list[str], costs: Floats, spoiled: Collection[str]
) -> list[str]:
    """The photos to mend one from, the best first, given its costs (n,) to those that remain.

    Those that predicted it may have been removed since, or be spoiled themselves.
    """
    ranked = dict.fromkeys((*verdict.neighbours, *(remaining[i] for i in costs.argsort())))
    others = (other for other in ranked if other != name and other in remaining)
    return sorted(others, key=lambda other: other in spoiled)


def _with_mended(photos: PhotoSet, donors: Mapping[str, list[str]]) -> PhotoSet:
    pixels = {photo.name: photo.pixels for photo in photos.photos}

    def mend(photo: Photo) -> Photo:
        near = [pixels[name] for name in donors[photo.name]]
        return replace(photo, pixels=mended(photo.pixels, near, photos.focus))

    return replace(photos, photos=tuple(mend(p) if p.name in donors else p for p in photos.photos))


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
