"""The command line that reproduces what is on screen."""

import re
import shlex
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, replace
from pathlib import Path

from facesynth.cli.flags import EVERY_TILT, flag
from facesynth.core.parameters import Parameters
from facesynth.export.recipe_text import recipe_to_text
from facesynth.inputs.source import Source
from facesynth.learning.job import Job
from facesynth.project.opening import project_in
from facesynth.project.provenance import as_project


def command_line(
    source: Source, job: Job, probe: Iterable[float], added: Sequence[Path] = ()
) -> str:
    """The command that writes the face at the probe to face.png.

    For an opened project, `source` holds the project's path. The quoting is that of POSIX shells,
    and on Windows that of PowerShell.
    """
    words = [
        *_source_words(next(iter(_as_cut(source, job)), source)),
        *(f"--add={path.absolute()}" for path in added),
        *_changed(job.parameters, Parameters()),
        *_edit_words(job),
    ]
    return _face_command(words, probe)


def has_flags_for_clips(source: Source, job: Job, added: Sequence[Path] = ()) -> bool:
    """Flags cut all clips alike, and cannot cut anew one that a project holds."""
    read = {clip.path for clip in as_project(job.loaded).clips if clip.path}
    are_inputs = not project_in(source) or read <= {
        path.parent.resolve() / path.name for path in added
    }
    return are_inputs and len(_as_cut(source, job)) <= 1


def project_command_line(project: Path, probe: Iterable[float]) -> str:
    """The same for a project just as it is saved."""
    return _face_command([str(project.absolute())], probe)


def _face_command(job_words: Iterable[str], probe: Iterable[float]) -> str:
    at = (repr(float(value)) for value in probe)
    words = "facesynth", "face", *job_words, "--at", *at, "--out", "face.png"
    return " ".join(map(_powershell_quote if sys.platform == "win32" else shlex.quote, words))


def _source_words(source: Source) -> Iterator[str]:
    yield from (str(path.absolute()) for path in source.paths)
    yield from ["--reset"] if project_in(source) else []
    yield from _changed(source, Source(source.paths))


def _as_cut(source: Source, job: Job) -> set[Source]:
    """The source as it would give the frames of each clip that the job has read."""
    cuts = set()
    for clip in as_project(job.loaded).clips:
        times = [photo.time or 0 for photo in job.loaded.photos if clip.holds(photo.name)]
        picks = tuple(times) if clip.is_picked else ()
        cut = replace(source, key_frames=clip.key_frames, trim=clip.trim, frame_times=picks)
        cuts |= {replace(cut, add_frames=(), swap_frames=())} if clip.path else set()
    return cuts


def _changed(settings: Source | Parameters, defaults: Source | Parameters) -> Iterator[str]:
    for name in (field.name for field in fields(settings)):
        value = getattr(settings, name)
        if value == getattr(defaults, name):
            continue
        if name == "align":
            yield from (flag(name), "off")
        elif isinstance(value, bool):
            yield flag(name if value else f"no_{name}")
        elif isinstance(value, tuple):
            yield from (flag(name), *map(str, value))
        else:
            yield from (flag(name), EVERY_TILT if value is None else str(value))


def _edit_words(job: Job) -> Iterator[str]:
    """Each name is joined to its flag, since it may look like a flag itself."""
    edits = job.edits
    if edits.crop:
        yield from ("--crop", *(repr(float(side)) for side in edits.crop))
    if edits.layout:
        yield from ("--layout", edits.layout)
    present = {photo.name for photo in job.loaded.photos}
    for option, names in (
        ("--leave-out", sorted(edits.left_out)),
        ("--bring-back", sorted(edits.brought_back)),
        ("--mend", sorted(edits.mended)),
        ("--order", edits.order),
    ):
        yield from (f"{option}={name}" for name in names if name in present)
    for option, recipes in (("--force-in", edits.forced_in), ("--force-out", edits.forced_out)):
        if recipes:
            yield from (option, *map(recipe_to_text, sorted(recipes)))


def _powershell_quote(word: str) -> str:
    if re.fullmatch(r"[a-z-][a-z0-9-]*", word):
        return word
    return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word) + "'"
