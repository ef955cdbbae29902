"""How alike photos are, and which way the head moved between the alike ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from facesynth.arrays import Floats, Image, Indices, Mask
from facesynth.imaging import as_bytes, blurred, lab, resized, shape_with
from facesynth.motion.fields import dis_flow, warped
from facesynth.progress import Report, counted
from facesynth.stages.neighbours import nearest, squared_distances

_PIXELS = 2500
_CANDIDATES = 8
"""Each photo is moved onto this many of those that look most like it."""


@dataclass(frozen=True, eq=False)
class Likeness:
    costs: Floats
    """(n, n), symmetric, without units."""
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
    candidates = nearest(plain, everyone, np.ones(n, bool), min(_CANDIDATES, n - 1))
    measured[everyone[:, None], candidates] = True
    measured |= measured.T

    unexplained, steps = colour.copy(), np.zeros((n, n, 2))
    for i in counted(range(n), "Comparing poses", report):
        for j in np.flatnonzero(measured[i]):
            flow = _flow(colours[i], colours[j])
            unexplained[i, j] = np.linalg.norm(warped(colours[j], flow) - colours[i])
            steps[i, j] = _step(colours[i], colours[j], flow)
    unexplained = np.minimum(unexplained + unexplained.T, 2 * colour)
    costs = plain / 2 + _relative(unexplained)
    return Likeness(costs, (steps - steps.transpose(1, 0, 2)) / 2, measured)


def step_between(first: Image, second: Image) -> Floats:
    """The mean motion from one photo to another, rightwards and upwards."""
    a, b = _small(first), _small(second)
    return _step(a, b, _flow(a, b))


def _small(image: Image) -> Floats:
    return lab(resized(image, shape_with(_PIXELS, image.shape)))


def _flow(first: Floats, second: Floats) -> Floats:
    return dis_flow(as_bytes(2.55 * first[..., 0]), as_bytes(2.55 * second[..., 0]), quick=True)


def _step(first: Floats, second: Floats, flow: Floats) -> Floats:
    """The flow's mean over the detail that changes."""
    a, b = first[..., 0], second[..., 0]
    weight = blurred(np.abs(a - blurred(a, 2)), 1.5) * blurred(np.abs(b - a), 2) + 1e-6
    return np.asarray(np.tensordot(weight, flow) / weight.sum() * (1, -1))


def _edges(colours: Floats) -> Floats:
    """The strength of edges in eight directions, pooled so that small moves change it little."""
    down, across = np.gradient(colours[..., 0])
    angles = np.arange(8, dtype=np.float32) * np.pi / 4
    along = across[..., None] * np.cos(angles) + down[..., None] * np.sin(angles)
    return np.sqrt(blurred(np.maximum(along, 0), 2)[::2, ::2])


def _distances(pictures: Floats) -> Floats:
    return np.sqrt(squared_distances(pictures.reshape(len(pictures), -1)))


def _relative(distances: Floats) -> Floats:
    """In units of the usual distance to a near photo."""
    usual = np.sort(distances, axis=1)[:, 1:5].mean()
    return np.asarray(distances / max(usual, 1e-9), float)
