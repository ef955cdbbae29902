"""What the user asks to have read, and what may be asked for. Quick to import."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from facesynth.base.errors import FaceSynthError

PHOTO_SUFFIXES = (
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".apng", ".heic", ".heif", ".hif"),
    *(".avif", ".webp", ".tif", ".tiff", ".bmp", ".pgm", ".ppm", ".pnm", ".gif"),
)
VIDEO_SUFFIXES = (".mp4", ".mov", ".m4v", ".3gp", ".webm", ".mkv", ".avi")
SUFFIXES = PHOTO_SUFFIXES + VIDEO_SUFFIXES
STACK_SUFFIXES = (".npy", ".npz")
"""Read only if named: in a folder, such a file is more often a table than photos."""
ARCHIVE_SUFFIXES = (".tar", ".tar.gz", ".tgz")

Paths: TypeAlias = str | PathLike[str] | Iterable[str | PathLike[str]]

MAX_PHOTOS = 500
MAX_MEGAPIXELS = 250
MAX_VIDEO_MINUTES = 10
TICK = 0.001
"""Frames are named to the millisecond, and times that differ by less are the same."""
_LATEST_SECONDS = 10**6
"""No clip is as long, and a later time may overflow a decoder's clock."""


@dataclass(frozen=True)
class Source:
    """Where photos come from. `person` to `face_crop` matter only for a Pointing'04 folder."""

    paths: tuple[Path, ...] = ()
    """Folders, photos, videos and animations. With none, the built-in sample.

    Text will do for a path, and one path for the tuple.
    """
    key_frames: int | None = None
    """How many frames to take from each video or animation. None: as many as its motion needs."""
    person: int | None = None
    """None is the first person present."""
    series: int | None = None
    """None is that person's first series."""
    tilt: int | None = 0
    """In degrees. None is the whole grid of pans and tilts."""
    full_frame: bool = False
    """Keep the whole frame instead of cropping to the head."""
    face_crop: bool = False
    """Crop to the face instead of the head. It takes precedence over `full_frame`."""
    trim: tuple[float, float] | None = None
    """The part of each clip to use: its start and end. All times are in seconds."""
    frame_times: tuple[float, ...] = ()
    """The frames to take, in place of those that would be chosen."""
    add_frames: tuple[float, ...] = ()
    """Frames to take as well."""
    swap_frames: tuple[float, ...] = ()
    """Frames to take, each in place of the key frame nearest in time."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "paths", as_paths(self.paths))
        for name in "frame_times", "add_frames", "swap_frames":
            object.__setattr__(self, name, tuple(getattr(self, name)))
        object.__setattr__(self, "trim", self.trim and tuple(self.trim))

    @property
    def picks(self) -> tuple[float, ...]:
        """The times of all frames that are asked for by time."""
        return *self.frame_times, *self.add_frames, *self.swap_frames

    def check(self) -> None:
        """Refuse what no clip could give."""
        if self.key_frames is not None and not 2 <= self.key_frames <= MAX_PHOTOS:
            raise FaceSynthError(f"Ask for 2 to {MAX_PHOTOS} key frames, not {self.key_frames}.")
        if len(self.picks) > MAX_PHOTOS:
            raise FaceSynthError(f"Pick at most {MAX_PHOTOS} frames, not {len(self.picks)}.")
        start, end = self.trim or (0, _LATEST_SECONDS)
        if not 0 <= start < min(end, _LATEST_SECONDS):
            raise FaceSynthError(
                f"A trim starts at 0 s or later and ends after that, not from {start:g} to {end:g}."
            )
        for time in self.picks:
            if not start - TICK <= time <= min(end + TICK, _LATEST_SECONDS):
                raise FaceSynthError(f"The frame at {time:g} s lies outside the clip or its trim.")


@dataclass(frozen=True)
class ClipUse:
    """How a clip was read. Its key frames are the photos that it `holds`."""

    name: str
    duration: float
    """In seconds."""
    trim: tuple[float, float] | None = None
    key_frames: int | None = None
    is_picked: bool = False
    """The user has chosen some of its frames by time."""
    path: Path | None = field(default=None, compare=False)
    """Never saved, so None in a project that was opened."""

    def holds(self, photo_name: str) -> bool:
        return photo_name.startswith(f"{self.name} at ")


def as_paths(given: Paths) -> tuple[Path, ...]:
    """One path or several, as text or not."""
    return tuple(map(Path, [given] if isinstance(given, str | PathLike) else given))
