"""Part of the way from a photo to a neighbouring one, along the motion between them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from facesynth.core.style import Marker, Style
from facesynth.core.transformation import Learned

if TYPE_CHECKING:
    from facesynth.base.imaging import Picture
    from facesynth.core.recipes import Recipe
    from facesynth.core.rendering import Renderer


@dataclass(frozen=True)
class Turn(Learned):
    kind = "turn"
    rank = 10
    style = Style("Turns", "#c28100", Marker.DIAMOND)

    partner: str = ""
    """The photo that it leads to."""
    turn: float = 0.0
    """How much of the way, from 0 to 1."""

    @property
    def photos(self) -> tuple[str, ...]:
        return (self.partner,)

    def shares(self, photo: str) -> dict[str, float]:
        """How much of the view each of its two photos makes up."""
        return {photo: 1 - self.turn, self.partner: self.turn}

    def apply(self, picture: Picture, recipe: Recipe, renderer: Renderer[Picture]) -> Picture:
        return renderer.between(self.shares(recipe.photo))

    def __str__(self) -> str:
        return f"turned {self.turn:.0%} of the way to {self.partner}"
