"""From what the user points at to photos in memory."""

import warnings
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path

from facesynth.base.arrays import Image
from facesynth.base.errors import FaceSynthError
from facesynth.base.photos import Loaded, Photo
from facesynth.base.progress import Report, counted, silent
from facesynth.base.spool import Spool
from facesynth.inputs.clips import KeyFrames, key_frames
from facesynth.inputs.files import File, find_files
from facesynth.inputs.names import unique_names
from facesynth.inputs.pointing import cropped
from facesynth.inputs.scanning import Preview
from facesynth.inputs.source import MAX_PHOTOS, ClipUse, Paths, Source, as_paths
from facesynth.inputs.stacks import read_stack
from facesynth.inputs.stills import Unreadable, capture_time, is_animated, read_still

_DECODERS = 2
_REPORT_SECONDS = 0.05
_PASSED_OVER = "it is a clip in a folder of photos; open it by name to use it"


@dataclass(frozen=True, eq=False)
class FromFiles(Loaded):
    files: tuple[Path, ...] = ()
    """Every file that was taken as an input, readable or not. No export may replace one."""
    clips: tuple[ClipUse, ...] = ()


def load(
    source: Source | Paths, report: Report = silent, preview: Preview | None = None
) -> FromFiles:
    """Read the source. A file that cannot be read is skipped and named in the notices."""
    if not isinstance(source, Source):
        source = Source(as_paths(source))
    source.check()
    found = find_files(source)
    _check_count(len(found))
    files = dict(zip(unique_names([file.path for file in found]), found, strict=True))
    skipped: dict[str, str] = {}
    with warnings.catch_warnings():
        # Pillow remarks on odd metadata and on sizes, and neither is for the user to see.
        warnings.filterwarnings("ignore", module=r"PIL\.")
        stills, clips = _sort_out(
            {n: f for n, f in files.items() if not f.is_stack}, skipped, report
        )
        _check_count(len(stills) + len(clips) * (source.key_frames or 2))
        read = _read_stills(stills, skipped, report)
        of_clips = _read_clips(clips, source, skipped, report, preview)
    read |= of_clips
    read |= _read_stacks({n: f for n, f in files.items() if f.is_stack}, skipped, report)
    failures = [f"{name}: {skipped[name]}" for name in files if name in skipped]
    if not read:
        others = " Nor can any other of the files be read." if len(files) > 1 else ""
        raise FaceSynthError(f"Cannot read {failures[0]}.{others}")
    photos = tuple(photo for name in files if name in read for photo in read[name].photos)
    _check_count(len(photos))
    remarks = [notice for part in read.values() for notice in part.notices]
    return FromFiles(
        photos,
        notices=(*(f"Skipped {failure}." for failure in failures), *remarks),
        files=tuple(file.path for name, file in files.items() if skipped.get(name) != _PASSED_OVER),
        clips=tuple(frames.use for frames in of_clips.values()),
    )


def _check_count(photos: int) -> None:
    if photos > MAX_PHOTOS:
        raise FaceSynthError(
            f"That is {photos} photos and the limit is {MAX_PHOTOS}: choose fewer. "
            "A dozen of one turn is enough."
        )


def _sort_out(
    files: dict[str, File], skipped: dict[str, str], report: Report
) -> tuple[dict[str, File], dict[str, File]]:
    """Tell stills from clips by their headers, noting in `skipped` what will not be read."""
    stills: dict[str, File] = {}
    clips: dict[str, File] = {}
    for name, file in counted(list(files.items()), "Checking files", report):
        try:
            if file.is_unsupported:
                raise Unreadable("FaceSynth does not read its format")
            (clips if file.is_video or is_animated(file.path) else stills)[name] = file
        except Unreadable as reason:
            skipped[name] = str(reason)
    # A clip among a folder's photos is seldom of the same sitting, and may be an earlier export.
    photos_in = Counter(file.path.parent for file in stills.values())
    for name, file in list(clips.items()):
        if file.from_folder and photos_in[file.path.parent] > 1:
            skipped[name] = _PASSED_OVER
            del clips[name]
    return stills, clips


def _read_stills(
    files: dict[str, File], skipped: dict[str, str], report: Report
) -> dict[str, Loaded]:
    read, spool = {}, Spool()

    def pixels_of(file: File) -> Image:
        whole = read_still(file.path)
        return spool.keep(cropped(whole, file.crop) if file.crop else whole)

    pool = ThreadPoolExecutor(_DECODERS)
    try:
        jobs = {name: pool.submit(pixels_of, file) for name, file in files.items()}
        for done, (name, job) in enumerate(jobs.items()):
            report("Reading photos", done / len(jobs))
            while wait([job], _REPORT_SECONDS).not_done:
                report("Reading photos", done / len(jobs))
            try:
                photo = Photo(name, job.result(), time=capture_time(files[name].path))
                read[name] = Loaded((photo,))
            except Unreadable as reason:
                skipped[name] = str(reason)
    finally:
        pool.shutdown(cancel_futures=True)
    return read


def _read_stacks(
    files: dict[str, File], skipped: dict[str, str], report: Report
) -> dict[str, Loaded]:
    read = {}
    for name, file in counted(list(files.items()), "Reading arrays", report):
        try:
            read[name] = read_stack(file.path, name)
        except Unreadable as reason:
            skipped[name] = str(reason)
        _check_count(sum(len(stack.photos) for stack in read.values()))
    return read


def _read_clips(
    files: dict[str, File],
    source: Source,
    skipped: dict[str, str],
    report: Report,
    preview: Preview | None,
) -> dict[str, KeyFrames]:
    read = {}
    for name, file in files.items():
        try:
            read[name] = key_frames(file.path, name, source, report, preview)
        except Unreadable as reason:
            skipped[name] = str(reason)
        _check_count(sum(len(frames.photos) for frames in read.values()))
    return read
