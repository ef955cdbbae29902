"""Choosing the auxiliary samples that every method has, and rendering samples for learning."""

from collections.abc import Iterable
from itertools import product

import cv2
import numpy as np

from facesynth.base.arrays import evenly_spread
from facesynth.base.errors import FaceSynthError
from facesynth.base.imaging import cut, grey, resized, shape_with
from facesynth.base.photos import Box
from facesynth.base.progress import Report, counted
from facesynth.base.threads import thread_map
from facesynth.core.parameters import Parameters
from facesynth.core.recipes import Recipe, mirror_twins
from facesynth.core.rendering import Renderer
from facesynth.core.samples import Samples
from facesynth.core.transformation import Rigid
from facesynth.core.transformations import transformations
from facesynth.core.transformations.flip import Flip
from facesynth.core.transformations.shift import Shift
from facesynth.flow.morph import Motion
from facesynth.pose.posed_photos import PosedPhotos
from facesynth.shape.head import HeadShape

MOST_SAMPLES = 10_000
"""The table of distances grows with the square of this."""
MOST_VALUES = 100_000_000
"""Samples times pixels."""
_DOING = "Making samples"
_FILL = 0.8
"""Rigid samples fill up this share of the limit, at most. It keeps 500 photos within 2 GB."""
SAMPLING_PARAMETERS = frozenset(
    {"pixels", "shifts", "shift_step", "rotations", "rotation_step", "flips"}
)


def rigid_samples(views: PosedPhotos, parameters: Parameters, report: Report) -> Samples:
    """The photos, with their shifts, rotations and flips."""
    return make_samples(views, rigid_recipes(views, parameters), parameters, report)


def photos_alone(views: PosedPhotos, parameters: Parameters, report: Report) -> Samples:
    """The sparse samples: no auxiliary ones."""
    return make_samples(views, (), parameters, report)


def rigid_recipes(
    views: PosedPhotos, parameters: Parameters, recentre: float = 0.0, reserved: int = 0
) -> list[Recipe]:
    """Section 4's shifts, rotations and flips of every photo, centred on the photo.

    Flips are shifted by `recentre` more, to bring an off-centre head back to where it was.
    With so many photos that the samples would not fit beside `reserved` others, they are made of
    evenly spread ones.
    """
    others = [t for t in transformations() if issubclass(t, Rigid) and t is not Flip]
    moves = []
    for steps in product(Flip.sampled(parameters), *(t.sampled(parameters) for t in others)):
        move = Recipe("", *steps)
        moves.append(move.replacing(Shift(move.shift + recentre)) if move.flip else move)
    moves.remove(Recipe(""))
    photos = [views.photos.photos[i] for i in views.layout.order]
    names = [photo.name for photo in photos if not photo.mirror_of]
    room = max(2, (int(_FILL * _capacity(parameters.pixels)) - reserved) // (len(moves) + 1))
    spread = evenly_spread(len(names), room)
    return [Recipe(names[i], *move.steps) for i in spread for move in moves]


def check_count(samples: int, parameters: Parameters) -> None:
    if samples > (most := _capacity(parameters.pixels)):
        raise FaceSynthError(
            f"These settings make {samples:,} samples or more, and the limit at this learning "
            f"size is {most:,}. Use fewer turns or a smaller learning size."
        )


def make_samples(
    views: PosedPhotos,
    auxiliary: Iterable[Recipe],
    parameters: Parameters,
    report: Report,
    motion: Motion | None = None,
    head: HeadShape | None = None,
) -> Samples:
    """Render the photos, then these recipes, at the learning size.

    Turns and nods need the `motion`. The `head` follows from it, and is fitted unless it is given.
    """
    recipes = (*map(Recipe, views.photos.names), *auxiliary)
    check_count(len(recipes), parameters)
    if motion and not head and any(recipe.nod for recipe in recipes):
        head = HeadShape.fit(views, motion, report)
    focus = views.photos.focus
    shape = shape_with(parameters.pixels, views.photos.focused[0].shape)
    pixels = np.empty((len(recipes), *shape), np.float32)
    renderer = Renderer(pixels.__getitem__, views.index, Box(), shape[1], motion, head)

    def shrink(i: int) -> None:
        pixels[i] = grey(resized(cut(views.photo(recipes[i].photo).pixels, focus), shape))

    thread_map(shrink, [i for i, each in enumerate(recipes) if not each.steps], _DOING, report)
    # The rest is many small calls, which threads would only slow down.
    for i, twin in enumerate(counted(mirror_twins(recipes), _DOING, report)):
        if twin < i:
            pixels[i] = cv2.flip(pixels[twin], 1)
        elif recipes[i].steps:
            renderer.render(recipes[i]).clip(0, 1, out=pixels[i])
    return Samples(views, recipes, shape, pixels.reshape(len(recipes), -1), motion, head)


def _capacity(pixels: int) -> int:
    return min(MOST_SAMPLES, MOST_VALUES // pixels)
