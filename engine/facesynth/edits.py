"""Where the user overrules the program."""

from dataclasses import dataclass

from facesynth.photos import Box
from facesynth.recipes import Recipe


@dataclass(frozen=True)
class Edits:
    """Edits name photos and recipes, not positions, so they survive any relearning."""

    crop: Box | None = None
    """The part of the steadied frame to keep."""
    left_out: frozenset[str] = frozenset()
    brought_back: frozenset[str] = frozenset()
    """Photos that are never set aside as strays."""
    order: tuple[str, ...] = ()
    """The photos in pose order, in place of the order found from their pixels."""
    forced_in: frozenset[Recipe] = frozenset()
    forced_out: frozenset[Recipe] = frozenset()
