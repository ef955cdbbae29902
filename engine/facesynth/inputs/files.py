"""Deciding which files a source means, without decoding any."""

from dataclasses import dataclass
from importlib import resources
from pathlib import Path

from facesynth.base.errors import FaceSynthError
from facesynth.inputs.names import in_natural_order, printable
from facesynth.inputs.pointing import HEAD_CROP, Crop, catalogue, face_crop
from facesynth.inputs.source import STACK_SUFFIXES, SUFFIXES, VIDEO_SUFFIXES, Source

_CAMERA_SUFFIXES = (".jpg", ".jpeg", ".heic", ".heif", ".hif", ".png")
_SIDECAR_SUFFIXES = (".aae", ".xmp", ".json", ".txt", ".xml", ".thm", ".lrv", ".db", ".ini")
_UNSUPPORTED_SUFFIXES = (".dng", ".cr2", ".cr3", ".nef", ".arw", ".raf", ".jxl", ".mts")
"""Pictures that cannot be read. Unlike other files in a folder, the user would miss them."""


@dataclass(frozen=True)
class File:
    """A file to read."""

    path: Path
    from_folder: bool = False
    """It was found in a folder, rather than asked for by name."""
    crop: Crop | None = None
    """The part to keep of a photo of Pointing'04."""

    @property
    def is_video(self) -> bool:
        return self.path.suffix.lower() in VIDEO_SUFFIXES

    @property
    def is_stack(self) -> bool:
        return self.path.suffix.lower() in STACK_SUFFIXES

    @property
    def is_unsupported(self) -> bool:
        return self.path.suffix.lower() in _UNSUPPORTED_SUFFIXES

    @property
    def may_be_companion(self) -> bool:
        """A Live Photo's clip and a camera's raw file bear the name of the photo they go with."""
        return self.is_unsupported or self.path.suffix.lower() == ".mov"


def find_files(source: Source) -> list[File]:
    """The files that may hold photos, each once, in natural order."""
    paths = source.paths or (Path(str(resources.files("facesynth_resources") / "sample")),)
    found: dict[Path, File] = {}
    for path in paths:
        try:
            for file in _files_at(path, source):
                if file.path not in found or not file.from_folder:
                    found[file.path] = file
        except OSError as error:
            raise FaceSynthError(f"Cannot open {printable(path)}: {error.strerror}.") from error
    if not found:
        raise _nothing_in(paths)
    photos = {path.with_suffix("") for path in found if path.suffix.lower() in _CAMERA_SUFFIXES}
    files = [found[path] for path in in_natural_order(found)]
    return [
        file
        for file in files
        if not (file.may_be_companion and file.path.with_suffix("") in photos)
    ]


def _files_at(path: Path, source: Source) -> list[File]:
    if not path.exists():
        raise FaceSynthError(f"There is no file or folder {printable(path)}.")
    if not path.is_dir():
        is_clutter = path.name.startswith("._") or path.name == ".DS_Store"
        is_sidecar = path.suffix.lower() in _SIDECAR_SUFFIXES
        is_wanted = path.is_file() and not is_clutter and not is_sidecar
        return [File(path.parent.resolve() / path.name)] if is_wanted else []
    if database := catalogue(path):
        chosen = database.select(source.person, source.series, source.tilt)
        crop = face_crop(chosen) if source.face_crop else None if source.full_frame else HEAD_CROP
        return [File(shot, crop=crop) for shot in chosen]
    return [
        File(entry, from_folder=True)
        for entry in path.resolve().iterdir()
        if entry.suffix.lower() in SUFFIXES + _UNSUPPORTED_SUFFIXES
        and not entry.name.startswith(".")
        and (entry.is_file() or not entry.exists())  # A broken link is worth a notice.
    ]


def _nothing_in(paths: tuple[Path, ...]) -> FaceSynthError:
    place = printable(paths[0]) if len(paths) == 1 else f"the {len(paths)} paths given"
    hint = " (folders within it are not searched)" if paths[0].is_dir() else ""
    return FaceSynthError(
        f"There are no photos or videos in {place}{hint}. "
        "FaceSynth reads JPEG, PNG, HEIC, AVIF, WebP, TIFF, BMP, PGM, GIF and common video files."
    )
