"""Turn the head, as frames, a GIF, an MP4 or a web page."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from facesynth.base.errors import FaceSynthError
from facesynth.cli.console import Console
from facesynth.cli.flags import (
    add_height,
    add_job_flags,
    add_overwrite,
    between,
    number,
)
from facesynth.export.limits import DEFAULT_FPS, DEFAULT_STEPS, MAX_FPS, MAX_FRAMES


def add_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--out",
        type=Path,
        required=True,
        help="A folder for frames, FILE.gif, FILE.mp4, or FILE.html for a page to drag.",
    )
    add(
        "--steps",
        type=between(1, MAX_FRAMES - 1),
        default=DEFAULT_STEPS,
        metavar="N",
        help="Frames per gap between photos, or between points of --path. Default: %(default)s.",
    )
    add("--even", action="store_true", help="Keep one speed, however the photos are spaced.")
    add(
        "--path",
        nargs="+",
        type=number,
        metavar="X Y",
        help="Follow these points of the map at an even speed, in place of the turn.",
    )
    add("--look-around", action="store_true", help="Turn and nod in a loop, in place of the turn.")
    add("--there-and-back", action="store_true", help="Return to the start, for a smooth loop.")
    add(
        "--fps",
        type=between(1, MAX_FPS),
        default=DEFAULT_FPS,
        metavar="N",
        help="Frames a second. Default: %(default)s.",
    )
    add_height(parser)
    add_overwrite(parser)
    add_job_flags(parser)


def run(args: Namespace, console: Console) -> None:
    from facesynth.export.html import HTML_SUFFIXES

    write = _write_page if args.out.suffix.lower() in HTML_SUFFIXES else _write_animation
    write(args, console)


def _write_page(args: Namespace, console: Console) -> None:
    from facesynth.cli.work import learned
    from facesynth.export.files import check_file
    from facesynth.export.html import HTML_SUFFIXES
    from facesynth.export.web_page import save_web_page

    if args.path or args.even or args.look_around or args.there_and_back or args.fps != DEFAULT_FPS:
        raise FaceSynthError(
            "--path, --even, --look-around, --there-and-back and --fps are for animations, "
            "not for a web page."
        )
    check_file(args.out, HTML_SUFFIXES, args.overwrite)
    _, model = learned(args, console, args.out)
    save_web_page(
        model,
        args.out,
        console.report,
        steps=args.steps,
        height=args.height,
        overwrite=args.overwrite,
    )
    console.say(f"Wrote {args.out}")


def _write_animation(args: Namespace, console: Console) -> None:
    from facesynth.cli.work import learned
    from facesynth.export.animation import (
        along,
        check_animation,
        look_around,
        save_animation,
        sweep,
    )

    if args.path and (len(args.path) % 2 or len(args.path) < 4):
        raise FaceSynthError("--path takes two or more points, each as X Y.")
    if args.path and args.look_around:
        raise FaceSynthError("Give either --path or --look-around.")
    check_animation(args.out, args.overwrite)
    _, model = learned(args, console, args.out)
    if args.look_around:
        animation = look_around(model, model.gaps * args.steps, args.height)
    elif args.path:
        points = list(zip(args.path[::2], args.path[1::2], strict=True))
        animation = along(model, points, (len(points) - 1) * args.steps + 1, args.height)
    else:
        animation = sweep(model, args.steps, args.height, even=args.even)
    if args.there_and_back:
        animation = animation.there_and_back()
    save_animation(animation, args.out, console.report, fps=args.fps, overwrite=args.overwrite)
    console.say(f"Wrote {animation.count:,} frames to {args.out}")
