"""A synthesized face, and what it was made from."""

from collections.abc import Callable
from dataclasses import dataclass

from facesynth.base.arrays import Floats, Image
from facesynth.core.recipes import Recipe


@dataclass(frozen=True)
class Ingredient:
    sample: int
    """Its row in the snapshot."""
    weight: float
    recipe: Recipe
    """What was done to the photo to bring it into this face."""


@dataclass(frozen=True, eq=False)
class Face:
    image: Image
    ingredients: tuple[Ingredient, ...]
    """Heaviest first."""
    notes: tuple[str, ...] = ()
    """Sentences on why this face deserves less trust: far from the data, mirrored, unreliable."""
    correction: Floats | None = None
    """What the learned warp added, (height, width) at the learning size, with 1 for white."""
    arrows: Floats | None = None
    """How pixels were moved: (n, 2, 2), from and to, as (x, y) in fractions of the frame."""
    depth: Floats | None = None
    """The head's, on a small picture of the photos' focus: 0 for the room, 1 for the nearest."""
    pose: tuple[float, float] | None = None
    """Its pan to the right and its tilt upwards, in estimated degrees."""


Synthesizer = Callable[[Floats, int | None], Face]
"""The face at a point (2,) of the map, at a height in pixels or else at the photos' size."""
