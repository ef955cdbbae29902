"""What is known of where a project's photos came from."""

from dataclasses import dataclass, replace

from facesynth.base.photos import Box, Loaded
from facesynth.inputs.loading import FromFiles
from facesynth.inputs.names import printable
from facesynth.project.fingerprints import fingerprint_at


@dataclass(frozen=True)
class AppliedCrop:
    """A crop that was made permanent on saving. Photos that are added later get it too."""

    box: Box
    """Of the whole steadied frame."""
    was_steadied: bool


@dataclass(frozen=True, eq=False)
class FromProject(FromFiles):
    """Photos that were read from a project. Its `files` are those added since."""

    source_fingerprints: frozenset[str] = frozenset()
    """Of the files that the photos were read from, those since removed included."""
    source_names: frozenset[str] = frozenset()
    """Of the source files that have no fingerprint."""
    applied_crop: AppliedCrop | None = None
    keeps_removed: bool = False
    """The project held pixels that its edits remove, so saving keeps them unless told not to."""


def as_project(loaded: Loaded) -> FromProject:
    """The same photos, with whatever is known of their source."""
    if isinstance(loaded, FromProject):
        return loaded
    if isinstance(loaded, FromFiles):
        return FromProject(loaded.photos, loaded.notices, loaded.files, loaded.clips)
    return FromProject(loaded.photos, loaded.notices)


def without_paths(loaded: Loaded) -> FromProject:
    """With each file's fingerprint in place of its path, or its name if it is gone."""
    known = as_project(loaded)
    found = {path: fingerprint_at(path) for path in known.files}
    return replace(
        known,
        files=(),
        clips=tuple(replace(clip, path=None) for clip in known.clips),
        source_fingerprints=known.source_fingerprints.union(filter(None, found.values())),
        source_names=known.source_names.union(printable(p.name) for p in found if not found[p]),
    )
