"""A slide to one side (Xu and Zha, Section 4)."""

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
class Shift(Rigid):
    kind = "shift"
    rank = 30
    style = Style("Shifts", "#2f7fe8", Marker.CIRCLE)

    shift: float = 0.0
    """To the right, in pixels of the learning size."""

    @classmethod
    def sampled(cls, parameters: Parameters) -> list[Self]:
        return [cls(pixels) for pixels in centred_steps(parameters.shifts, parameters.shift_step)]

    def matrix(self, frame: Frame) -> ArrayLike:
        return [[1.0, 0.0, self.shift * frame.zoom], [0.0, 1.0, 0.0]]

    def __str__(self) -> str:
        return f"shifted {self.shift:+.3g} px"
