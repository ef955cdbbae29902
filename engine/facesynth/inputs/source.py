"""What the user asks to have read, and what may be asked for. Quick to import."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TypeAlias

PHOTO_SUFFIXES = (
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".apng", ".heic", ".heif", ".hif"),
    *(".avif", ".webp", ".tif", ".tiff", ".bmp", ".pgm", ".ppm", ".pnm", ".gif"),
)
VIDEO_SUFFIXES = (".mp4", ".mov", ".m4v", ".3gp", ".webm", ".mkv", ".avi")
SUFFIXES = PHOTO_SUFFIXES + VIDEO_SUFFIXES
ARCHIVE_SUFFIXES = (".tar", ".tar.gz", ".tgz")

Paths: TypeAlias = str | PathLike[str] | Iterable[str | PathLike[str]]

MAX_PHOTOS = 500
MAX_MEGAPIXELS = 250
MAX_VIDEO_MINUTES = 10


@dataclass(frozen=True)
class Source:
    """Where photos come from. The last five fields matter only for a Pointing'04 folder."""

    paths: tuple[Path, ...] = ()
    """Folders, photos, videos and animations. With none, the built-in sample.

    Text will do for a path, and one path for the tuple.
    """
    key_frames: int = 13
    """How many frames to take from each video or animation."""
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

    def __post_init__(self) -> None:
        object.__setattr__(self, "paths", as_paths(self.paths))


def as_paths(given: Paths) -> tuple[Path, ...]:
    """One path or several, as text or not."""
    return tuple(map(Path, [given] if isinstance(given, str | PathLike) else given))
