"""Project files: the photos, the settings and all that was learned, in one zip archive."""

from facesynth.project.reading import Project, open_project, read_project
from facesynth.project.records import SUFFIX
from facesynth.project.saving import ChangedOnDisk, save_project

__all__ = ["SUFFIX", "ChangedOnDisk", "Project", "open_project", "read_project", "save_project"]
