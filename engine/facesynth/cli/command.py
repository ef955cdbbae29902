"""The command line that reproduces what is on screen."""

import re
import shlex
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from pathlib import Path

from facesynth.cli.flags import EVERY_TILT, flag
from facesynth.core.parameters import Parameters
from facesynth.export.recipe_text import recipe_to_text
from facesynth.inputs.source import Source
from facesynth.learning.job import Job
from facesynth.project.opening import project_in


def command_line(
    source: Source, job: Job, probe: Iterable[float], added: Sequence[Path] = ()
) -> str:
    """The command that writes the face at the probe to face.png.

    For an opened project, `source` holds the project's path. The quoting is that of POSIX shells,
    and on Windows that of PowerShell.
    """
    words = [
        *_source_words(source),
        *(f"--add={path.absolute()}" for path in added),
        *_changed(job.parameters, Parameters()),
        *_edit_words(job),
    ]
    return _face_command(words, probe)


def project_command_line(project: Path, probe: Iterable[float]) -> str:
    """The same for a project just as it is saved."""
    return _face_command([str(project.absolute())], probe)


def _face_command(job_words: Iterable[str], probe: Iterable[float]) -> str:
    at = (repr(float(value)) for value in probe)
    words = "facesynth", "face", *job_words, "--at", *at, "--out", "face.png"
    return " ".join(map(_powershell_quote if sys.platform == "win32" else shlex.quote, words))


def _source_words(source: Source) -> Iterator[str]:
    yield from (str(path.absolute()) for path in source.paths)
    yield from ["--reset"] if project_in(source) else _changed(source, Source(source.paths))


def _changed(settings: Source | Parameters, defaults: Source | Parameters) -> Iterator[str]:
    for name in (field.name for field in fields(settings)):
        value = getattr(settings, name)
        if value == getattr(defaults, name):
            continue
        if name == "align":
            yield from (flag(name), "off")
        elif isinstance(value, bool):
            yield flag(name if value else f"no_{name}")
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
