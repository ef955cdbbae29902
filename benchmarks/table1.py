"""The paper's Table 1 on Pointing'04: head crop and full frame, under both protocols."""

import argparse
import time
from collections.abc import Sequence
from itertools import product
from pathlib import Path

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
FRAMES = {"Head crop": False, "Full frame": True}
CONDITIONS = {
    "Both": Parameters(),
    "Only Condition 1": Parameters(condition_2=False),
    "Only Condition 2": Parameters(condition_1=False),
    "Neither": Parameters(condition_1=False, condition_2=False),
}

Results = dict[tuple[str, Protocol], Summary]


def run(
    args: argparse.Namespace, frame: str, methods: Sequence[str], parameters: Parameters
) -> Results:
    everyone = people_in(Source((args.pointing04,), full_frame=FRAMES[frame]))
    jobs = {
        name: Job(load(source), parameters)
        for name, source in everyone.items()
        if not args.person or source.person in args.person
    }
    with Console() as console:
        scores = evaluate(jobs, methods, report=console.report, workers=args.workers)
    return {(summary.method, summary.protocol): summary for summary in summarize(scores)}


def table_1(args: argparse.Namespace) -> str:
    results = {frame: run(args, frame, args.method, Parameters()) for frame in FRAMES}
    columns = list(product(FRAMES, Protocol))
    methods = list(dict.fromkeys(method for method, _ in results["Head crop"]))
    rows = [
        [f"`{m}`", str(PUBLISHED.get(m, "")), *(results[f][m, p].mse_text for f, p in columns)]
        for m in methods
    ]
    errors = [PUBLISHED, *({m: results[f][m, p].mse for m in methods} for f, p in columns)]
    rows += [
        ratios("`paper` / its best baseline", errors, "paper", set(PUBLISHED) - {"paper"}),
        ratios("`paper` / `lsml-aux`", errors, "paper", {"lsml-aux"}),
        ratios("`motion` / `fade`", errors, "motion", {"fade"}),
        ratios("`motion` / the best other", errors, "motion", set(method_names()) - {"motion"}),
    ]
    counts = {f: next(iter(results[f].values())) for f in FRAMES}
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


def conditions(args: argparse.Namespace) -> str:
    methods = args.method or ["paper", "motion"]
    columns, rows = list(product(methods, Protocol)), []
    for label, parameters in CONDITIONS.items():
        results = run(args, "Head crop", methods, parameters)
        rows.append([label, *(results[column].mse_text for column in columns)])
    return markdown(["Head crop", *(f"`{m}`, {p}" for m, p in columns)], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("pointing04", type=Path, help="The folder of Person01 to Person15.")
    add("--person", type=int, action="append", help="It may repeat. Default: everyone.")
    add("--method", action="append", default=[], choices=method_names(), help="It may repeat.")
    add("--workers", type=int, help="Processes. Default: one per core.")
    add("--conditions", action="store_true", help="Instead, the error without each condition.")
    args, start = parser.parse_args(), time.perf_counter()
    print(conditions(args) if args.conditions else table_1(args))
    print(f"\nThis took {(time.perf_counter() - start) / 60:.1f} minutes.")


if __name__ == "__main__":
    main()
