"""What a transformation is. Each one is a file in `transformations/`. Quick to import."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Self

from facesynth.core.style import Style

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from facesynth.base.imaging import Picture
    from facesynth.core.parameters import Parameters
    from facesynth.core.recipes import Recipe
    from facesynth.core.rendering import Frame, Renderer


@dataclass(frozen=True)
class Transformation(ABC):
    """One step from a photo to an auxiliary sample.

    Its fields' defaults do nothing. Their names are its columns in tables and its keys in files,
    so no two transformations share one.
    """

    kind: ClassVar[str]
    """Names the samples that end with this step."""
    rank: ClassVar[int]
    """Steps are applied from the lowest rank to the highest."""
    style: ClassVar[Style]

    def __bool__(self) -> bool:
        """Whether it does anything."""
        return any(vars(self).values())

    @property
    def photos(self) -> tuple[str, ...]:
        """The photos that it draws on, besides the recipe's own."""
        return ()

    @abstractmethod
    def __str__(self) -> str:
        """In words, as in "rotated +2°"."""


@dataclass(frozen=True)
class Rigid(Transformation):
    """It moves the whole picture. All the rigid steps of a recipe are resampled as one."""

    @classmethod
    @abstractmethod
    def sampled(cls, parameters: Parameters) -> Sequence[Self]:
        """The amounts of it that every photo gets, the one that does nothing included."""

    @abstractmethod
    def matrix(self, frame: Frame) -> ArrayLike:
        """(2, 3), from a pixel's (x, y, 1) to where it goes."""


@dataclass(frozen=True)
class Learned(Transformation):
    """It moves each pixel by itself, along motion that was found in the photos."""

    @abstractmethod
    def apply(self, picture: Picture, recipe: Recipe, renderer: Renderer[Picture]) -> Picture:
        """Transform the picture that the recipe's earlier steps have made."""


def centred_steps(count: int, step: float) -> list[float]:
    """That many evenly spaced amounts about 0, which is one of them."""
    return [float((i - count // 2) * step) for i in range(count)]
