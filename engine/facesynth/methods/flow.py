"""A morph along DIS optical flow (Kroeger et al., 2016), measured both ways between photos."""

from functools import lru_cache

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import as_bytes, grey, resized, shape_with
from facesynth.base.progress import Report
from facesynth.core.faces import Face, Synthesizer
from facesynth.core.method import Method
from facesynth.core.sampling import photos_alone
from facesynth.core.snapshot import Snapshot
from facesynth.flow.fields import dis_flow, rescaled, warped
from facesynth.methods.common.between import embed_photos, photos_around
from facesynth.methods.paper.synthesis import ingredients


def backward_flows(flows: Floats, shares: Floats) -> Floats:
    """For each of n photos, the field that leads from a pixel of the view to its source there.

    `flows` is (n, n, height, width, 2) in pixels, and `flows[j, i]` leads from photo j to photo i.
    `shares` (n,) sum to 1, and the result is (n, height, width, 2). Seen from photo j, the view
    lies at the weighted mean of its flows; the n estimates are averaged by the same shares.
    """
    to_photos = np.tensordot(shares.astype(flows.dtype), flows, 1)
    return np.asarray(to_photos - np.tensordot(shares.astype(flows.dtype), to_photos, 1))


def flow_morph(state: Snapshot, report: Report) -> Synthesizer:
    views, around = state.samples.views, photos_around(state)
    small = shape_with(state.parameters.pixels, views.photos.shape)

    @lru_cache(maxsize=16)
    def picture(i: int) -> Image:
        return as_bytes(255 * resized(grey(views.photos.photos[i].pixels), small))

    @lru_cache(maxsize=64)
    def flow(i: int, j: int) -> Floats:
        return np.zeros((*small, 2), np.float32) if i == j else dis_flow(picture(i), picture(j))

    def face(point: Floats, height: int | None) -> Face:
        photos, shares = around(point)
        frame = views.frame(height)
        fields = backward_flows(np.array([[flow(i, j) for j in photos] for i in photos]), shares)
        total = np.zeros((*frame, 3), np.float32)
        for i, share, field in zip(photos, shares.astype(np.float32), fields, strict=True):
            total += share * warped(views.sized(i, frame), rescaled(field, frame), cv2.INTER_CUBIC)
        return Face(as_bytes(total), ingredients(state.samples, photos, shares))

    return face


METHOD = Method(
    title="Optical flow",
    summary="Morphs neighbouring photos along OpenCV's DIS optical flow.",
    rank=8,
    uses=frozenset({"pixels"}),
    sample=photos_alone,
    embed=embed_photos,
    synthesizer=flow_morph,
)
