"""Raising or lowering the head, by the shape that its turn gave away."""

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
class Nod(Learned):
    kind = "nod"
    rank = 20
    style = Style("Nods", "#9260f0", Marker.PENTAGON)

    nod: float = 0.0
    """Upwards, in degrees."""

    def apply(self, picture: Picture, recipe: Recipe, renderer: Renderer[Picture]) -> Picture:
        return renderer.nodded(picture, recipe, self.nod)

    def __str__(self) -> str:
        return f"nodded {abs(self.nod):.3g}° {'up' if self.nod > 0 else 'down'}"
