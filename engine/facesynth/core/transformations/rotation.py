"""A rotation in the plane of the picture (Xu and Zha, Section 4)."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from facesynth.core.style import Marker, Style
from facesynth.core.transformation import Rigid, centred_steps

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from facesynth.core.parameters import Parameters
    from facesynth.core.rendering import Frame


@dataclass(frozen=True)
class Rotation(Rigid):
    kind = "rotate"
    rank = 40
    style = Style("Rotations", "#e05cc0", Marker.PLUS)

    angle: float = 0.0
    """Anticlockwise, in degrees."""

    @classmethod
    def sampled(cls, parameters: Parameters) -> list[Self]:
        return [cls(a) for a in centred_steps(parameters.rotations, parameters.rotation_step)]

    def matrix(self, frame: Frame) -> ArrayLike:
        import cv2

        return cv2.getRotationMatrix2D(frame.centre, self.angle, 1)

    def __str__(self) -> str:
        return f"rotated {self.angle:+.3g}°"
