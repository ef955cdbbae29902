"""Choosing the auxiliary samples that every method has, and rendering samples for learning."""

from collections.abc import Iterable

import cv2
import numpy as np

from facesynth.errors import FaceSynthError
from facesynth.imaging import grey, resized, shape_with
from facesynth.motion.fields import rescaled
from facesynth.motion.morph import Motion, blended
from facesynth.parameters import Parameters
from facesynth.progress import Report, counted
from facesynth.recipes import Recipe, twins_among
from facesynth.samples import Samples, shares_of, transformed
from facesynth.views import Views

MOST_SAMPLES = 10_000
"""The table of distances grows with the square of this."""
MOST_VALUES = 100_000_000
"""Samples times pixels."""


def rigid_recipes(views: Views, parameters: Parameters, recentre: float = 0.0) -> list[Recipe]:
    """Section 4's shifts, rotations and flips of every photo, centred on the photo.

    Flips are shifted by `recentre` more, to bring an off-centre head back to where it was.
    With so many photos that the samples would not fit, they are made of evenly spread ones.
    """
    moves = [
        (shift + flip * recentre, angle, flip)
        for flip in ((False, True) if parameters.flips else (False,))
        for shift in _centred(parameters.shifts, parameters.shift_step)
        for angle in _centred(parameters.rotations, parameters.rotation_step)
        if shift or angle or flip
    ]
    photos = [views.photos.photos[i] for i in views.poses.order]
    names = [photo.name for photo in photos if not photo.mirror_of]
    room = max(2, int(0.7 * _capacity(parameters.pixels)) // (len(moves) + 1))
    spread = np.linspace(0, len(names) - 1, min(room, len(names))).round().astype(int)
    return [Recipe(names[i], shift=s, angle=a, flip=f) for i in spread for s, a, f in moves]


def check_count(samples: int, parameters: Parameters) -> None:
    if samples > (most := _capacity(parameters.pixels)):
        raise FaceSynthError(
            f"These settings make {samples:,} samples, and the limit at this learning size "
            f"is {most:,}. Use fewer turns or a smaller learning size."
        )


def make_samples(
    views: Views,
    auxiliary: Iterable[Recipe],
    parameters: Parameters,
    report: Report,
    motion: Motion | None = None,
) -> Samples:
    """Render the photos, then these recipes, at the learning size."""
    recipes = (*map(Recipe, views.photos.names), *auxiliary)
    check_count(len(recipes), parameters)
    focused = views.photos.focused
    shape = shape_with(parameters.pixels, focused[0].shape)
    pixels = np.empty((len(recipes), *shape), np.float32)
    twins = twins_among(recipes)
    for i, recipe in enumerate(counted(recipes, "Making samples", report)):
        if i < len(focused):
            pixels[i] = grey(resized(focused[i], shape))
        elif twins[i] < i:
            pixels[i] = cv2.flip(pixels[twins[i]], 1)
        elif motion and recipe.partner:
            shares = shares_of(views, recipe)
            pulls = {j: rescaled(pull, shape) for j, pull in motion.pulls(shares).items()}
            turned = blended(shares, pulls, {j: pixels[j] for j in shares}).clip(0, 1)
            pixels[i] = transformed(turned, recipe, shape)
        else:
            pixels[i] = transformed(pixels[views.index[recipe.photo]], recipe, shape)
    return Samples(views, recipes, shape, pixels.reshape(len(recipes), -1), motion)


def _centred(count: int, step: float) -> list[float]:
    return [float((i - count // 2) * step) for i in range(count)]


def _capacity(pixels: int) -> int:
    return min(MOST_SAMPLES, MOST_VALUES // pixels)
