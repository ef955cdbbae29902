"""Dense motion along every link between photos."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.caching import WeakCache
from facesynth.base.imaging import Shape, grey_bytes, resized, shape_with, thumbnail
from facesynth.base.photos import Box
from facesynth.base.processes import process_map
from facesynth.base.progress import Report, counted
from facesynth.base.threads import thread_map
from facesynth.flow.fields import dis_flow, scaled
from facesynth.flow.morph import Link, Motion
from facesynth.flow.pair import Correspondence, View, correspondences, rounded
from facesynth.pose.layouts.sheet import Sheet
from facesynth.pose.posed_photos import PosedPhotos

_DOING = "Estimating motion"
_FEWEST_PIXELS, _MOST_PIXELS = 9000, 36_000
"""Of a field. It is smaller than the photos, as far as these allow."""
_ALL_PIXELS = 1_500_000
"""Many links share this many between them, which bounds time, memory and a project's size."""
_ROUGH_PIXELS = 3000
_TAPER = 0.08
"""The share of the focus over which motion fades out towards still picture."""
_MOTIONS: WeakCache[Motion] = WeakCache()


def estimate_motion(views: PosedPhotos, report: Report) -> Motion:
    """The motion along the layout's links. No parameter changes it, so it is found once."""
    return _MOTIONS.get(views, lambda: _estimate(views, report))


def _estimate(views: PosedPhotos, report: Report) -> Motion:
    links, focus, images = views.layout.links, views.photos.focus, views.photos.focused
    pairs = [_left_to_right(link, views) for link in links]
    shape = _field_shape(images[0], links)
    seen = thread_map(lambda image: View.of(resized(image, shape)), images, _DOING, report)
    calls = [partial(correspondences, seen[a], seen[b], _angle((a, b), views)) for a, b in pairs]
    fade, found = _fade(shape, focus), {}
    for (a, b), both in zip(pairs, process_map(calls, _DOING, report, many=64), strict=True):
        for link, (flow, mismatch) in zip(((a, b), (b, a)), both, strict=True):
            found[link] = Correspondence(rounded(scaled(flow, fade)), mismatch)
    return Motion(found, focus, links)


def rough_motion(views: PosedPhotos, report: Report) -> Motion:
    """By a small optical flow, in a twentieth of the time. It may lose a face that moves far."""
    links, focus, images = views.layout.links, views.photos.focus, views.photos.focused
    shape = shape_with(_ROUGH_PIXELS, images[0].shape)
    greys = [grey_bytes(thumbnail(i, shape)) for i in counted(images, _DOING, report)]
    fade, both_ways = _fade(shape, focus), [*links, *(link[::-1] for link in links)]

    def estimate(link: Link) -> Correspondence:
        flow = dis_flow(greys[link[0]], greys[link[1]], quick=True)
        return Correspondence(scaled(flow, fade), np.zeros_like(fade))

    found = thread_map(estimate, both_ways, _DOING, report)
    return Motion(dict(zip(both_ways, found, strict=True)), focus, links=())


def _left_to_right(link: Link, views: PosedPhotos) -> Link:
    """A sheet's links follow the photos' numbering, which must not show in an estimate."""
    layout, (a, b) = views.layout, link
    return (b, a) if isinstance(layout, Sheet) and layout.poses[a, 0] > layout.poses[b, 0] else link


def _angle(link: Link, views: PosedPhotos) -> float | None:
    """On a sheet the poses say which way a link runs, in degrees."""
    if not isinstance(views.layout, Sheet):
        return None
    pan, tilt = views.layout.poses[link[1]] - views.layout.poses[link[0]]
    return math.degrees(math.atan2(tilt, pan))


def _field_shape(image: Image, links: Sequence[Link]) -> Shape:
    pixels = min(image[..., 0].size // 2, _ALL_PIXELS // len(links), _MOST_PIXELS)
    return shape_with(max(pixels, _FEWEST_PIXELS), image.shape)


def _fade(shape: tuple[int, ...], focus: Box) -> Floats:
    """1, falling to 0 at each edge of the focus that has still picture beyond it."""
    down, across = (np.linspace(0, 1, size, dtype=np.float32) for size in shape)
    fade = np.ones(shape, np.float32)
    for cut_off, distance in (
        (focus.left > 0, across),
        (focus.right < 1, 1 - across),
        (focus.top > 0, down[:, None]),
        (focus.bottom < 1, 1 - down[:, None]),
    ):
        if cut_off:
            fade *= np.minimum(distance / _TAPER, 1)
    return fade
