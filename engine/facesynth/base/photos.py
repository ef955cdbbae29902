"""Photos as they were read, and as they are prepared for learning."""

from dataclasses import dataclass
from typing import NamedTuple

from facesynth.base.arrays import Image

WORKING_SIDE = 1024
"""Photos are held, and faces rendered, with at most this many pixels on the longer side."""
QUICK_HEIGHT = 512
"""Up to this height, any method's face is quick enough to follow the mouse."""


class Box(NamedTuple):
    """A rectangle in fractions of a frame's width and height."""

    left: float = 0.0
    top: float = 0.0
    right: float = 1.0
    bottom: float = 1.0

    def slices(self, height: int, width: int) -> tuple[slice, slice]:
        """The rows and columns that it covers in a frame of that size."""
        rows = slice(round(self.top * height), round(self.bottom * height))
        return rows, slice(round(self.left * width), round(self.right * width))


@dataclass(frozen=True, eq=False)
class Photo:
    """One upright view. Its name is unique in its set, and edits and recipes refer to it."""

    name: str
    pixels: Image
    mirror_of: str | None = None
    """Set where this is no photo but the mirror image of one, added to complete a turn."""
    time: float | None = None
    """When it was taken, in seconds: by the camera's clock, or from the start of its clip."""
    tracked_pose: tuple[float, float] | None = None
    """For a clip's frame, pan (right) and tilt (up) as tracked, on the clip's own scale."""


@dataclass(frozen=True, eq=False)
class Loaded:
    """What reading gave: photos of any sizes, and a sentence for each thing that was skipped."""

    photos: tuple[Photo, ...]
    notices: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class SetAside:
    """A photo that takes no part in learning, and why, as a clause: "it is badly blurred"."""

    photo: Photo
    reason: str


@dataclass(frozen=True, eq=False)
class PhotoSet:
    """Photos ready for learning: of one size, cropped, steadied and without strays."""

    photos: tuple[Photo, ...]
    focus: Box = Box()
    """The part of the frame that learning attends to. Faces show the whole frame."""
    set_aside: tuple[SetAside, ...] = ()
    notices: tuple[str, ...] = ()

    @property
    def names(self) -> list[str]:
        return [photo.name for photo in self.photos]

    @property
    def shape(self) -> tuple[int, int]:
        """Height and width of every photo."""
        height, width = self.photos[0].pixels.shape[:2]
        return height, width

    @property
    def focused(self) -> list[Image]:
        """The part of each photo that learning attends to."""
        return [photo.pixels[self.focus.slices(*self.shape)] for photo in self.photos]
