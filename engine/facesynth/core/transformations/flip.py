"""The mirror image (Xu and Zha, Section 4)."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from facesynth.core.style import Marker, Style
from facesynth.core.transformation import Rigid

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from facesynth.core.parameters import Parameters
    from facesynth.core.rendering import Frame


@dataclass(frozen=True)
class Flip(Rigid):
    kind = "flip"
    rank = 50
    style = Style("Flips", "#1fa055", Marker.TRIANGLE)

    flip: bool = False

    @classmethod
    def sampled(cls, parameters: Parameters) -> list[Self]:
        return [cls(False), cls(True)] if parameters.flips else [cls(False)]

    def matrix(self, frame: Frame) -> ArrayLike:
        return [[-1.0, 0.0, 2 * frame.centre[0]], [0.0, 1.0, 0.0]]

    def __str__(self) -> str:
        return "flipped"
