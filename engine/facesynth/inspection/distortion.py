"""How faithfully the map draws each neighbourhood."""

import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.progress import Report, silent
from facesynth.core.snapshot import Snapshot


def distortion(state: Snapshot, report: Report = silent) -> Floats:
    """Kruskal's stress of each sample's distances to its neighbours, from 0 to 1.

    It is 0 where those on the map are in proportion to those between the images.
    """
    steps = state.embedding[state.neighbours] - state.embedding[:, None]
    on_map = np.linalg.norm(steps, axis=2)
    distances = state.samples.distances(report)
    as_images = np.sqrt(np.take_along_axis(distances, state.neighbours, axis=1))
    lengths = np.linalg.norm(on_map, axis=1) * np.linalg.norm(as_images, axis=1)
    cosine = (on_map * as_images).sum(axis=1) / np.maximum(lengths, 1e-30)
    return np.asarray(np.sqrt(1 - np.minimum(cosine, 1) ** 2))
