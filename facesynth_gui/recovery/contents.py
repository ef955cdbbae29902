"""Writing unsaved work to a copy and reading it back, on a worker's thread.

The photos go into a project, removed pixels included, so that every edit can still be taken back.
The choices go into a file of their own, so that a change costs a few bytes, and is safe at once
even while it is being learned or cannot be.
"""

import os
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from pathlib import Path

import msgspec

from facesynth.base.errors import FaceSynthError
from facesynth.base.progress import Report
from facesynth.export.files import writing_file
from facesynth.inputs.names import printable
from facesynth.inputs.source import Source
from facesynth.learning.job import Result
from facesynth.project import Project, read_project, records, save_project
from facesynth.project.provenance import as_project
from facesynth.project.reading import read_bookmark, read_edits, read_parameters
from facesynth.project.saving import bookmark_record, edits_record
from facesynth_gui import tasks
from facesynth_gui.recovery.copies import Copy
from facesynth_gui.viewpoint import Viewpoint
from facesynth_gui.work import Choices, Origin

_OWNER_ONLY = 0o600


class _Changes(msgspec.Struct):
    """Paths are bytes, since not every file name is valid text."""

    title: str
    parameters: records.Parameters
    edits: records.Edits
    added: list[bytes]
    clip_paths: dict[str, bytes]
    """By the clip's name. A project holds none, and the copied command depends on them."""
    bookmarks: list[records.Bookmark]
    keeps_removed: bool
    source_paths: list[bytes]
    source_options: dict[str, int | bool | list[float] | None]
    project: bytes | None
    fingerprint: str | None
    source_has_changed: bool


def write(copy: Copy, result: Result, origin: Origin, choices: Choices, report: Report) -> None:
    """`result` is any that was learned from the photos of `choices`."""
    try:
        copy.create()
        if not copy.changes.exists():
            copy.project.touch(_OWNER_ONLY)
            save_project(result, copy.project, report, overwrite=True, keep_removed=True)
        with writing_file(copy.changes, [".json"], overwrite=True) as draft:
            draft.touch(_OWNER_ONLY)
            draft.write_bytes(msgspec.json.encode(_changes(origin, choices), enc_hook=float))
    except (OSError, FaceSynthError) as error:
        cause = f"{error.strerror or error}." if isinstance(error, OSError) else error
        raise FaceSynthError(f"There is no recovery copy, so save often. {cause}") from error


def recovering(copy: Copy, report: Report) -> Iterator[tasks.Methods | tasks.Update]:
    """As `tasks.opening`, but its update carries the unsaved choices."""
    yield tasks.methods()
    try:
        saved = msgspec.json.decode(copy.changes.read_bytes(), type=_Changes)
    except (OSError, msgspec.DecodeError) as error:
        raise FaceSynthError("The recovery copy is damaged, and cannot be opened.") from error
    project = _with_clip_paths(read_project(copy.project, report), saved.clip_paths)
    loaded = project.result.job.loaded
    source = msgspec.convert(saved.source_options, Source)
    source = replace(source, paths=_paths(saved.source_paths))
    origin = Origin(
        source,
        loaded,
        project=Path(os.fsdecode(saved.project)) if saved.project else None,
        fingerprint=saved.fingerprint,
        source_has_changed=saved.source_has_changed,
        bookmarks=tuple(map(read_bookmark, saved.bookmarks)),
        keeps_removed=saved.keeps_removed,
        catalogue=tasks.catalogue_of(source),
    )
    choices = Choices(
        read_parameters(saved.parameters), read_edits(saved.edits), loaded, _paths(saved.added)
    )
    yield replace(tasks.first_update(project, origin, Viewpoint(), report), unsaved=choices)


def _with_clip_paths(project: Project, encoded: dict[str, bytes]) -> Project:
    paths = dict(zip(encoded, _paths(encoded.values()), strict=True))
    job = project.result.job
    loaded = as_project(job.loaded)
    clips = tuple(replace(clip, path=paths.get(clip.name)) for clip in loaded.clips)
    job = replace(job, loaded=replace(loaded, clips=clips))
    return replace(project, result=replace(project.result, job=job))


def _changes(origin: Origin, choices: Choices) -> _Changes:
    options = asdict(origin.source)
    return _Changes(
        title=printable(origin.title),
        parameters=asdict(choices.parameters),
        edits=edits_record(choices.edits),
        added=list(map(os.fsencode, choices.added)),
        clip_paths={clip.name: os.fsencode(clip.path) for clip in choices.clips if clip.path},
        bookmarks=list(map(bookmark_record, origin.bookmarks)),
        keeps_removed=origin.keeps_removed,
        source_paths=list(map(os.fsencode, options.pop("paths"))),
        source_options=options,
        project=os.fsencode(origin.project) if origin.project else None,
        fingerprint=origin.fingerprint,
        source_has_changed=origin.source_has_changed,
    )


def _paths(encoded: Iterable[bytes]) -> tuple[Path, ...]:
    return tuple(Path(os.fsdecode(path)) for path in encoded)
