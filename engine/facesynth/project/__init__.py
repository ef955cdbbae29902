"""Project files: the photos, the settings and all that was learned, in one zip archive."""

from pathlib import Path

from facesynth.errors import FaceSynthError
from facesynth.inputs.source import Source
from facesynth.project.reading import Project, open_project, read_project
from facesynth.project.records import SUFFIX
from facesynth.project.saving import save_project

__all__ = ["SUFFIX", "Project", "open_project", "project_in", "read_project", "save_project"]


def project_in(source: Source) -> Path | None:
    """The project file that a source names, if it names one."""
    projects = [p for p in source.paths if p.suffix.lower() == SUFFIX and not p.is_dir()]
    if projects and len(source.paths) > 1:
        raise FaceSynthError("A project holds its own photos: open it without other inputs.")
    return projects[0] if projects else None
