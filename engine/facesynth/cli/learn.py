"""Learn the map, and save it as a project, a table or a figure."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from facesynth.cli.console import Console
from facesynth.cli.flags import add_job_flags, add_overwrite

if TYPE_CHECKING:
    from facesynth.learning.model import Model


def add_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", type=Path, metavar="FILE.facesynth", help="Save the project.")
    add("--samples", type=Path, metavar="FILE", help="Write every sample, as .csv or .npz.")
    add("--map", type=Path, metavar="FILE", help="Draw the map, as .svg, .pdf or .png.")
    add_overwrite(parser)
    add_job_flags(parser)


def run(args: Namespace, console: Console) -> None:
    from facesynth.cli.work import learned
    from facesynth.export.figure import save_map
    from facesynth.export.files import check_file
    from facesynth.export.printing import FIGURE_SUFFIXES
    from facesynth.export.tables import TABLE_SUFFIXES, save_samples
    from facesynth.inspection.words import unsettled
    from facesynth.project import SUFFIX, save_project

    outputs = (args.out, (SUFFIX,)), (args.samples, TABLE_SUFFIXES), (args.map, FIGURE_SUFFIXES)
    for path, suffixes in outputs:
        if path:
            check_file(path, suffixes, args.overwrite)
    project, model = learned(args, console, args.out, args.samples, args.map)
    result, marks = project.result, project.bookmarks
    if args.out:
        save_project(result, args.out, console.report, bookmarks=marks, overwrite=args.overwrite)
    if args.samples:
        save_samples(model.state, args.samples, edits=result.job.edits, overwrite=args.overwrite)
    if args.map:
        save_map(model, args.map, overwrite=args.overwrite)
    console.say(_summary(model))
    if warning := unsettled(model.state, result.job.edits):
        console.say(warning)
    for path, _ in outputs:
        if path:
            console.say(f"Wrote {path}")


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
