"""What a sample is made from."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    """The last transformation that made a sample."""

    ORIGINAL = "original"
    TURN = "turn"
    SHIFT = "shift"
    ROTATE = "rotate"
    FLIP = "flip"


@dataclass(frozen=True, order=True)
class Recipe:
    """A photo and what is done to it, in this order: turn, shift, rotate, flip."""

    photo: str
    partner: str = ""
    """The photo that a turn leads to."""
    turn: float = 0.0
    """How much of the way to `partner`, 0 to 1."""
    shift: float = 0.0
    """To the right, in pixels of the learning size."""
    angle: float = 0.0
    """Anticlockwise, in degrees."""
    flip: bool = False

    @property
    def kind(self) -> Kind:
        if self.flip:
            return Kind.FLIP
        if self.angle:
            return Kind.ROTATE
        if self.shift:
            return Kind.SHIFT
        return Kind.TURN if self.partner else Kind.ORIGINAL

    @property
    def photos(self) -> tuple[str, ...]:
        """Every photo that the sample derives from."""
        return (self.photo, self.partner) if self.partner else (self.photo,)

    @property
    def moves(self) -> str:
        """The transformations in words, or "" for a photo."""
        words = []
        if self.partner:
            words.append(f"turned {self.turn:.0%} of the way to {self.partner}")
        if self.shift:
            words.append(f"shifted {self.shift:+.3g} px")
        if self.angle:
            words.append(f"rotated {self.angle:+.3g}°")
        if self.flip:
            words.append("flipped")
        return ", ".join(words)

    def __str__(self) -> str:
        return f"{self.photo}, {self.moves}" if self.moves else self.photo


def twins_among(recipes: Iterable[Recipe]) -> list[int]:
    """For each recipe, the earlier one that differs from it by a flip alone, or else itself."""
    first: dict[object, int] = {}
    keys = ((r.photos, r.turn, r.shift, r.angle) for r in recipes)
    return [first.setdefault(key, i) for i, key in enumerate(keys)]
