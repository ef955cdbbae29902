"""Get the paper's data set, Pointing'04, and print its folder."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from facesynth.cli.console import Console


def add_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--archive", type=Path, metavar="FILE", help="Unpack this copy instead of downloading.")
    add("--into", type=Path, metavar="DIR", help="Where to keep it. Default: your cache folder.")


def run(args: Namespace, console: Console) -> None:
    from facesynth.inputs.download import CITATION, fetch_pointing04, unpack_pointing04

    if args.archive:
        root = unpack_pointing04(args.archive, console.report, cache=args.into)
    else:
        root = fetch_pointing04(console.report, cache=args.into)
    console.notice(f"Please cite: {CITATION}")
    console.say(str(root))
