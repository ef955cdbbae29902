"""The user's work as plain values, which can be handed to a worker's thread."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from facesynth.core.edits import Edits
from facesynth.core.parameters import Parameters
from facesynth.inputs.source import ClipUse, Source

if TYPE_CHECKING:
    from facesynth.base.photos import Loaded
    from facesynth.core.bookmarks import Bookmark
    from facesynth.inputs.pointing import Catalogue
    from facesynth.learning.job import Job


@dataclass(frozen=True)
class Choices:
    """All that the user decides about learning."""

    parameters: Parameters = Parameters()
    edits: Edits = Edits()
    loaded: Loaded | None = None
    """The photos, once there are any."""
    added: tuple[Path, ...] = field(default=(), compare=False)
    """Where those that were added after opening came from."""

    @classmethod
    def of(cls, job: Job, added: tuple[Path, ...] = ()) -> Choices:
        return cls(job.parameters, job.edits, job.loaded, added)

    @property
    def job(self) -> Job:
        from facesynth.learning.job import Job

        assert self.loaded
        return Job(self.loaded, self.parameters, self.edits)

    @property
    def clips(self) -> tuple[ClipUse, ...]:
        """Those that photos were taken from."""
        if self.loaded is None:
            return ()
        from facesynth.project.provenance import as_project

        return as_project(self.loaded).clips

    @property
    def for_other_photos(self) -> Parameters:
        """A project whose crop is permanent has steadying off for its own photos' sake alone."""
        if self.loaded is None:
            return self.parameters
        from facesynth.project.provenance import as_project

        is_cropped = as_project(self.loaded).applied_crop is not None
        return replace(self.parameters, align=self.parameters.align or is_cropped)


@dataclass(frozen=True)
class Origin:
    """Where the photos came from, and where and how the work is saved."""

    source: Source = Source()  # noqa: RUF009
    loaded: Loaded | None = None
    """The photos as they were opened. It tells this opening from any other."""
    project: Path | None = None
    """Where the work was opened from or last saved."""
    fingerprint: str | None = None
    """Of that file at that time."""
    source_has_changed: bool = False
    """The source is a project, and has since been saved with other photos than it was read with."""
    bookmarks: tuple[Bookmark, ...] = ()
    keeps_removed: bool = False
    """Whether saving keeps left-out photos and what was cropped away."""
    catalogue: Catalogue | None = None

    @property
    def title(self) -> str:
        paths = (self.project,) if self.project else self.source.paths
        if self.catalogue and not self.project:
            return "Pointing’04"
        if len(paths) == 1:
            return paths[0].absolute().name
        return f"{len(paths)} files" if paths else "Built-in sample"
