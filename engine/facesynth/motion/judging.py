"""Condition 1 for `motion`: how badly the two nearest photos, moved onto a sample, match it.

Only photos are witnesses. Flips would vouch for each other's wrong hair.
"""

from dataclasses import replace

import numpy as np

from facesynth.arrays import Floats
from facesynth.imaging import as_bytes, blurred, resized
from facesynth.method import Judge
from facesynth.motion.fields import dis_flow, rescaled, warped
from facesynth.motion.matching import matches_of
from facesynth.progress import Report, counted, silent
from facesynth.recipes import Recipe
from facesynth.samples import Samples, transformed
from facesynth.snapshot import Snapshot

_TOLERATED = 0.1
"""The typical residual is never put below this share of the photos' own detail. Otherwise closely
spaced photos would condemn any ordinary gap among them."""


def _residuals(state: Snapshot, report: Report) -> tuple[Floats, float]:
    return state.samples.memo("residuals", lambda: _measure(state.samples, report))


def _measure(samples: Samples, report: Report) -> tuple[Floats, float]:
    residuals = np.empty(len(samples))
    bases: dict[Recipe, list[int]] = {}
    for i, recipe in enumerate(samples.recipes):
        bases.setdefault(_base(recipe), []).append(i)
    for base, members in counted(list(bases.items()), "Judging samples", report):
        first, second = _witnesses(samples, base, report)
        # The mean of two squared errors is that of their mean, plus the witnesses' own spread.
        mean, spread = (first + second) / 2, np.mean((first - second) ** 2) / 4
        for i in members:
            miss = (samples.picture(i) - _carried(mean, samples, i)).ravel()
            residuals[i] = miss @ miss / len(miss) + spread
    photos = np.flatnonzero(samples.is_original).tolist()
    detail = np.median([_detail(samples.picture(i)).var() for i in photos])
    return residuals, float(max(np.median(residuals[photos]), _TOLERATED * detail))


def _residual_map(state: Snapshot, i: int) -> Floats:
    samples = state.samples
    witnesses = _witnesses(samples, _base(samples.recipes[i]), silent)
    misses = [samples.picture(i) - _carried(witness, samples, i) for witness in witnesses]
    return np.asarray(np.mean(np.square(misses), axis=0))


def _base(recipe: Recipe) -> Recipe:
    """The sample before it was shifted and rotated."""
    return replace(recipe, shift=0.0, angle=0.0)


def _carried(picture: Floats, samples: Samples, i: int) -> Floats:
    """Take a picture that matches sample i's base along to the sample itself."""
    recipe = samples.recipes[i]
    sign = -1 if recipe.flip else 1
    move = Recipe("", shift=sign * recipe.shift, angle=sign * recipe.angle)
    return transformed(picture, move, samples.shape)


def _witnesses(samples: Samples, base: Recipe, report: Report) -> list[Floats]:
    """The two photos nearest to a base, moved onto it and lit like it."""
    i, views = samples.index[base], samples.views
    picture = samples.picture(i)
    if base.partner:
        assert samples.motion
        a, b = (views.index[name] for name in base.photos)
        pulls = samples.motion.pulls({a: 1 - base.turn, b: base.turn})
        flows = {j: rescaled(pull, samples.shape) for j, pull in pulls.items()}
    else:
        costs = matches_of(samples, report).costs[i, : len(views.index)]
        target = as_bytes(255 * picture)
        flows = {
            j: dis_flow(target, as_bytes(255 * samples.picture(j)), quick=True)
            for j in np.argsort(costs)[:2].tolist()
        }
    return [picture + _detail(warped(samples.picture(j), f) - picture) for j, f in flows.items()]


def _detail(picture: Floats) -> Floats:
    """What is left without the slow changes that light makes."""
    coarse = resized(picture, (picture.shape[0] // 4, picture.shape[1] // 4))
    return picture - resized(blurred(coarse, len(coarse) / 12), picture.shape)


BY_MOVED_PHOTOS = Judge(_residuals, _residual_map)
