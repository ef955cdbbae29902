"""Points and paths in the plane of the map."""

import numpy as np

from facesynth.base.arrays import TINY, Floats


def nearest_on_segments(starts: Floats, ends: Floats, point: Floats) -> tuple[int, float]:
    """The segment that passes closest to a point (2,), and how far along it, from 0 to 1.

    `starts` and `ends` are (n, 2).
    """
    along, offsets = ends - starts, point - starts
    parts = np.clip((offsets * along).sum(axis=1) / ((along**2).sum(axis=1) + TINY), 0, 1)
    segment = int(np.linalg.norm(offsets - parts[:, None] * along, axis=1).argmin())
    return segment, float(parts[segment])
