"""For every sample, which photo or turn it shows, and how far to one side."""

from dataclasses import dataclass

import numpy as np

from facesynth.arrays import Floats, Indices
from facesynth.imaging import blurred, resized, shape_with
from facesynth.progress import Report, counted
from facesynth.recipes import Kind
from facesynth.samples import Samples

_PIXELS = 560
_BLOCK = 256


@dataclass(frozen=True, eq=False)
class Matches:
    """Each of N samples against each of the S photos and turns, which form the map's *spine*."""

    spine: Indices
    costs: Floats
    """(N, S), the squared difference that is left at the best sideways offset."""
    offsets: Floats
    """(N, S), that offset, to the right, in pixels of the learning size."""


def matches_of(samples: Samples, report: Report) -> Matches:
    return samples.memo("matches", lambda: _match(samples, report))


def _match(samples: Samples, report: Report) -> Matches:
    """One-sided tangent distance (Simard et al., 1993) at a few whole offsets."""
    shape = shape_with(_PIXELS, samples.shape)
    small = np.array([_band(resized(samples.picture(i), shape)) for i in range(len(samples))])
    spine = np.flatnonzero(samples.is_original | (samples.kinds == Kind.TURN))
    whole = np.array([-2, -1, 0, 1, 2])
    columns = np.clip(np.arange(shape[1]) - whole[:, None], 0, shape[1] - 1)
    shifted = small[spine][:, :, columns].transpose(2, 0, 1, 3)
    templates = shifted.reshape(-1, small[0].size)
    slopes = -np.gradient(shifted, axis=3).reshape(templates.shape)
    steepness = (slopes**2).sum(axis=1) + 1e-9
    bias, energy = (slopes * templates).sum(axis=1), (templates**2).sum(axis=1)

    costs, offsets = np.empty((2, len(samples), len(spine)), np.float32)
    for start in counted(range(0, len(samples), _BLOCK), "Placing samples", report):
        rows = slice(start, start + _BLOCK)
        block = small[rows].reshape(-1, templates.shape[1])
        pull = block @ slopes.T - bias
        fine = np.clip(pull / steepness, -0.7, 0.7)
        left = energy - 2 * block @ templates.T - fine * (2 * pull - fine * steepness)
        left, fine = (x.reshape(len(block), len(whole), -1) for x in (left, fine))
        best = left.argmin(axis=1)
        costs[rows] = left.min(axis=1) + (block**2).sum(axis=1, keepdims=True)
        offsets[rows] = whole[best] + np.take_along_axis(fine, best[:, None], axis=1)[:, 0]
    return Matches(spine, costs.clip(0), offsets * (samples.shape[1] / shape[1]))


def _band(picture: Floats) -> Floats:
    """Without fine detail, which a shift scrambles, or lighting, which a flip reverses."""
    return blurred(picture, 0.6) - blurred(picture, 2.5)
