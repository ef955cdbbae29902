"""Lay the turn out as a contact sheet."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from facesynth.cli.console import Console
from facesynth.cli.flags import add_height, add_job_flags, add_overwrite, between


def add_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", type=Path, required=True, help="FILE.png or FILE.jpg.")
    add(
        "--steps",
        type=between(1, 100),
        default=2,
        metavar="N",
        help="Faces per gap between photos. Default: %(default)s.",
    )
    add("--columns", type=between(1, 100), metavar="N", help="Default: enough for a wide page.")
    add_height(parser)
    add_overwrite(parser)
    add_job_flags(parser)


def run(args: Namespace, console: Console) -> None:
    from facesynth.cli.work import learned
    from facesynth.export.animation import sweep
    from facesynth.export.files import check_file
    from facesynth.export.pictures import PICTURE_SUFFIXES, contact_sheet, save_picture

    check_file(args.out, PICTURE_SUFFIXES, args.overwrite)
    _, model = learned(args, console, args.out)
    sheet = contact_sheet(sweep(model, args.steps, args.height), args.columns, console.report)
    save_picture(sheet, args.out, overwrite=args.overwrite)
    console.say(f"Wrote {args.out}")
