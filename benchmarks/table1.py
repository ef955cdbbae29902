"""The paper's Table 1 on Pointing'04: face crop, head crop and full frame, under both protocols."""

import argparse
import time
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Any

from facesynth.cli.console import Console
from facesynth.core.parameters import Parameters
from facesynth.evaluation.experiment import evaluate, people_in
from facesynth.evaluation.protocol import Protocol
from facesynth.evaluation.results import Summary, markdown, summarize
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source
from facesynth.learning.job import Job
from facesynth.methods import method_names

PUBLISHED = {
    "lsml-sparse": 481.69,
    "lle": 660.43,
    "lgga": 577.33,
    "lsml-aux": 258.46,
    "paper": 175.58,
}
FRAMES: dict[str, dict[str, Any]] = {
    "face": {"face_crop": True},
    "head": {},
    "full": {"full_frame": True},
}
ABLATIONS = {
    "Default": Parameters(),
    "Without Condition 1": Parameters(condition_1=False),
    "Without Condition 2": Parameters(condition_2=False),
    "Without either": Parameters(condition_1=False, condition_2=False),
    "Without auxiliary samples": Parameters(shifts=1, rotations=1, flips=False),
    "Without flips": Parameters(flips=False),
}

Results = dict[tuple[str, Protocol], Summary]


def run(
    args: argparse.Namespace, frame: str, methods: Sequence[str], parameters: Parameters
) -> Results:
    everyone = people_in(Source((args.pointing04,), **FRAMES[frame]))
    jobs = {
        name: Job(load(source), parameters)
        for name, source in everyone.items()
        if not args.person or source.person in args.person
    }
    with Console() as console:
        scores = evaluate(jobs, methods, report=console.report, workers=args.workers)
    return {(summary.method, summary.protocol): summary for summary in summarize(scores)}


def table_1(args: argparse.Namespace) -> str:
    frames = args.frame or list(FRAMES)
    results = {frame: run(args, frame, args.method, Parameters()) for frame in frames}
    columns = list(product(frames, Protocol))
    methods = list(dict.fromkeys(method for method, _ in results[frames[0]]))
    rows = [
        [f"`{m}`", str(PUBLISHED.get(m, "")), *(results[f][m, p].mse_text for f, p in columns)]
        for m in methods
    ]
    errors = [PUBLISHED, *({m: results[f][m, p].mse for m in methods} for f, p in columns)]
    baselines = set(PUBLISHED) - {"paper"}
    rows += [
        ratios("`refined` / `fade`", errors, "refined", {"fade"}),
        ratios("`refined` / the paper's best baseline", errors, "refined", baselines),
        ratios("`refined` / `paper`", errors, "refined", {"paper"}),
        ratios("`paper` / its best baseline", errors, "paper", baselines),
        ratios("`paper` / `lsml-aux`", errors, "paper", {"lsml-aux"}),
        ratios("`motion` / `fade`", errors, "motion", {"fade"}),
        ratios("`motion` / the best other", errors, "motion", set(method_names()) - {"motion"}),
    ]
    counts = {f: next(iter(results[f].values())) for f in frames}
    sizes = "; ".join(f"{f}: {s.photos} photos of {s.people} people" for f, s in counts.items())
    table = markdown(["Method", "Published", *(f"{f}, {p}" for f, p in columns)], rows)
    return f"{table}\n\nMean squared error ± its standard deviation across people. {sizes}."


def ratios(label: str, errors: list[dict[str, float]], method: str, rivals: set[str]) -> list[str]:
    """A row of one method's error over the lowest of its rivals', where all were measured."""
    cells = (
        f"{e[method] / min(e[r] for r in rivals):.2f}" if {method, *rivals} <= set(e) else ""
        for e in errors
    )
    return [label, *cells]


def ablations(args: argparse.Namespace) -> str:
    methods = args.method or ["refined", "paper"]
    columns, rows = list(product(args.frame or ["face"], methods, Protocol)), []
    for label, parameters in ABLATIONS.items():
        results = {frame: run(args, frame, methods, parameters) for frame in args.frame or ["face"]}
        rows.append([label, *(results[f][m, p].mse_text for f, m, p in columns)])
    return markdown(["", *(f"`{m}`, {f}, {p}" for f, m, p in columns)], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("pointing04", type=Path, help="The folder of Person01 to Person15.")
    add("--person", type=int, action="append", help="It may repeat. Default: everyone.")
    add("--method", action="append", default=[], choices=method_names(), help="It may repeat.")
    add("--workers", type=int, help="Processes. Default: one per core.")
    add("--frame", action="append", choices=FRAMES, help="It may repeat. Default: all three.")
    add("--ablations", action="store_true", help="Instead, the error without each ingredient.")
    args, start = parser.parse_args(), time.perf_counter()
    print(ablations(args) if args.ablations else table_1(args))
    print(f"\nThis took {(time.perf_counter() - start) / 60:.1f} minutes.")


if __name__ == "__main__":
    main()
