"""Where in the face a sample's residual lies."""

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import as_bytes, blurred, cut, grey, resized
from facesynth.core.recipes import Recipe
from facesynth.core.samples import Samples
from facesynth.core.snapshot import Snapshot
from facesynth.methods import method_named

HOTTEST = 40.0
"""The top of the colour scale, in reference residuals. It is fixed, so samples compare."""
_BLUR = 1.2
_DIMMED = 0.6


def heat_map(judged: Snapshot, sample: int) -> Floats | None:
    """The residual of each pixel at the learning size, or None if the method judges nothing.

    Its mean is the sample's residual. Take the snapshot from `history.judged_in`.
    """
    judge = method_named(judged.parameters.method).judge
    if judge is None:
        return None
    heat = judge.residual_map(judged, sample).astype(np.float32)
    return np.asarray(heat * (judged.residuals[sample] / max(float(heat.mean()), 1e-12)))


def portrait(state: Snapshot, sample: int, height: int) -> Image:
    """The part of a sample that learning attends to, in colour and about this tall."""
    return portrait_of(state.samples, state.samples.recipes[sample], height)


def portrait_of(samples: Samples, recipe: Recipe, height: int) -> Image:
    """The same for any recipe, even that of a removed photo which is not among the samples."""
    focus = samples.views.photos.focus
    frame = samples.views.at_most(round(height / (focus.bottom - focus.top)))
    return cut(samples.render(recipe, frame), focus)


def heated(picture: Image, heat: Floats) -> Image:
    """A portrait in dim grey, glowing from purple to yellow where the heat is."""
    level = resized(blurred(heat.astype(np.float32), _BLUR), picture.shape) / HOTTEST
    level = level.clip(0, 1)
    glow = cv2.applyColorMap(as_bytes(60 + 195 * level), cv2.COLORMAP_INFERNO)[..., ::-1]
    cover = np.minimum(4 * level, 0.9)[..., None]
    return as_bytes((1 - cover) * (255 * _DIMMED * grey(picture))[..., None] + cover * glow)
