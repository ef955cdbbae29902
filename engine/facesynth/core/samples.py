"""The photos and their auxiliary samples: recipes, and the pixels that learning works on."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image, Indices, Mask
from facesynth.base.caching import WeakCache, uncached_state
from facesynth.base.imaging import Shape
from facesynth.base.progress import Report, silent
from facesynth.core.recipes import ORIGINAL, Recipe, mirror_twins
from facesynth.core.rendering import Renderer
from facesynth.flow.morph import Motion
from facesynth.maths.neighbours import bandwidth, distances_with_mirrors, squared_distances
from facesynth.pose.posed_photos import PosedPhotos
from facesynth.shape.head import HeadShape

_MIRRORED_SHARE = 0.25
"""With at least this share of mirror images, using their symmetry repays its overhead."""
_DISTANCES: WeakCache[Floats] = WeakCache()


@dataclass(frozen=True, eq=False)
class Samples:
    """N samples. Sample i is photo number i, for as long as there are any; the rest follow."""

    views: PosedPhotos
    recipes: tuple[Recipe, ...]
    shape: Shape
    """The learning size."""
    pixels: Floats
    """(N, D), grey from 0 to 1, of the photos' focus."""
    motion: Motion | None = None
    head: HeadShape | None = None
    """Its shape, if there are nods."""

    __getstate__ = uncached_state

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
        return np.asarray(self.kinds == ORIGINAL)

    @cached_property
    def photo_of(self) -> Indices:
        """The photo of the layout that each sample starts from, or that an outlier lies beside."""
        places = {name: v.place[0] for name, v in self.views.verdicts.items() if v.place}
        return np.array([self.views.index[places.get(r.photo, r.photo)] for r in self.recipes])

    @cached_property
    def is_outlier(self) -> Mask:
        """The photos that Condition 1 removed before any sample was made from them."""
        return self.among(Recipe(photo.name) for photo in self.views.outliers)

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
        return _DISTANCES.get(self, lambda: self._measure(report))

    @cached_property
    def sigma(self) -> float:
        return bandwidth(self.distances())

    def _measure(self, report: Report) -> Floats:
        pictures, sources = self.pictures, np.arange(len(self))
        for i, twin in enumerate(mirror_twins(self.recipes)):
            if twin < i and np.array_equal(pictures[i], cv2.flip(pictures[twin], 1)):
                sources[i] = twin
        mirrored = sources != np.arange(len(self))
        if mirrored.mean() < _MIRRORED_SHARE:
            return squared_distances(self.pixels, report)
        return distances_with_mirrors(pictures, sources, mirrored, report)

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
        renderer = Renderer(
            lambda i: views.sized(i, frame),
            views.numbers,
            views.photos.focus,
            self.shape[1],
            self.motion,
            self.head,
        )
        return renderer.render(recipe)
