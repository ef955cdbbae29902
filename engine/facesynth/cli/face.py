"""Synthesize one face, as PNG or JPEG."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from facesynth.base.errors import FaceSynthError
from facesynth.cli.console import Console
from facesynth.cli.flags import add_height, add_job_flags, add_overwrite, number


def add_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, help="FILE.png or FILE.jpg.")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--at", nargs=2, type=number, metavar=("X", "Y"), help="A point of the map.")
    add(
        "--position",
        type=number,
        metavar="P",
        help="A place in the turn: 0.5 is between the first two photos. Default: the middle.",
    )
    add_height(parser)
    add_overwrite(parser)
    add_job_flags(parser)


def run(args: Namespace, console: Console) -> None:
    from facesynth.cli.work import learned
    from facesynth.export.files import check_file
    from facesynth.export.pictures import PICTURE_SUFFIXES, save_picture

    check_file(args.out, PICTURE_SUFFIXES, args.overwrite)
    _, model = learned(args, console, args.out)
    position = model.gaps / 2 if args.position is None else args.position
    if not 0 <= position <= model.gaps:
        raise FaceSynthError(f"--position must be between 0 and {model.gaps}, not {position:g}.")
    face = model.face(args.at or model.point_at(position), args.height)
    for note in face.notes:
        console.notice(note)
    save_picture(face.image, args.out, overwrite=args.overwrite)
    console.say(f"Wrote {args.out}")
