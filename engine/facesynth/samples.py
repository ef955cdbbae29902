"""The photos and their auxiliary samples: recipes, and the pixels that learning works on."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar, cast

import cv2
import numpy as np

from facesynth.arrays import Floats, Image, Indices, Mask
from facesynth.imaging import Picture, Shape
from facesynth.motion.morph import Motion, Shares
from facesynth.photos import Box
from facesynth.progress import Report, silent
from facesynth.recipes import Kind, Recipe, twins_among
from facesynth.stages.neighbours import bandwidth, distances_with_mirrors, squared_distances
from facesynth.views import Views

T = TypeVar("T")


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
        return self.memo("distances", lambda: self._measure(report))

    @cached_property
    def sigma(self) -> float:
        return bandwidth(self.distances())

    def _measure(self, report: Report) -> Floats:
        pictures, sources = self.pictures, np.arange(len(self))
        for i, twin in enumerate(twins_among(self.recipes)):
            if twin < i and np.array_equal(pictures[i], cv2.flip(pictures[twin], 1)):
                sources[i] = twin
        mirrored = sources != np.arange(len(self))
        if mirrored.mean() < 0.25:
            return squared_distances(self.pixels, report)
        distinct, source = np.unique(sources, return_inverse=True)
        return distances_with_mirrors(pictures[distinct], source, mirrored, report)

    def apart(self, starts: Indices, ends: Indices) -> Floats:
        """How far apart these pairs are, in grey levels per pixel. It is never quite zero."""
        lengths = [
            cv2.norm(self.pixels[i], self.pixels[j]) for i, j in zip(starts, ends, strict=True)
        ]
        return np.asarray(np.array(lengths) * 255 / np.sqrt(self.pixels.shape[1]) + 1e-6)

    @cached_property
    def pictures(self) -> Floats:
        """The pixels as (N, height, width)."""
        return self.pixels.reshape(-1, *self.shape)

    def picture(self, i: int) -> Floats:
        """Sample i as learning sees it."""
        return cast(Floats, self.pictures[i])

    def render(self, recipe: Recipe, height: int | None = None) -> Image:
        """A sample's whole frame in colour, at the photos' size unless a height is given."""
        views, frame = self.views, self.views.frame(height)
        if not (self.motion and recipe.partner):
            return self.moved(views.sized(views.index[recipe.photo], frame), recipe)
        shares = shares_of(views, recipe)
        photos = {i: views.sized(i, frame) for i in shares}
        return self.moved(self.motion.render(shares, self.motion.pulls(shares), photos), recipe)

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


def shares_of(views: Views, turn: Recipe) -> Shares:
    """How much of a turn each of its two photos makes up."""
    return {views.index[turn.photo]: 1 - turn.turn, views.index[turn.partner]: turn.turn}
