"""A z-buffer for small triangles, and texture look-up."""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy.sparse import csr_array

from facesynth.base.arrays import Floats, Indices

_REMAP_ROW = 1024  # cv2.remap takes no side longer than 32,766.


@dataclass(frozen=True)
class Fragments:
    """The nearest point of a mesh in each pixel that it covers."""

    pixels: Indices
    """Indices into the flattened frame."""
    weights: csr_array
    """(pixels, vertices): each point as a blend of its triangle's corners."""

    def blend(self, values: Floats) -> Floats:
        """Carry (channels, vertices) over to (channels, pixels)."""
        return np.array([self.weights @ channel for channel in values])


def rasterize(screen: Floats, triangles: Indices, shape: tuple[int, int]) -> Fragments:
    """Find what each pixel sees. `screen` is each vertex's column, row and nearness, (3, n)."""
    x, y = screen[0].take(triangles), screen[1].take(triangles)
    area = (x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0])
    top, rows = _span(y, shape[0])
    left, columns = _span(x, shape[1])
    shown = np.flatnonzero((area < -1e-9) & (rows > 0) & (columns > 0))

    # One candidate for every pixel in every bounding box.
    line, down = _count_up(rows[shown])
    candidate, across = _count_up(columns[shown][line])
    owner = shown[line][candidate]
    row, column = top[owner] + down[candidate], left[owner] + across

    x = x.take(owner, axis=1) - column.astype(np.float32)
    y = y.take(owner, axis=1) - row.astype(np.float32)
    shares = np.array([x[i - 2] * y[i - 1] - x[i - 1] * y[i - 2] for i in range(3)])
    hit = np.flatnonzero(shares.max(axis=0) <= 0)
    shares = shares.take(hit, axis=1)
    shares /= shares.sum(axis=0) - 1e-12
    corners = triangles.take(owner[hit], axis=1)
    pixels = row[hit] * shape[1] + column[hit]

    nearness = (screen[2].take(corners) * shares).sum(axis=0)
    nearest = np.full(shape[0] * shape[1], -np.inf, np.float32)
    np.maximum.at(nearest, pixels, nearness)
    front = np.flatnonzero(nearness == nearest[pixels])
    entries = (shares.T[front].ravel(), corners.T[front].ravel(), 3 * np.arange(len(front) + 1))
    return Fragments(pixels[front], csr_array(entries, shape=(len(front), screen.shape[1])))


def look_up(texture: Floats, column: Floats, row: Floats) -> Floats:
    """Sample (height, width, ...) bilinearly at (n,) places: (n, ...). Its edge extends out."""
    padding = _REMAP_ROW - len(column) % _REMAP_ROW
    u, v = (np.pad(part, (0, padding)).reshape(-1, _REMAP_ROW) for part in (column, row))
    found = cv2.remap(texture, u, v, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(found, np.float32).reshape(-1, *texture.shape[2:])[: len(column)]


def _span(corners: Floats, size: int) -> tuple[Indices, Indices]:
    """The first pixel within each triangle's extent, and how many there are."""
    first = np.maximum(np.ceil(corners.min(axis=0)), 0).astype(np.int32)
    last = np.minimum(np.floor(corners.max(axis=0)), size - 1).astype(np.int32)
    return first, last - first + 1


def _count_up(counts: Indices) -> tuple[Indices, Indices]:
    """Every pair (i, j) with j < counts[i]."""
    group = np.repeat(np.arange(len(counts)), counts)
    return group, np.arange(len(group)) - (np.cumsum(counts) - counts)[group]
