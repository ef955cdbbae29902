"""Opening whatever the user points at, for the window and the commands alike."""

from dataclasses import dataclass, replace
from pathlib import Path

from facesynth.base.errors import FaceSynthError
from facesynth.base.progress import Report
from facesynth.core.parameters import Parameters
from facesynth.inputs.download import unpack_pointing04
from facesynth.inputs.files import find_files
from facesynth.inputs.loading import load
from facesynth.inputs.scanning import Preview
from facesynth.inputs.source import ARCHIVE_SUFFIXES, MAX_PHOTOS, Source
from facesynth.learning.job import Job, check_size
from facesynth.project.reading import Project, read_project
from facesynth.project.records import SUFFIX


@dataclass(frozen=True, eq=False)
class Opened:
    source: Source
    """An archive has given way to the folder that it was unpacked to."""
    job: Job
    saved: Project | None = None


def open_source(
    source: Source, parameters: Parameters, report: Report, preview: Preview | None = None
) -> Opened:
    """Read a project, which has its own parameters, or else photos to learn from with these."""
    if path := project_in(source):
        saved = read_project(path, report)
        return Opened(source, saved.result.job, saved)
    source = unpacked(source, report)
    source.check()
    files = sum(not file.is_unsupported for file in find_files(source))
    check_size(min(files, MAX_PHOTOS), parameters)
    loaded = load(source, report, preview)
    return Opened(source, Job(loaded, parameters))


def project_in(source: Source) -> Path | None:
    """The project file that a source names, if it names one."""
    projects = [p for p in source.paths if p.suffix.lower() == SUFFIX and not p.is_dir()]
    if projects and len(source.paths) > 1:
        raise FaceSynthError(
            "A project holds its own photos: open it without other inputs, and then add photos "
            "with --add or File > Add Photos."
        )
    return projects[0] if projects else None


def unpacked(source: Source, report: Report) -> Source:
    """The source itself, unless it is an archive of Pointing'04."""
    match source.paths:
        case [path] if path.name.lower().endswith(ARCHIVE_SUFFIXES) and not path.is_dir():
            return replace(source, paths=(unpack_pointing04(path, report),))
    return source
