"""Hide each inner photo in turn, and score every method's guess of it."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from facesynth.base.errors import FaceSynthError
from facesynth.cli.console import Console
from facesynth.cli.flags import add_job_flags, add_overwrite, between
from facesynth.core.parameters import Parameters
from facesynth.evaluation.protocol import Protocol
from facesynth.methods import method_names


def add_flags(parser: ArgumentParser) -> None:
    about = "A Pointing'04 folder without --person means all its people."
    add = parser.add_argument_group("Evaluation", about, conflict_handler="resolve").add_argument
    add("--json", action="store_true", help="Print JSON in place of the table.")
    add("--out", type=Path, metavar="FILE", help="Write every photo's scores, as .csv or .json.")
    add("--plot", type=Path, metavar="FILE", help="Draw error by pose, as .svg, .pdf or .png.")
    add("--tilted", action="store_true", help="Guess a sheet's tilted photos from its level turn.")
    add(
        "--protocol",
        action="append",
        choices=[protocol.value for protocol in Protocol],
        help="The hidden photo's place on the map is known (paper) or not (blind). Default: both.",
    )
    add("--workers", type=between(1, 60), metavar="N", help="Processes. Default: one a core, to 8.")
    add_overwrite(parser)
    add_job_flags(parser)
    add(
        "--method",
        dest="methods",
        action="append",
        choices=method_names(),
        metavar="NAME",
        help=f"One of {', '.join(method_names())}. It may repeat. Default: all.",
    )


def run(args: Namespace, console: Console) -> None:
    from facesynth.cli.work import checked_source, job_from
    from facesynth.evaluation.experiment import evaluate, evaluate_tilted, open_people
    from facesynth.evaluation.figures import error_figure
    from facesynth.evaluation.results import summarize, table
    from facesynth.evaluation.saving import SCORE_SUFFIXES, as_json, save_scores
    from facesynth.export.files import check_file
    from facesynth.export.printing import FIGURE_SUFFIXES, save_figure

    if args.tilted and Protocol.BLIND.value in (args.protocol or ()):
        raise FaceSynthError("--tilted has no blind protocol: the level photos do not tell a tilt.")
    for path, suffixes in (args.out, SCORE_SUFFIXES), (args.plot, FIGURE_SUFFIXES):
        if path:
            check_file(path, suffixes, args.overwrite)
    people = open_people(checked_source(args, console), Parameters(), console.report)
    jobs = {name: job_from(args, console, own, args.out, args.plot) for name, own in people.items()}
    protocols = map(Protocol, args.protocol or Protocol)
    if args.tilted:
        scores = evaluate_tilted(jobs, args.methods or (), console.report, args.workers)
    else:
        scores = evaluate(jobs, args.methods or (), protocols, console.report, args.workers)
    console.say((as_json if args.json else table)(summarize(scores)))
    if args.out:
        save_scores(scores, args.out, overwrite=args.overwrite)
    if args.plot:
        save_figure(error_figure(scores), args.plot, overwrite=args.overwrite)
