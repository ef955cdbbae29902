"""Every setting of a learn. Forms, flags and saved files all derive from `Parameters`."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from enum import StrEnum
from numbers import Integral, Real
from typing import Any, TypeVar

from facesynth.base.errors import FaceSynthError

T = TypeVar("T")

_KINDS: dict[type, tuple[type, str]] = {
    bool: (bool, "True or False"),
    int: (Integral, "a whole number"),
    float: (Real, "a number"),
}


class Group(StrEnum):
    """The step that a parameter belongs to. Changing it redoes that step and those after it."""

    PHOTOS = "Photos"
    SAMPLES = "Auxiliary samples"
    LEARNING = "Learning"


@dataclass(frozen=True)
class Spec:
    """What a form or a flag needs to know about one parameter."""

    group: Group
    label: str
    help: str
    limits: tuple[float, float] | None = None
    unit: str = ""


def _setting(default: T, spec: Spec) -> T:
    return field(default=default, metadata={"spec": spec})


def _photos(default: T, *spec: Any) -> T:
    return _setting(default, Spec(Group.PHOTOS, *spec))


def _samples(default: T, *spec: Any) -> T:
    return _setting(default, Spec(Group.SAMPLES, *spec))


def _learning(default: T, *spec: Any) -> T:
    return _setting(default, Spec(Group.LEARNING, *spec))


@dataclass(frozen=True, kw_only=True)
class Parameters:
    """Defaults are those of Xu and Zha's Section 4, wherever it gives one."""

    method: str = "motion"

    align: bool = _photos(True, "Steady", "Steady hand-held photos and match their exposure.")
    keep_all: bool = _photos(
        False, "Keep all photos", "Set no photo aside, even one that does not seem to belong."
    )
    photo_threshold: float = _photos(
        2.0,
        "Photo threshold",
        "Condition 1 removes a photo whose residual is this many times the reference.",
        (1, 100),
        "×",
    )
    mirror: bool = _photos(
        False, "Complete by mirroring", "Complete a one-sided turn with mirror images."
    )

    pixels: int = _samples(
        9000, "Learning size", "Pixels in a sample while learning.", (400, 40000), "px"
    )
    shifts: int = _samples(
        5, "Shifts", "Sideways positions of each photo, its own included.", (1, 9)
    )
    shift_step: float = _samples(
        2.0, "Shift step", "Distance between shifts, at the learning size.", (0.25, 10), "px"
    )
    rotations: int = _samples(
        5, "Rotations", "Angles of each shifted photo, upright included.", (1, 9)
    )
    rotation_step: float = _samples(
        2.0, "Rotation step", "Angle between rotations.", (0.25, 15), "°"
    )
    flips: bool = _samples(
        True, "Flips", "Add the mirror image of every shifted and rotated photo."
    )
    turns: int = _samples(
        5, "Turns", "Partial moves between neighbouring photos. A grid gets a third.", (1, 15)
    )
    nods: int = _samples(5, "Nods", "Tilts of each photo, each way. A grid gets half.", (0, 8))
    nod_step: float = _samples(6.0, "Nod step", "Angle between nods.", (1, 15), "°")

    neighbours: int = _learning(
        16, "Neighbours", "Nearest samples that make up a neighbourhood.", (3, 64)
    )
    condition_2: bool = _learning(
        True, "Condition 2", "Remove samples whose neighbours do not link them to the photos."
    )
    condition_1: bool = _learning(
        True, "Condition 1", "Remove samples that their neighbours predict badly."
    )
    threshold: float = _learning(
        2.0,
        "Threshold",
        "Condition 1 removes a sample whose residual is this many times the reference.",
        (0.05, 100),
        "×",
    )
    iterations: int = _learning(
        12, "Iteration cap", "Learning stops sooner if nothing more is removed.", (1, 50)
    )
    patch: int = _learning(
        15, "Patch size", "Side of the patches that the warp's features describe.", (3, 31), "px"
    )
    centres: int = _learning(
        50, "Patch centres", "Clusters of patches, each of them one feature.", (2, 200)
    )
    sources: int = _learning(
        2, "Sources", "Nearest samples on the map that are blended into a face.", (1, 16)
    )
    seed: int = _learning(
        0, "Seed", "The same photos and seed give the same result.", (0, 2**31 - 1)
    )

    def __post_init__(self) -> None:
        for name, spec in specs():
            value = getattr(self, name)
            kind, described = _KINDS[type(getattr(Parameters, name))]
            if not issubclass(type(value), kind):
                raise FaceSynthError(f"{name} must be {described}, not {value!r}.")
            if spec.limits and not spec.limits[0] <= value <= spec.limits[1]:
                low, high = spec.limits
                raise FaceSynthError(f"{name} must be between {low} and {high}, not {value}.")

    def of(self, group: Group) -> tuple[object, ...]:
        """The values of one group, to tell whether its step must be redone."""
        return tuple(getattr(self, name) for name, spec in specs() if spec.group is group)


def specs() -> Iterator[tuple[str, Spec]]:
    """Each parameter's name and description, all but `method`."""
    return ((f.name, f.metadata["spec"]) for f in fields(Parameters) if f.metadata)
