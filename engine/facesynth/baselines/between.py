"""A map of the photos alone, and the cross-fade of those that a point lies between."""

from collections.abc import Callable

import numpy as np

from facesynth.arrays import Floats, Indices
from facesynth.faces import Synthesizer
from facesynth.motion.charts import CHARTS
from facesynth.paper.synthesis import blend
from facesynth.progress import Report
from facesynth.snapshot import Snapshot


def embed_photos(state: Snapshot, report: Report) -> Floats:
    """Lay the photos out in pose order, as far apart as they differ in grey levels per pixel."""
    samples, poses = state.samples, state.samples.views.poses
    starts, ends = np.transpose(poses.links)
    return CHARTS[poses.layout].lay_out(poses, samples.apart(starts, ends))


def photos_around(state: Snapshot) -> Callable[[Floats], tuple[Indices, Floats]]:
    """A function from a point to the photos that it lies between, and their shares of it."""
    poses = state.samples.views.poses
    chart = CHARTS[poses.layout](poses, state.embedding)

    def around(point: Floats) -> tuple[Indices, Floats]:
        shares = {i: share for i, share in chart.locate(point)[0].items() if share > 1e-6}
        return np.array(list(shares)), np.array(list(shares.values()))

    return around


def cross_fade(state: Snapshot, report: Report) -> Synthesizer:
    around = photos_around(state)
    return lambda point, height: blend(state.samples, *around(point), height)
