"""The level turn inside a sheet of photos, and the ways from it to the others."""

from collections.abc import Sequence

import numpy as np

from facesynth.base.arrays import Floats, Indices
from facesynth.pose.layouts.sheet import Sheet

_OFF_LEVEL = 2.0
"""How much more a photo's distance from the middle row counts than one along it."""


def level_row(sheet: Sheet) -> tuple[int, ...]:
    """Linked photos from the sheet's left to its right, as near to its middle tilt as may be."""
    pans, tilts = sheet.poses.T
    off = _OFF_LEVEL * abs(tilts - np.median(tilts))
    first = int((pans + off).argmin())
    last = int(np.where(pans > np.median(pans), pans - off, -np.inf).argmax())
    _, before = _shortest_routes(sheet, [first], off)
    row = [last if last != first else int(np.flatnonzero(before == first)[0])]
    while row[-1] != first:
        row.append(int(before[row[-1]]))
    return tuple(row[::-1])


def routes_from(row: Sequence[int], sheet: Sheet) -> list[tuple[int, int]]:
    """Every other photo, nearest first, with the linked photo that is next towards the row."""
    costs, before = _shortest_routes(sheet, row, np.zeros(len(sheet.poses)))
    return [(i, int(before[i])) for i in costs.argsort().tolist() if i not in row]


def _shortest_routes(sheet: Sheet, starts: Sequence[int], tolls: Floats) -> tuple[Floats, Indices]:
    """Each photo's cost and predecessor. Lengths are squared: flow is best over short links."""
    from scipy.sparse.csgraph import dijkstra

    a, b = np.transpose(sheet.links)
    costs = np.zeros((len(tolls), len(tolls)))
    lengths = np.linalg.norm(sheet.poses[a] - sheet.poses[b], axis=1)
    costs[a, b] = lengths**2 + tolls[a] ** 2 + tolls[b] ** 2
    found = dijkstra(costs, False, list(starts), return_predecessors=True, min_only=True)
    return found[0], found[1]
