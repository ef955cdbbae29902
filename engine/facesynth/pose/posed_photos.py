"""Prepared photos together with how they lie among each other."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from facesynth.base.arrays import Image
from facesynth.base.caching import uncached_state
from facesynth.base.imaging import Shape, resized
from facesynth.base.photos import Photo, PhotoSet
from facesynth.pose.layout import Layout
from facesynth.pose.verdict import Verdict


@dataclass(frozen=True, eq=False)
class PosedPhotos:
    """What every method starts from."""

    photos: PhotoSet
    layout: Layout
    verdicts: Mapping[str, Verdict] = field(default_factory=dict)
    """By name, for the photos that Condition 1 judged, those that it removed included."""

    __getstate__ = uncached_state

    @cached_property
    def outliers(self) -> tuple[Photo, ...]:
        """The photos that Condition 1 removed, in the frame of the rest."""
        return tuple(a.photo for a in self.photos.set_aside if a.photo.name in self.verdicts)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """`index`, continued over the outliers."""
        return {photo.name: i for i, photo in enumerate((*self.photos.photos, *self.outliers))}

    @cached_property
    def index(self) -> dict[str, int]:
        """The number of each photo of the layout, by name."""
        return {name: i for i, name in enumerate(self.photos.names)}

    def photo(self, name: str) -> Photo:
        return (*self.photos.photos, *self.outliers)[self.numbers[name]]

    def frame(self, height: int | None) -> Shape:
        """The shape of a face of this height, or without one that of the photos."""
        rows, columns = self.photos.shape
        return (height, max(1, round(columns * height / rows))) if height else (rows, columns)

    def at_most(self, height: int) -> int:
        """That height, or the photos' if it is less: a taller face would show no more."""
        return min(height, self.photos.shape[0])

    @cached_property
    def sized(self) -> Callable[[int, Shape], Image]:
        """`sized(i, shape)` is photo number i at that size. The latest are remembered."""
        photos = (*self.photos.photos, *self.outliers)
        return lru_cache(maxsize=64)(lambda i, shape: resized(photos[i].pixels, shape))
