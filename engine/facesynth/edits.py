"""Where the user overrules the program."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from enum import Enum
from typing import Self

from facesynth.photos import Box
from facesynth.recipes import Kind, Recipe


class Force(Enum):
    IN = "Force In"
    OUT = "Force Out"
    RELEASE = "Release Samples"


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

    def leaving_out(self, names: Iterable[str]) -> Self:
        return replace(self, left_out=self.left_out.union(names))

    def bringing_back(self, names: Collection[str]) -> Self:
        left_out, brought_back = self.left_out.difference(names), self.brought_back.union(names)
        return replace(self, left_out=left_out, brought_back=brought_back)

    def forcing(self, recipes: Iterable[Recipe], force: Force) -> Self:
        """With these samples forced or released. Photos are passed over."""
        chosen = frozenset(recipe for recipe in recipes if recipe.kind is not Kind.ORIGINAL)
        return replace(
            self,
            forced_in=self.forced_in | chosen if force is Force.IN else self.forced_in - chosen,
            forced_out=self.forced_out | chosen if force is Force.OUT else self.forced_out - chosen,
        )
