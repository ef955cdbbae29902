"""How alike photos are, and which way the head moved between the alike ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from facesynth.arrays import Floats, Image, Indices, Mask
from facesynth.imaging import as_bytes, blurred, lab, shape_with, thumbnail
from facesynth.motion.fields import dis_flow, warped
from facesynth.progress import Report
from facesynth.stages.neighbours import nearest, squared_distances
from facesynth.threads import spread

_PIXELS = 2500


@dataclass(frozen=True, eq=False)
class Likeness:
    costs: Floats
    """(n, n), symmetric, without units."""
    unexplained: Floats
    """(n, n), the part of the costs that remains once one photo is moved onto the other."""
    steps: Floats
    """(n, n, 2), the mean motion from one photo to another, rightwards and upwards."""
    measured: Mask
    """(n, n), the pairs that have a step."""


def compare(images: Sequence[Image], report: Report) -> Likeness:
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

    spread(move_onto, range(n), "Comparing poses", report)
    unexplained = _relative(np.minimum(unexplained + unexplained.T, 2 * colour))
    steps = (steps - steps.transpose(1, 0, 2)) / 2
    return Likeness(plain / 4 + unexplained, unexplained, steps, measured)


def step_between(first: Image, second: Image) -> Floats:
    """The mean motion from one photo to another, rightwards and upwards."""
    a, b = _small(first), _small(second)
    flow = dis_flow(as_bytes(2.55 * a[..., 0]), as_bytes(2.55 * b[..., 0]), quick=True)
    return np.asarray(face_weights(a).ravel() @ flow.reshape(-1, 2) * (1, -1))


def _small(image: Image) -> Floats:
    return lab(thumbnail(image, shape_with(_PIXELS, image.shape)))


def face_weights(colours: Floats) -> Floats:
    """Where motion counts: skin of every shade is reddish, and without colour, detail will do."""
    lightness, redness = colours[..., 0], colours[..., 1]
    detail = blurred(np.abs(lightness - blurred(lightness, 2)), 1.5)
    weights = np.maximum(redness - np.median(redness), 0) ** 2 + 0.2 * detail + 1e-6
    return np.asarray(weights / weights.sum())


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
