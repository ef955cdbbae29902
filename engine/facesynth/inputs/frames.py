"""What videos and animations have in common: frames in time."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

from facesynth.base.arrays import Image


class Picture(NamedTuple):
    """A frame at working size, in whatever form is cheapest to hold."""

    shown: Callable[[int], Image]
    """From a longest side in pixels to the frame as a player shows it, no larger than that."""
    nbytes: int


class Frame(NamedTuple):
    time: float
    """In seconds from the clip's first frame."""
    picture: Callable[[], Picture]
    """Works only until a later frame has been given. What it returns lasts."""


class Clip(Protocol):
    """A video or an animation. What cannot be decoded at all raises `Unreadable`."""

    duration: float
    """In seconds, or 0 if the file does not say."""
    is_damaged: bool
    """Reading has met frames that are broken, or an end that came too soon."""

    def frames(self, start: float, end: float) -> Iterator[Frame]:
        """The frames in order, from `start` or earlier to `end` or later, in seconds.

        The caller stops when it has enough. Of a long, heavy span only some frames may be given.
        """
