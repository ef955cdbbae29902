"""What Condition 1 found about a photo. Quick to import."""

from dataclasses import dataclass
from enum import StrEnum


class Fault(StrEnum):
    """The way in which a photo differs most from what its neighbours predict."""

    SPOT = "spot"
    """Something is in the way, or has changed, in one place."""
    GLARE = "glare"
    BLUR = "blur"
    FOREIGN = "foreign"
    UPSIDE_DOWN = "upside down"

    @property
    def is_local(self) -> bool:
        """Whether the rest of the photo is sound, so that it can be mended."""
        return self in (Fault.SPOT, Fault.GLARE)


@dataclass(frozen=True)
class Verdict:
    residual: float
    """In multiples of the reference, like `Parameters.photo_threshold`."""
    fault: Fault
    """It means little unless the residual is over the threshold."""
    spot: tuple[float, float]
    """Where the photo is predicted worst, as x and y in fractions of the focus."""
    neighbours: tuple[str, ...]
    """The photos that predicted it, nearest first."""
    place: tuple[str, str, float] | None = None
    """For a removed photo: two kept ones, and how far it lies from the first to the second."""

    @property
    def reason(self) -> str:
        """The fault as a clause."""
        x, y = (min(int(3 * share), 2) for share in self.spot)
        row, column = ("top", "", "bottom")[y], ("left", "", "right")[x]
        where = f"at the {f'{row} {column}'.strip()}" if row or column else "in the middle"
        return {
            Fault.SPOT: f"something is in the way or has changed {where}",
            Fault.GLARE: f"there is glare, or something white, {where}",
            Fault.BLUR: "it is shaken or blurred",
            Fault.FOREIGN: "it is unlike all the others, and may show someone or something else",
            Fault.UPSIDE_DOWN: "it is upside down",
        }[self.fault]
