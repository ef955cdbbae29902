"""Where the user overrules the program."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from enum import Enum
from typing import Self

from facesynth.core.recipes import Recipe
from facesynth.prepare.edits import PhotoEdits

LAYOUT_NAMES = "line", "ring", "sheet"
"""What `Edits.layout` may be. The layouts themselves are slow to import."""


class Force(Enum):
    IN = "Force In"
    OUT = "Force Out"
    RELEASE = "Release Samples"


@dataclass(frozen=True)
class Edits(PhotoEdits):
    """Edits name photos and recipes, not positions, so they survive any relearning."""

    order: tuple[str, ...] = ()
    """The photos in pose order, in place of the order found from their pixels."""
    layout: str | None = None
    """The name of the layout to use, in place of the one found."""
    mended: frozenset[str] = frozenset()
    """Photos whose spoiled part is taken from their neighbours, so that they need not go."""
    forced_in: frozenset[Recipe] = frozenset()
    forced_out: frozenset[Recipe] = frozenset()

    def leaving_out(self, names: Iterable[str]) -> Self:
        return replace(self, left_out=self.left_out.union(names))

    def bringing_back(self, names: Collection[str]) -> Self:
        left_out, brought_back = self.left_out.difference(names), self.brought_back.union(names)
        mended = self.mended.difference(names)
        return replace(self, left_out=left_out, brought_back=brought_back, mended=mended)

    def mending(self, names: Collection[str]) -> Self:
        return replace(
            self, mended=self.mended.union(names), left_out=self.left_out.difference(names)
        )

    def forcing(self, recipes: Iterable[Recipe], force: Force) -> Self:
        """With these samples forced or released. Photos are passed over."""
        chosen = frozenset(recipe for recipe in recipes if recipe.steps)
        return replace(
            self,
            forced_in=self.forced_in | chosen if force is Force.IN else self.forced_in - chosen,
            forced_out=self.forced_out | chosen if force is Force.OUT else self.forced_out - chosen,
        )
