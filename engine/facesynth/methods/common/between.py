"""A map of the photos alone, and the cross-fade of those that a point lies between."""

from collections.abc import Callable

import numpy as np

from facesynth.base.arrays import Floats, Indices
from facesynth.base.progress import Report
from facesynth.core.faces import Synthesizer
from facesynth.core.snapshot import Snapshot
from facesynth.methods.paper.synthesis import blend

_LEAST_SHARE = 1e-6
"""A photo with less changes no grey level, and is not rendered."""


def embed_photos(state: Snapshot, report: Report) -> Floats:
    """The photos in pose order, (n, 2), as far apart as they differ in grey levels per pixel."""
    samples, layout = state.samples, state.samples.views.layout
    starts, ends = np.transpose(layout.links)
    return layout.lay_out(samples.apart(starts, ends))


def photos_around(state: Snapshot) -> Callable[[Floats], tuple[Indices, Floats]]:
    """A function from a point (2,) to the photos (k,) that it lies between, and their shares."""
    locate = state.samples.views.layout.locator(state.embedding[state.samples.is_original])

    def around(point: Floats) -> tuple[Indices, Floats]:
        shares = {i: share for i, share in locate(point).shares.items() if share > _LEAST_SHARE}
        return np.array(list(shares)), np.array(list(shares.values()))

    return around


def cross_fade(state: Snapshot, report: Report) -> Synthesizer:
    around = photos_around(state)
    return lambda point, height: blend(state.samples, *around(point), height)
