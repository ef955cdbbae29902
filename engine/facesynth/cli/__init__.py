"""The `facesynth` command.

A subcommand is a module with `add_flags(parser)` and `run(args, console)`, whose docstring is its
help. It imports the engine inside `run`, so that `--help` answers at once.
"""

import argparse
import re
import signal
from collections.abc import Sequence
from typing import Any, NoReturn

from facesynth.base.errors import FaceSynthError
from facesynth.cli import evaluate, face, fetch, learn, place, sheet, sweep
from facesynth.cli.console import Console

COMMANDS = (learn, sweep, evaluate, face, place, sheet, fetch)

_REFUSED, _MISUSED, _INTERRUPTED = 1, 2, 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    console = Console()
    # As an interruption, a request to end clears the drafts away.
    callers_handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        args = build_parser().parse_args(arguments)
        with console:
            args.run(args, console)
    except FaceSynthError as refusal:
        console.notice(f"facesynth: {refusal}")
        return _REFUSED
    except KeyboardInterrupt:
        console.notice("facesynth: Interrupted.")
        return _INTERRUPTED
    except BrokenPipeError:  # The reader has gone, and wants no message.
        return _REFUSED
    finally:  # Ours waits for the main thread, so with it a caller that hung could not be ended.
        signal.signal(signal.SIGTERM, callers_handler)
    return 0


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)
        # As from Python 3.14, -1e-3 and -15.jpg are values and not flags.
        self._negative_number_matcher = re.compile(r"-\.?\d")

    def error(self, message: str) -> NoReturn:
        Console().notice(f"{self.prog}: {message}. See {self.prog} --help.")
        self.exit(_MISUSED)


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="facesynth",
        description="Learn a map of a turning head from a few photos, and synthesize its faces.",
        epilog="facesynth COMMAND --help lists a command's flags. facesynth-gui opens the window.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in COMMANDS:
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        command.set_defaults(run=module.run)
        module.add_flags(command)
        command.usage = command.usage or "%(prog)s [flags]"
    return parser
