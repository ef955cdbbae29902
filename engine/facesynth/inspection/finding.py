"""One thing that deserves a look, and what the user can do about it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, IntEnum

from facesynth.core.edits import Edits, Force
from facesynth.core.recipes import Recipe
from facesynth.inspection.evidence import Pictures
from facesynth.inspection.overruling import overruled


class Gravity(IntEnum):
    """The worst first."""

    SPOILED_PHOTO = 0
    UNRELIABLE_GAP = 1
    NEAR_THE_LIMIT = 2
    OVERRULED = 3
    AUXILIARY = 4


class Remedy(Enum):
    KEEP = "Keep"
    MEND = "Mend"
    LEAVE_OUT = "Leave Out"
    RELEASE = "Release"


_FORCES = {Remedy.KEEP: Force.IN, Remedy.LEAVE_OUT: Force.OUT, Remedy.RELEASE: Force.RELEASE}


@dataclass(frozen=True, eq=False, kw_only=True)
class Finding:
    gravity: Gravity
    subject: str
    """A photo's name, or a group: "325 mirror images"."""
    cause: str
    """A clause: "it is shaken or blurred"."""
    fate: str
    """A word or two: "Removed"."""
    explanation: str
    """Sentences on the evidence, and on what follows for the faces."""
    recipes: tuple[Recipe, ...]
    """What it is about. A removed or left-out photo need not be among the samples."""
    remedies: tuple[Remedy, ...]
    residual: float = 0.0
    """Among findings of one gravity, the higher comes first."""
    pictures: Callable[[int], Pictures] = lambda height: {}
    """Makes them at about that height. None shows what was left out or cropped away."""

    @property
    def title(self) -> str:
        return f"{self.subject}: {self.cause}"

    def remedied(self, edits: Edits, remedy: Remedy) -> Edits:
        if remedy is Remedy.MEND:
            return edits.mending([recipe.photo for recipe in self.recipes])
        return overruled(edits, self.recipes, _FORCES[remedy])
