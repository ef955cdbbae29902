"""Triangle meshes, and how a solid becomes one."""

from dataclasses import dataclass

import numpy as np

from facesynth.base.arrays import Floats, Indices
from facesynth.bust.clay import Grid, length


@dataclass(frozen=True)
class Mesh:
    points: Floats
    """(3, vertices): x to the picture's right, y up and z to the camera, in centimetres."""
    triangles: Indices
    """(3, triangles): the corners, anticlockwise when seen from outside."""

    def normals(self) -> Floats:
        """The outward unit normal at each vertex, (3, vertices)."""
        a, b, c = (self.points.take(corner, axis=1) for corner in self.triangles)
        facets = np.cross(b - a, c - a, axis=0)
        corners = self.triangles.ravel()
        sums = np.array([np.bincount(corners, np.tile(part, 3)) for part in facets], np.float32)
        return sums / (length(*sums) + 1e-12)


def ticks(spacing: dict[float, float]) -> Floats:
    """Places from the first key to the last, as far apart as the values nearby say."""
    places, steps = list(spacing), list(spacing.values())
    marks = [places[0]]
    while marks[-1] < places[-1]:
        marks.append(marks[-1] + float(np.interp(marks[-1], places, steps)))
    return np.array(marks, np.float32)


def open_grid(x: Floats, y: Floats, z: Floats) -> Grid:
    """Every combination of three lists of coordinates, as `np.ix_` gives them."""
    return x[:, None, None], y[None, :, None], z[None, None, :]


def symmetric_surface(half: Floats, grid: Grid) -> Mesh:
    """The surface of a solid that is given for x > 0 and mirrored."""
    x, y, z = grid
    return _surface(np.concatenate([half[::-1], half]), (np.concatenate([-x[::-1], x]), y, z))


def _surface(solid: Floats, grid: Grid) -> Mesh:
    """Surface nets: a vertex in each cell that the surface cuts, a quad across each cut edge."""
    inside = solid < 0
    strides = (solid.shape[1] * solid.shape[2], solid.shape[2], 1)
    quads, crossings = [], []
    for axis in range(3):
        cut = (inside != np.roll(inside, -1, axis))[1:-1, 1:-1, 1:-1]
        nodes = np.array(np.unravel_index(np.flatnonzero(cut), cut.shape)) + 1
        start = np.dot(strides, nodes)
        here, there = solid.take(start), solid.take(start + strides[axis])
        crossing = nodes.astype(np.float64)
        crossing[axis] += here / (here - there)
        u, v = strides[(axis + 1) % 3], strides[(axis + 2) % 3]
        around = start - np.array([[0], [u], [u + v], [v]])
        quads.append(np.where(here < 0, around, around[::-1]))
        crossings.append(crossing)

    _, vertices, counts = np.unique(np.hstack(quads), return_inverse=True, return_counts=True)
    points = []
    for crossing, marks in zip(np.hstack(crossings), grid, strict=True):
        mean = np.bincount(vertices.ravel(), np.tile(crossing, 4)) / counts
        points.append(np.interp(mean, np.arange(marks.size), marks.ravel()))
    triangles = np.hstack([vertices[[0, 1, 2]], vertices[[0, 2, 3]]])
    return Mesh(np.array(points, np.float32), triangles)
