"""FaceSynth's speed beside what one would use instead, measured in the same run."""

import argparse
import resource
import subprocess
import sys
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks import window
from facesynth.bust import render
from facesynth.edits import Edits
from facesynth.evaluation.results import markdown
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source
from facesynth.job import Job, finish
from facesynth.parameters import Parameters
from facesynth.photos import Loaded, Photo
from facesynth.progress import silent
from facesynth.recipes import Kind

Row = tuple[str, str, str, str]
METHODS = ("paper", "motion")
PEOPLE = (2, 4, 6, 8, 10, 12, 14)


def seconds(works: Sequence[Callable[[], object]]) -> float:
    """The median time of these calls, after one more of the first to warm up."""
    times = []
    for work in (works[0], *works):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times[1:])


def shown(duration: float) -> str:
    return f"{duration:.2f} s" if duration >= 0.2 else f"{1000 * duration:.3g} ms"


def against(work: str, ours: float, peer: str, theirs: float, target: str) -> Row:
    return work, f"{shown(ours)}, {theirs / ours:.1f}× faster", f"{peer}: {shown(theirs)}", target


def sweep_rows(root: Path) -> Iterator[Row]:
    from sklearn.manifold import LocallyLinearEmbedding
    from umap import UMAP

    from facesynth.paper.embedding import embed_by_ltsa
    from facesynth.pipeline import linked
    from facesynth.snapshot import Snapshot

    sweeps = [load(Source((root,), person=person)) for person in PEOPLE]
    jobs = {m: [Job(photos, Parameters(method=m)) for photos in sweeps] for m in METHODS}
    learned = {m: [finish(job) for job in jobs[m]] for m in METHODS}
    sets = [model.samples for _, model in learned["paper"]]
    peer = LocallyLinearEmbedding(n_neighbors=16, method="ltsa", random_state=0)
    ltsa = seconds([partial(peer.fit, samples.pixels) for samples in sets])

    def embed(i: int) -> None:
        embed_by_ltsa(linked(Snapshot.start(replace(sets[i]), Parameters())), silent)

    ours = seconds([partial(embed, i) for i in range(len(sets))])
    yield against("Embedding 650 samples, with neighbours", ours, "scikit-learn LTSA", ltsa, "4×")
    for method in METHODS:
        first = seconds([partial(finish, job) for job in jobs[method]])
        yield against(f"Learning 13 photos, `{method}`", first, "The same", ltsa, "1×, goal 2×")
        stricter, edited = [], []
        for result, model in learned[method]:
            job, state = result.job, model.state
            worst = float(np.quantile(state.residuals[state.kept], 0.95))
            lower = replace(job, parameters=replace(job.parameters, threshold=worst))
            some = np.flatnonzero(state.kept & (state.samples.kinds == Kind.ROTATE))[:10]
            edits = Edits(forced_out=frozenset(state.samples.recipes[i] for i in some))
            stricter.append(partial(finish, lower, earlier=result))
            edited.append(partial(finish, replace(job, edits=edits), earlier=result))
        for change, works in (("a lower threshold", stricter), ("an edit", edited)):
            work = f"Relearning after {change}, `{method}`"
            yield against(work, seconds(works), "First learn", first, "3×")

    umap = UMAP()
    fit = seconds([partial(umap.fit, samples.pixels) for samples in sets[:3]])
    yield "A warm UMAP fit of 650 samples", "", shown(fit), ""
    inverse = seconds([partial(umap.inverse_transform, [at]) for at in umap.embedding_[::80]])
    for method in METHODS:
        # No point comes twice, so nothing is served from a cache.
        points = [(model, model.point_at(p)) for _, model in learned[method] for p in (2.3, 8.6)]
        click = seconds([partial(model.face, point, 100) for model, point in points])
        yield against(f"Click to face, 100 px, `{method}`", click, "UMAP's inverse", inverse, "20×")
    _, model = finish(Job(load(Source())))
    large = seconds([partial(model.face, model.point_at(p)) for p in np.arange(0.3, 12)])
    yield "A face 512 px high, `motion`", shown(large), "", "16 ms"


def at_scale(small: Loaded, large: Loaded, method: str) -> tuple[float, float, int, float]:
    """Seconds for each, the large one's samples, and peak megabytes. For a process of its own."""
    parameters = Parameters(method=method)
    few = seconds(3 * [partial(finish, Job(small, parameters))])
    start = time.perf_counter()
    _, model = finish(Job(large, parameters))
    many = time.perf_counter() - start
    return few, many, len(model.samples), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def scale_rows(root: Path) -> Iterator[Row]:
    def head(count: int) -> Loaded:
        pans = np.linspace(-90, 90, count)
        return Loaded(tuple(Photo(f"{pan:.1f}", render(pan, height=288)) for pan in pans))

    person = Source((root,), person=8)
    cases = {
        "A 93-photo grid": (load(person), load(replace(person, tilt=None))),
        "A turn of 130 photos": (head(13), head(130)),
    }
    for name, (small, large) in cases.items():
        for method in METHODS:
            with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                few, many, count, peak = fresh.submit(at_scale, small, large, method).result()
            measured = f"{shown(many)}, {many / few:.0f}× as long, {peak:.0f} MB"
            work = f"{name} ({count:,} samples), `{method}`"
            yield work, measured, f"13 photos: {shown(few)}", "15×, 2 GB"


def command_rows() -> Iterator[Row]:
    def python(*arguments: str) -> float:
        run = partial(subprocess.run, [sys.executable, *arguments], capture_output=True, check=True)
        return seconds(3 * [run])

    bare = f"Bare Python: {shown(python('-c', ''))}"
    yield "`facesynth --help`", shown(python("-m", "facesynth.cli", "--help")), bare, "No numpy"
    yield (
        "`facesynth learn`, built-in sample",
        shown(python("-m", "facesynth.cli", "learn")),
        "",
        "",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pointing04", type=Path, help="The folder of Person01 to Person15.")
    root = parser.parse_args().pointing04
    warnings.simplefilter("ignore")
    # A child process starts with its parent's peak memory, so UMAP comes last.
    others = [*window.rows(root), *command_rows()]
    large = list(scale_rows(root))
    print(markdown(["Work", "Measured", "Beside", "Target"], [*sweep_rows(root), *large, *others]))


if __name__ == "__main__":
    main()
