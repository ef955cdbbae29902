"""What a layout is. Each one is a file in `layouts/`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import ClassVar, NamedTuple, Self

from facesynth.base.arrays import Floats
from facesynth.flow.morph import Link


class Location(NamedTuple):
    """Where a point of the map lies among the photos."""

    shares: dict[int, float]
    """How much of the view each photo around it makes up. They sum to 1."""
    offset: float = 0.0
    """How far it lies from the photos in the direction of `across`, in units of the map."""
    ambiguity: float = 0.0
    """From 0 to 1, how near it is to a place where all poses meet."""


Locator = Callable[[Floats], Location]
"""Takes a point (2,). It is continuous in the point, and exact at the photos' places."""


@dataclass(frozen=True, eq=False)
class Layout(ABC):
    """How n photos lie among each other in pose, and so the shape of their map."""

    name: ClassVar[str]
    is_closed: ClassVar[bool] = False
    """Whether the last photo leads on to the first."""
    is_path: ClassVar[bool] = True
    """Whether the order says it all, which leaves the map a free direction beside the photos."""
    has_planar_map: ClassVar[bool] = True
    """Whether pose takes both axes of the map, so that they must be drawn to one scale."""

    order: tuple[int, ...]
    """Every photo once, from looking left to looking right."""

    @property
    def stops(self) -> tuple[int, ...]:
        """The order, and the first photo again if it is closed."""
        return (*self.order, self.order[0]) if self.is_closed else self.order

    @cached_property
    def links(self) -> tuple[Link, ...]:
        """The pairs of photos that are neighbours."""
        return tuple(pairwise(self.stops))

    def subset(self, photos: Sequence[int]) -> Self:
        """The layout of these photos alone, numbered as they come."""
        return replace(self, order=tuple(photos.index(i) for i in self.order if i in photos))

    def pan_of(self, photo: int) -> float:
        """From 0 for the leftmost pose to 1 for the rightmost."""
        return self.order.index(photo) / (len(self.stops) - 1)

    def off_centre(self, photo: int, neighbours: Link) -> float:
        """How far a photo is from midway between two of its neighbours, over their distance."""
        return 0.0

    def rim(self, way: int) -> Sequence[int]:
        """The photos that have no other beyond them, along `across` (1) or against it (-1)."""
        return self.order

    @abstractmethod
    def lay_out(self, lengths: Floats) -> Floats:
        """The photos' places on the map, (n, 2), given the length of each link."""

    @abstractmethod
    def across(self, points: Floats) -> Floats:
        """At (m, 2) points among the photos, the unit step (m, 2) that raises the head."""

    @abstractmethod
    def locator(self, places: Floats) -> Locator:
        """For a map with the photos at these places, (n, 2)."""
