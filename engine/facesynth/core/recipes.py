"""What a sample is made from. Quick to import."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any, Self, TypeVar

from facesynth.core.transformation import Transformation
from facesynth.core.transformations import transformations
from facesynth.core.transformations.flip import Flip
from facesynth.core.transformations.nod import Nod
from facesynth.core.transformations.rotation import Rotation
from facesynth.core.transformations.shift import Shift
from facesynth.core.transformations.turn import Turn

T = TypeVar("T", bound=Transformation)

ORIGINAL = "original"
"""The kind of a sample that is a photo as it stands."""


@dataclass(frozen=True, init=False)
class Recipe:
    """A photo and what is done to it: `Recipe("a.jpg", Shift(2), Flip(True))`."""

    photo: str
    steps: tuple[Transformation, ...]
    """Those that do something, in the order in which they are applied."""

    def __init__(self, photo: str, *steps: Transformation) -> None:
        """Of several steps of one type, the last counts."""
        latest = {step.rank: step for step in steps}
        object.__setattr__(self, "photo", photo)
        object.__setattr__(self, "steps", tuple(latest[r] for r in sorted(latest) if latest[r]))

    @classmethod
    def from_values(cls, values: Mapping[str, Any]) -> Self:
        """The inverse of `values`. What is missing does nothing; the unknown is a ValueError."""
        import msgspec

        if "photo" not in values or values.keys() - cls("").values().keys():
            raise ValueError(f"{dict(values)} is no recipe")
        steps = (msgspec.convert(values, each, strict=False) for each in transformations())
        return cls(msgspec.convert(values["photo"], str), *steps)

    def values(self) -> dict[str, Any]:
        """`photo` and the fields of every transformation, by name."""
        steps = map(self.step, transformations())
        amounts = {field.name: getattr(s, field.name) for s in steps for field in fields(s)}
        return {"photo": self.photo, **amounts}

    def step(self, transformation: type[T]) -> T:
        """Its step of that type, or one that does nothing."""
        for step in self.steps:
            if isinstance(step, transformation):
                return step
        return transformation()

    def replacing(self, *steps: Transformation) -> Self:
        """With these steps in place of any of their types."""
        return type(self)(self.photo, *self.steps, *steps)

    @property
    def kind(self) -> str:
        """That of the last transformation, or `ORIGINAL`."""
        return self.steps[-1].kind if self.steps else ORIGINAL

    @property
    def photos(self) -> tuple[str, ...]:
        """Every photo that the sample derives from."""
        return (self.photo, *(name for step in self.steps for name in step.photos))

    @property
    def moves(self) -> str:
        """The transformations in words, or "" for a photo."""
        return ", ".join(map(str, self.steps))

    @property
    def partner(self) -> str:
        return self.step(Turn).partner

    @property
    def turn(self) -> float:
        return self.step(Turn).turn

    @property
    def nod(self) -> float:
        return self.step(Nod).nod

    @property
    def shift(self) -> float:
        return self.step(Shift).shift

    @property
    def angle(self) -> float:
        return self.step(Rotation).angle

    @property
    def flip(self) -> bool:
        return self.step(Flip).flip

    def __lt__(self, other: Self) -> bool:
        return tuple(self.values().values()) < tuple(other.values().values())

    def __str__(self) -> str:
        return f"{self.photo}, {self.moves}" if self.steps else self.photo


def mirror_twins(recipes: Iterable[Recipe]) -> list[int]:
    """For each recipe, the earlier one that differs from it by a flip alone, or else itself."""
    first: dict[object, int] = {}
    unflipped = ((r.photo, r.steps[:-1] if r.kind == Flip.kind else r.steps) for r in recipes)
    return [first.setdefault(key, i) for i, key in enumerate(unflipped)]
