"""How alike photos are, and which way the head moved between the alike ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from facesynth.base.arrays import Floats, Image, Indices, Mask
from facesynth.base.imaging import as_bytes, blurred, lab, shape_with, thumbnail
from facesynth.base.progress import Report
from facesynth.base.threads import thread_map
from facesynth.flow.fields import dis_flow, warped
from facesynth.flow.salience import face_weights
from facesynth.maths.neighbours import nearest, squared_distances

_PIXELS = 2500


@dataclass(frozen=True, eq=False)
class Comparison:
    costs: Floats
    """(n, n), symmetric, without units."""
    unexplained: Floats
    """(n, n), the part of the costs that remains once one photo is moved onto the other."""
    steps: Floats
    """(n, n, 2), the mean motion from one photo to another, rightwards and upwards."""
    measured: Mask
    """(n, n), the pairs that have a step."""


def compare(images: Sequence[Image], report: Report) -> Comparison:
    """Add three kinds of difference: in colour, in edges, and in what motion cannot explain."""
    colours = np.array([_small(image) for image in images])
    colour = _distances(colours)
    plain = _relative(colour) + _relative(_distances(np.array([_edges(c) for c in colours])))

    n = len(images)
    everyone: Indices = np.arange(n)
    measured = np.zeros((n, n), bool)
    # Each photo is moved onto those most like it. A grid needs enough to reach the next rows.
    candidates = nearest(plain, everyone, np.ones(n, bool), min(max(5, n // 4), 24, n - 1))
    measured[everyone[:, None], candidates] = True
    measured |= measured.T

    greys = [as_bytes(2.55 * picture[..., 0]) for picture in colours]
    unexplained, steps = colour.copy(), np.zeros((n, n, 2))

    def move_onto(i: int) -> None:
        face = face_weights(colours[i]).ravel()
        for j in np.flatnonzero(measured[i]):
            flow = dis_flow(greys[i], greys[j], quick=True)
            unexplained[i, j] = np.linalg.norm(warped(colours[j], flow) - colours[i])
            steps[i, j] = face @ flow.reshape(-1, 2) * (1, -1)

    thread_map(move_onto, range(n), "Comparing poses", report)
    unexplained = _relative(np.minimum(unexplained + unexplained.T, 2 * colour))
    steps = (steps - steps.transpose(1, 0, 2)) / 2
    return Comparison(plain / 4 + unexplained, unexplained, steps, measured)


def step_between(first: Image, second: Image) -> Floats:
    """The mean motion from one photo to another, rightwards and upwards."""
    a, b = _small(first), _small(second)
    flow = dis_flow(as_bytes(2.55 * a[..., 0]), as_bytes(2.55 * b[..., 0]), quick=True)
    return np.asarray(face_weights(a).ravel() @ flow.reshape(-1, 2) * (1, -1))


def _small(image: Image) -> Floats:
    return lab(thumbnail(image, shape_with(_PIXELS, image.shape)))


def _edges(colours: Floats) -> Floats:
    """The strength of edges in eight directions, pooled so that small moves change it little."""
    down, across = (np.gradient(colours[..., 0], axis=axis) for axis in (0, 1))
    angles = np.arange(8, dtype=np.float32) * np.pi / 4
    along = across[..., None] * np.cos(angles) + down[..., None] * np.sin(angles)
    return np.sqrt(blurred(np.maximum(along, 0), 2)[::2, ::2])


def _distances(pictures: Floats) -> Floats:
    return np.sqrt(squared_distances(pictures.reshape(len(pictures), -1)))


def _relative(distances: Floats) -> Floats:
    """In units of the usual distance to a near photo."""
    usual = np.sort(distances, axis=1)[:, 1:5].mean()
    return np.asarray(distances / max(usual, 1e-9), float)
