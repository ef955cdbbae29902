"""Place new photos, or a clip's frames, on the learned map, and score them."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from facesynth.cli.console import Console
from facesynth.cli.flags import add_job_flags, add_overwrite, source_from

_SUFFIXES = (".csv",)
_COLUMNS = "photo", "x", "y", "position", "residual", "outlier_because"


def add_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--new",
        type=Path,
        nargs="+",
        required=True,
        metavar="PATH",
        help="The photos, folders or stacks to place, or one clip.",
    )
    add("--out", type=Path, help="FILE.csv. Default: print the table.")
    add_overwrite(parser)
    add_job_flags(parser)


def run(args: Namespace, console: Console) -> None:
    from facesynth.cli.work import learned
    from facesynth.export.files import check_file, protect_inputs, writing_file
    from facesynth.export.spreadsheet import write_csv
    from facesynth.inputs.files import find_files
    from facesynth.inputs.names import printable
    from facesynth.project.newcomers import place_source, source_like
    from facesynth.project.placing import Placer

    source = source_like(source_from(args), args.new)
    files = [file.path for file in find_files(source)]
    if args.out:
        check_file(args.out, _SUFFIXES, args.overwrite)
        protect_inputs(args.out, files)
    project, model = learned(args, console, args.out)
    new = place_source(Placer(project.result), source, console.report)
    for notice in new.notices:
        console.notice(notice)
    rows = [
        (each.photo.name, *each.point, model.position_of(each.point), each.residual, each.objection)
        for each in new.placed
    ]
    if args.out:
        with writing_file(args.out, _SUFFIXES, args.overwrite) as draft:
            write_csv(draft, [_COLUMNS, *rows])
        console.say(f"Wrote {args.out}")
        return
    console.say("\t".join(_COLUMNS))
    for row in rows:
        console.say("\t".join(printable(c) if isinstance(c, str) else f"{c:.3f}" for c in row))
