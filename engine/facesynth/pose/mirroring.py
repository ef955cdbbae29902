"""Completing a one-sided turn with mirror images."""

from dataclasses import replace

import numpy as np

from facesynth.base.arrays import Image
from facesynth.base.imaging import as_bytes, blurred, cut, lab, resized, shape_with
from facesynth.base.photos import Photo
from facesynth.base.progress import Report, counted
from facesynth.pose.layouts.line import Line
from facesynth.pose.posed_photos import PosedPhotos


def completed(views: PosedPhotos, report: Report) -> PosedPhotos:
    """Add the mirrors of those photos whose mirrored pose lies beyond the end of the turn."""
    photos, order = views.photos, list(views.layout.order)
    if not isinstance(views.layout, Line):
        return _with_notice(views, "Nothing was mirrored: the photos are not a single turn.")
    in_order = counted([photos.photos[i] for i in order], "Finding the front view", report)
    symmetries = [symmetry(cut(photo.pixels, photos.focus)) for photo in in_order]
    front = max(range(len(order)), key=lambda i: symmetries[i][0])
    before, after = front, len(order) - 1 - front
    if min(before, after) >= 0.7 * max(before, after):
        return _with_notice(views, "Nothing was mirrored: the turn already has both sides.")

    focus = photos.focus
    axis = focus.left + symmetries[front][1] * (focus.right - focus.left)
    beyond = order[2 * before + 1 :] if before < after else order[: before - after]
    backdrop = photos.photos[order[front]].pixels
    mirrors = [_mirrored(photos.photos[i], axis, backdrop) for i in reversed(beyond)]
    added = list(range(len(order), len(order) + len(mirrors)))
    order = added + order if before < after else order + added
    photos = replace(photos, photos=(*photos.photos, *mirrors))
    return replace(views, photos=photos, layout=Line(tuple(order)))


def symmetry(image: Image) -> tuple[float, float]:
    """How well a picture matches its mirror around its best upright axis, and where (0 to 1)."""
    colours = lab(resized(image, shape_with(6000, image.shape)))
    detail = (blurred(colours, 1) - blurred(colours, 5))[: -len(colours) // 4]
    columns = detail.transpose(1, 0, 2).reshape(detail.shape[1], -1)
    products, width = columns @ columns.T, len(columns)
    i, j = np.meshgrid(np.arange(width), np.arange(width))
    # Columns i and j mirror each other about (i + j) / 2. Any column mirrors itself.
    paired = (abs(i - j) > width // 16) & (abs(i - j) < width // 2)
    alike = np.bincount((i + j)[paired], products[paired])
    energy = np.bincount((i + j)[paired], products.diagonal()[i[paired]])
    scores = alike / (energy + 0.2 * energy.max() + 1e-9)
    return float(scores.max()), (int(scores.argmax()) + 1) / (2 * width)


def _mirrored(photo: Photo, axis: float, front: Image) -> Photo:
    """About an axis that is off centre, the mirror leaves a strip bare. The front view fills it."""
    height, width = photo.pixels.shape[:2]
    columns = round(2 * axis * width) - 1 - np.arange(width)
    bare = ((columns < 0) | (columns >= width)).astype(np.float32)
    share = np.minimum(2 * blurred(np.tile(bare, (height, 1)), width / 80), 1)[..., None]
    mirror = photo.pixels[:, columns.clip(0, width - 1)]
    pixels = as_bytes((1 - share) * mirror + share * front)
    return Photo(f"{photo.name} (mirrored)", np.ascontiguousarray(pixels), mirror_of=photo.name)


def _with_notice(views: PosedPhotos, notice: str) -> PosedPhotos:
    return replace(views, photos=replace(views.photos, notices=(*views.photos.notices, notice)))
