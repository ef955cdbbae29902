"""The photos and their auxiliary samples: recipes, and the pixels that learning works on."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar, cast

import cv2
import numpy as np

from facesynth.arrays import Floats, Image, Indices, Mask
from facesynth.errors import FaceSynthError
from facesynth.imaging import Picture, Shape, cut, grey, resized, shape_with
from facesynth.motion.morph import Motion
from facesynth.parameters import Parameters
from facesynth.photos import Box
from facesynth.progress import Report, counted, silent
from facesynth.recipes import Kind, Recipe
from facesynth.stages.neighbours import squared_distances
from facesynth.views import Views

T = TypeVar("T")

MOST_SAMPLES = 10_000
"""The table of distances grows with the square of this."""
MOST_VALUES = 100_000_000
"""Samples times pixels."""


@dataclass(frozen=True, eq=False)
class Samples:
    """N samples. Sample i is photo i for as long as there are photos; the auxiliary ones follow."""

    views: Views
    recipes: tuple[Recipe, ...]
    shape: Shape
    """The learning size."""
    pixels: Floats
    """(N, D), grey from 0 to 1, of the photos' focus."""
    motion: Motion | None = None
    _memo: dict[str, tuple[object, Any]] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.recipes)

    @cached_property
    def index(self) -> dict[Recipe, int]:
        return {recipe: i for i, recipe in enumerate(self.recipes)}

    @cached_property
    def kinds(self) -> np.ndarray[Any, np.dtype[np.str_]]:
        return np.array([recipe.kind for recipe in self.recipes])

    @cached_property
    def is_original(self) -> Mask:
        return np.asarray(self.kinds == Kind.ORIGINAL)

    @cached_property
    def photo_of(self) -> Indices:
        """The photo that each sample starts from."""
        return np.array([self.views.index[recipe.photo] for recipe in self.recipes])

    @cached_property
    def family_of(self) -> Indices:
        """A number shared by the samples that derive from the same photo, or the same two."""
        numbers: dict[tuple[str, ...], int] = {}
        return np.array([numbers.setdefault(r.photos, len(numbers)) for r in self.recipes])

    def among(self, recipes: Iterable[Recipe]) -> Mask:
        """Which samples have one of these recipes."""
        mask = np.zeros(len(self), bool)
        mask[[self.index[recipe] for recipe in recipes if recipe in self.index]] = True
        return mask

    def distances(self, report: Report = silent) -> Floats:
        """Squared distances between all samples, (N, N)."""
        return self.memo("distances", lambda: squared_distances(self.pixels, report))

    def apart(self, starts: Indices, ends: Indices, report: Report = silent) -> Floats:
        """How far apart these pairs are, in grey levels per pixel. It is never quite zero."""
        unit = 255 / np.sqrt(self.pixels.shape[1])
        return np.asarray(np.sqrt(self.distances(report)[starts, ends]) * unit + 1e-6, float)

    def picture(self, i: int) -> Floats:
        """Sample i as learning sees it."""
        return np.reshape(self.pixels[i], self.shape)

    def render(self, recipe: Recipe, height: int | None = None) -> Image:
        """A sample's whole frame in colour, at the photos' size unless a height is given."""
        frame = _turned(self.views, self.motion, recipe, self.views.frame(height))
        return self.moved(frame, recipe)

    def moved(self, frame: Picture, recipe: Recipe) -> Picture:
        """Shift, rotate and flip a whole frame of any size as the recipe says."""
        return transformed(frame, recipe, self.shape, self.views.photos.focus)

    def memo(self, name: str, compute: Callable[[], T], given: object = None) -> T:
        """Keep a value for later iterations and for relearning, until `given` changes."""
        known = self._memo.get(name)
        if known is None or known[0] != given:
            known = self._memo[name] = given, compute()
        return cast(T, known[1])


def transformed(picture: Picture, recipe: Recipe, learning: Shape, focus: Box = Box()) -> Picture:
    """Shift, rotate and flip about the middle of the focus. Borders repeat the edge."""
    if not (recipe.shift or recipe.angle or recipe.flip):
        return picture
    height, width = picture.shape[:2]
    x = (focus.left + focus.right) / 2 * width - 0.5
    y = (focus.top + focus.bottom) / 2 * height - 0.5
    matrix = np.asarray(cv2.getRotationMatrix2D((x, y), recipe.angle, 1), np.float64)
    matrix[:, 2] += matrix[:, 0] * recipe.shift * (focus.right - focus.left) * width / learning[1]
    if recipe.flip:
        matrix[0] = (0, 0, 2 * x) - matrix[0]
    moved = cv2.warpAffine(picture, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)
    return cast(Picture, moved)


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


def make_samples(
    views: Views,
    auxiliary: Iterable[Recipe],
    parameters: Parameters,
    report: Report,
    motion: Motion | None = None,
) -> Samples:
    """Render the photos, then these recipes, at the learning size."""
    recipes = (*map(Recipe, views.photos.names), *auxiliary)
    if len(recipes) > (most := _capacity(parameters.pixels)):
        raise FaceSynthError(
            f"These settings make {len(recipes):,} samples, and the limit at this learning size "
            f"is {most:,}. Use fewer turns or a smaller learning size."
        )
    focus = views.photos.focus
    area = cut(views.photos.photos[0].pixels, focus).shape
    shape = shape_with(parameters.pixels, area)
    rows, columns = views.photos.shape
    frame = round(rows * shape[0] / area[0]), round(columns * shape[1] / area[1])

    pixels = np.empty((len(recipes), *shape), np.float32)
    bases: dict[tuple[tuple[str, ...], float], Floats] = {}
    for i, recipe in enumerate(counted(recipes, "Making samples", report)):
        key = recipe.photos, recipe.turn
        if key not in bases:
            bases[key] = resized(grey(cut(_turned(views, motion, recipe, frame), focus)), shape)
        pixels[i] = transformed(bases[key], recipe, shape)
    return Samples(views, recipes, shape, pixels.reshape(len(recipes), -1), motion)


def _turned(views: Views, motion: Motion | None, recipe: Recipe, shape: Shape) -> Image:
    """The recipe's photo, moved part of the way to its partner if it has one."""
    if motion is None or not recipe.partner:
        return views.sized(views.index[recipe.photo], shape)
    a, b = (views.index[name] for name in recipe.photos)
    shares = {a: 1 - recipe.turn, b: recipe.turn}
    return motion.render(shares, motion.pulls(shares), {i: views.sized(i, shape) for i in shares})


def _centred(count: int, step: float) -> list[float]:
    return [float((i - count // 2) * step) for i in range(count)]


def _capacity(pixels: int) -> int:
    return min(MOST_SAMPLES, MOST_VALUES // pixels)
