"""The flags that commands share: the input, the parameters and the edits."""

import math
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from facesynth.core.edits import LAYOUT_NAMES
from facesynth.core.parameters import Group, Parameters, specs
from facesynth.core.recipes import Recipe
from facesynth.export.limits import MAX_HEIGHT, MIN_HEIGHT
from facesynth.export.recipe_text import recipe_from_text
from facesynth.inputs.source import MAX_PHOTOS, Source
from facesynth.methods import method_names

ALIGN = {"auto": True, "off": False}
LAYOUT_CHOICES = ("auto", *LAYOUT_NAMES)
EVERY_TILT = "all"


def add_job_flags(parser: ArgumentParser) -> None:
    """Add INPUT and all that decides a result. `facesynth.cli.work` reads them."""
    parser.usage = "%(prog)s [INPUT ...] [flags]"
    _add_input(parser)
    _add_parameters(parser)
    _add_edits(parser)


def add_overwrite(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--overwrite", action="store_true", help="Replace an earlier output, but never an input."
    )


def add_height(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--height",
        type=between(MIN_HEIGHT, MAX_HEIGHT),
        metavar="PIXELS",
        help="The height of a face. Default: that of the photos.",
    )


def source_from(args: Namespace) -> Source:
    return replace(Source(**_given(args, Source)), paths=tuple(args.paths))


def parameters_from(args: Namespace, base: Parameters = Parameters()) -> Parameters:
    """`base`, with the values of the flags that were given."""
    given = _given(args, Parameters)
    if "align" in given:
        given["align"] = ALIGN[given["align"]]
    return replace(base, **given)


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def between(low: int, high: int) -> Callable[[str], int]:
    """The type of a flag that takes a whole number within limits."""

    def integer(text: str) -> int:
        if not low <= int(text) <= high:
            raise ArgumentTypeError(f"must be between {low} and {high}, not {text}")
        return int(text)

    return integer


def number(text: str) -> float:
    """The type of a flag that takes a coordinate."""
    if not math.fabs(float(text)) <= 1e9:
        raise ArgumentTypeError(f"{text} is out of range")
    return float(text)


def _given(args: Namespace, kind: type[Source | Parameters]) -> dict[str, Any]:
    return {field.name: getattr(args, field.name) for field in fields(kind) if field.name in args}


def _add_input(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="INPUT",
        help="A folder, photos, a video or a saved project. Default: the built-in sample.",
    )
    add = parser.add_argument_group("Input", argument_default=SUPPRESS).add_argument
    add(
        "--key-frames",
        type=between(2, MAX_PHOTOS),
        metavar="N",
        help="Frames to take from a video or an animation. Default: as many as its motion needs.",
    )
    add("--trim", nargs=2, type=number, metavar=("START", "END"), help="Seconds of a clip to use.")
    times: dict[str, Any] = {"nargs": "+", "action": "extend", "type": number, "metavar": "SECONDS"}
    add("--frame-times", help="The frames to take, in place of those chosen.", **times)
    add("--add-frames", help="Frames to take as well.", **times)
    add("--swap-frames", help="Frames to take, each in place of the nearest key frame.", **times)
    add("--person", type=int, metavar="N", help="Pointing'04: who. Default: the first.")
    add("--series", type=int, metavar="N", help="Pointing'04: 1 or 2. Default: the first.")
    add(
        "--tilt",
        type=_tilt,
        metavar="DEGREES",
        help=f"Pointing'04: which turn, or '{EVERY_TILT}' for the whole grid. Default: 0.",
    )
    add("--full-frame", action="store_true", help="Pointing'04: do not crop to the head.")
    add("--face-crop", action="store_true", help="Pointing'04: crop to the face, not the head.")
    add(
        "--add",
        nargs="+",
        action="extend",
        type=Path,
        default=[],
        metavar="PATH",
        help="More photos, folders or videos, such as those to add to a project.",
    )
    add(
        "--reset",
        action="store_true",
        default=False,
        help="Start from the defaults, not from a project's parameters and edits.",
    )


def _add_parameters(parser: ArgumentParser) -> None:
    groups = {g: parser.add_argument_group(g.value, argument_default=SUPPRESS) for g in Group}
    groups[Group.LEARNING].add_argument(
        "--method",
        choices=method_names(),
        metavar="NAME",
        help=f"One of {', '.join(method_names())}. Default: {Parameters.method}.",
    )
    for name, spec in specs():
        default = getattr(Parameters, name)
        how: dict[str, Any]
        if name == "align":
            how, shown = {"choices": ALIGN}, "auto"
        elif isinstance(default, bool):
            how, shown = {"action": BooleanOptionalAction}, "on" if default else "off"
        else:
            how, shown = {"type": type(default), "metavar": "N"}, f"{default:g}"
        text = f"{spec.help} Default: {shown}{' px' * (spec.unit == 'px')}."
        groups[spec.group].add_argument(flag(name), help=text.replace("%", "%%"), **how)


def _add_edits(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("Edits", "A NAME is a photo's file name.")
    add, crops = group.add_argument, group.add_mutually_exclusive_group()
    crops.add_argument(
        "--crop",
        nargs=4,
        type=number,
        metavar=("LEFT", "TOP", "RIGHT", "BOTTOM"),
        help="The part of the frame to keep, in fractions of it from 0 to 1.",
    )
    crops.add_argument(
        "--fit-to-subject",
        action="store_true",
        help="Crop to the part that holds the subject in every photo.",
    )
    names: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    names |= {"type": _name, "metavar": "NAME"}
    add("--leave-out", help="Photos to do without.", **names)
    add("--bring-back", help="Photos never to set aside or merge.", **names)
    add("--mend", help="Photos whose spoiled part is to be taken from their neighbours.", **names)
    add("--layout", choices=LAYOUT_CHOICES, help="The shape of the map. Default: auto.")
    add("--keep-order", action="store_true", help="Take the photos in the order of their names.")
    add("--order", help="The photos in pose order, in place of the order found.", **names)
    recipes: dict[str, Any] = names | {"type": _recipe, "metavar": "RECIPE"}
    add("--force-in", help="Samples to keep, from the recipe column of --samples.", **recipes)
    add("--force-out", help="Samples to remove, likewise.", **recipes)


def _tilt(text: str) -> int | None:
    try:
        return None if text == EVERY_TILT else int(text)
    except ValueError:
        raise ArgumentTypeError(f"must be whole degrees or '{EVERY_TILT}', not {text}") from None


def _name(text: str) -> str:
    from facesynth.inputs.names import printable

    return printable(text)


def _recipe(text: str) -> Recipe:
    try:
        return recipe_from_text(text)
    except ValueError:
        raise ArgumentTypeError(f"{text} is not like 'photo=a.jpg&shift=2&flip=true'") from None
