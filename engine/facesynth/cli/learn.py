"""Learn the map, and save it as a project, a table, a figure or a report."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from facesynth.cli.console import Console
from facesynth.cli.flags import add_job_flags, add_overwrite

if TYPE_CHECKING:
    from facesynth.learning.model import Model
    from facesynth.project import Project


def add_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", type=Path, metavar="FILE.facesynth", help="Save the project.")
    add(
        "--keep-removed",
        action=BooleanOptionalAction,
        help="Save left-out photos and what was cropped away in the project too. "
        "Default: only if INPUT is a project that holds such pixels.",
    )
    add("--samples", type=Path, metavar="FILE", help="Write every sample, as .csv or .npz.")
    add("--map", type=Path, metavar="FILE", help="Draw the map, as .svg, .pdf or .png.")
    add("--report", type=Path, metavar="FILE.html", help="Write the findings, with pictures.")
    add_overwrite(parser)
    add_job_flags(parser)


def run(args: Namespace, console: Console) -> None:
    from facesynth.cli.work import learned
    from facesynth.export.figure import save_map
    from facesynth.export.files import check_file
    from facesynth.export.html import HTML_SUFFIXES
    from facesynth.export.printing import FIGURE_SUFFIXES
    from facesynth.export.report import save_report
    from facesynth.export.tables import TABLE_SUFFIXES, save_samples
    from facesynth.inspection.words import unsettled
    from facesynth.project import SUFFIX
    from facesynth.project.fingerprints import fingerprint_at

    outputs = (
        (args.out, (SUFFIX,)),
        (args.samples, TABLE_SUFFIXES),
        (args.map, FIGURE_SUFFIXES),
        (args.report, HTML_SUFFIXES),
    )
    for path, suffixes in outputs:
        if path:
            check_file(path, suffixes, args.overwrite)
    earlier = fingerprint_at(args.out) if args.out else None
    project, model = learned(args, console, *(path for path, _ in outputs))
    result = project.result
    if args.out:
        _save(project, earlier, args, console)
    if args.samples:
        save_samples(model.state, args.samples, edits=result.job.edits, overwrite=args.overwrite)
    if args.map:
        save_map(model, args.map, overwrite=args.overwrite)
    if args.report:
        save_report(result, args.report, console.report, overwrite=args.overwrite)
    console.say(_summary(model))
    if warning := unsettled(model.state, result.job.edits):
        console.say(warning)
    for path, _ in outputs:
        if path:
            console.say(f"Wrote {path}")


def _save(project: "Project", earlier: str | None, args: Namespace, console: Console) -> None:
    """`--overwrite` is for the file as it was at the start, whose fingerprint is `earlier`."""
    from facesynth.project import save_project
    from facesynth.project.provenance import as_project
    from facesynth.project.removal import has_removed_pixels

    job, keep = project.result.job, args.keep_removed
    if keep is None:
        keep = as_project(job.loaded).keeps_removed
    save_project(
        project.result,
        args.out,
        console.report,
        bookmarks=project.bookmarks,
        overwrite=args.overwrite,
        keep_removed=keep,
        expecting=earlier,
    )
    if has_removed_pixels(job.loaded, job.edits):
        console.notice(
            "The project holds what you left out or cropped away. --no-keep-removed drops it."
            if keep
            else "What you left out or cropped away is not in the project. --keep-removed keeps it."
        )


def _summary(model: "Model") -> str:
    from facesynth.core.snapshot import Reason

    state, views = model.state, model.views
    removed = Counter(Reason(reason).label for reason in state.reasons[~state.kept])
    causes = ", ".join(f"{count:,} ({label})" for label, count in sorted(removed.items()))
    return (
        f"Method: {state.parameters.method}\n"
        f"Photos: {len(views.layout.order)}, in a {views.layout.name}\n"
        f"Order: {', '.join(views.photos.names[i] for i in views.layout.order)}\n"
        f"Iterations: {state.iteration}\n"
        f"Samples: {len(state.kept):,}, of which {state.kept.sum():,} kept\n"
        f"Removed: {causes or 'none'}"
    )
