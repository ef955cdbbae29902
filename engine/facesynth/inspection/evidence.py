"""The pictures that let the eye check a verdict."""

from collections.abc import Sequence

import numpy as np

from facesynth.base.arrays import Image, Indices
from facesynth.base.imaging import blurred, lab, resized
from facesynth.core.recipes import Recipe
from facesynth.core.samples import Samples
from facesynth.core.snapshot import Snapshot
from facesynth.inspection.heat import HOTTEST, heat_map, heated, portrait, portrait_of
from facesynth.inspection.history import judged_in
from facesynth.inspection.words import verdict_on
from facesynth.methods import method_named
from facesynth.pose.mending import expected_photo

Pictures = dict[str, Image]
"""By caption, from left to right."""

_HOTTEST_DIFFERENCE = 35.0
"""A photo that is this far in CIELAB from what was expected is at the top of the colour scale."""
_SPECKLE = 1.5
"""The σ, in pixels of the learning size, that evens out edges which are only a little off."""


def photo_pictures(samples: Samples, name: str, height: int) -> Pictures:
    """A photo, what its neighbours predict for it, and where the two differ."""
    photo = portrait_of(samples, Recipe(name), height)
    expected = expected_photo(samples.views, name)
    if expected is None:
        return {"Photo": photo}
    own, wanted = (lab(resized(each, samples.shape)) for each in (photo, expected))
    heat = HOTTEST * (blurred(own - wanted, _SPECKLE) ** 2).sum(axis=2) / _HOTTEST_DIFFERENCE**2
    expected = resized(expected, photo.shape)
    return {"Photo": photo, "Expected": expected, "Difference": heated(photo, heat)}


def sample_pictures(
    history: Sequence[Snapshot], state: Snapshot, sample: int, height: int
) -> Pictures:
    """A sample and its residual, as of the iteration that judged it."""
    if _was_judged_as_photo(state, sample):
        return photo_pictures(state.samples, state.samples.recipes[sample].photo, height)
    judged = judged_in(history, state, sample)
    picture, heat = portrait(judged, sample, height), heat_map(judged, sample)
    return {"Sample": picture} | ({} if heat is None else {"Residual": heated(picture, heat)})


def judges_of(state: Snapshot, sample: int) -> tuple[Indices, list[float] | None]:
    """The neighbours that a sample was judged on, nearest first, and any weights of Eq. 3."""
    verdict, index = verdict_on(state, sample), state.samples.views.index
    if verdict and _was_judged_as_photo(state, sample):
        return np.array([index[name] for name in verdict.neighbours if name in index], int), None
    return state.neighbours[sample], state.weights[sample].tolist()


def _was_judged_as_photo(state: Snapshot, sample: int) -> bool:
    return method_named(state.parameters.method).judges_photos and bool(verdict_on(state, sample))
