"""FaceSynth's speed beside what one would use instead, measured in the same run."""

import argparse
import os
import subprocess
import sys
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import product
from multiprocessing import active_children, get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import PIL.Image

from benchmarks import window
from benchmarks.clips import ffmpeg
from facesynth.base.photos import Loaded, Photo
from facesynth.base.progress import silent
from facesynth.bust import render
from facesynth.core.edits import Edits
from facesynth.core.parameters import Parameters
from facesynth.core.snapshot import Snapshot
from facesynth.core.transformations.rotation import Rotation
from facesynth.evaluation.results import markdown
from facesynth.export.animation import save_animation, sweep
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source
from facesynth.learning.job import Job, finish
from facesynth.learning.loop import linked
from facesynth.methods.paper.embedding import embed_by_ltsa

Row = tuple[str, str, str, str]
METHODS = ("paper", "motion")
GRIDS = (4, 8, 12)
MINTERPOLATE = (
    "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,format=yuv420p,tpad=stop=2:stop_mode=clone,"
    "minterpolate=fps=24:mi_mode=mci:mc_mode=aobmc -frames:v 97 -crf 17 -preset veryfast"
)
COMMANDS = (
    "learn",
    "learn --out a.facesynth --overwrite",
    "face a.facesynth --out a.png --overwrite",
    "sweep --out a.gif --overwrite",
    "evaluate --method motion",
)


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
    return work, f"{shown(ours)}, {theirs / ours:.2f}× as fast", f"{peer}: {shown(theirs)}", target


def changes(job: Job, state: Snapshot) -> dict[str, Job]:
    """Under `paper`, the low threshold sets off a run of removals that lasts many iterations."""
    low = float(np.quantile(state.residuals[state.kept], 0.95))
    some = np.flatnonzero(state.kept & (state.samples.kinds == Rotation.kind))[:10]
    edits = Edits(forced_out=frozenset(state.samples.recipes[i] for i in some))
    thresholds = {"a threshold of 1.5": 1.5, "one that 5% more fail": low}
    return {"an edit": replace(job, edits=edits)} | {
        name: replace(job, parameters=replace(job.parameters, threshold=threshold))
        for name, threshold in thresholds.items()
    }


def relearning(job: Job) -> float:
    """After a fresh learn with the defaults, so that no other change has warmed anything up."""
    earlier = finish(Job(job.loaded, Parameters(method=job.parameters.method)))[0]
    start = time.perf_counter()
    finish(job, earlier=earlier)
    return time.perf_counter() - start


def sweep_rows(root: Path, first_maps: dict[str, window.Figures]) -> Iterator[Row]:
    from sklearn.manifold import LocallyLinearEmbedding
    from umap import UMAP

    sweeps = [load(Source((root,), person=person)) for person in window.PEOPLE]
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
        yield against(f"Learning 13 photos, `{method}`", first, "The same", ltsa, "1.3×")
        for when in "warm", "cold":
            work, wait = f"First face, {when}, `{method}`", first_maps[method][f"{when} face"]
            yield against(work, wait, "The same", ltsa, "3.3×")
        changed = [changes(result.job, model.state) for result, model in learned[method]]
        for change in changed[0]:
            again = median(relearning(each[change]) for each in changed)
            work = f"Relearning after {change}, `{method}`"
            yield against(work, again, "First learn", first, "3×")

    umap = UMAP()
    fit = seconds([partial(umap.fit, samples.pixels) for samples in sets[:3]])
    for method, waits in first_maps.items():
        work = f"First map on screen, `{method}`"
        yield against(work, waits["warm map"], "A warm UMAP fit", fit, "2×")
        yield against(
            "The same, as the window's first work", waits["cold map"], "The same", fit, ""
        )
    inverse = seconds([partial(umap.inverse_transform, [at]) for at in umap.embedding_[::80]])
    for method in METHODS:
        # No point comes twice, so nothing is served from a cache.
        points = [(model, model.point_at(p)) for _, model in learned[method] for p in (2.3, 8.6)]
        click = seconds([partial(model.face, point, 100) for model, point in points])
        yield against(f"Click to face, 100 px, `{method}`", click, "UMAP's inverse", inverse, "20×")
    _, model = finish(Job(load(Source())))
    large = seconds([partial(model.face, model.point_at(p)) for p in np.arange(0.3, 12)])
    yield "A face 512 px high, `motion`", shown(large), "", "16 ms"


def at_scale(small: Loaded, large: Loaded, method: str) -> tuple[float, float, float, float]:
    """Seconds for the small set, for the large one cold and warm, and peak megabytes.

    For a process of its own. The memory is its own peak and that of each worker process.
    """
    parameters = Parameters(method=method)
    few = seconds(5 * [partial(finish, Job(small, parameters))])
    times = []
    for _ in range(2):
        start = time.perf_counter()
        finish(Job(large, parameters))
        times.append(time.perf_counter() - start)
    workers = active_children()
    peak = sum(map(peak_kilobytes, (os.getpid(), *(worker.pid for worker in workers))))
    for worker in workers:
        worker.terminate()
    return few, times[0], times[1], peak / 1024


def peak_kilobytes(process: int | None) -> int:
    """As Linux counts it."""
    return int(Path(f"/proc/{process}/status").read_text().partition("VmHWM:")[2].split()[0])


def scale_rows(root: Path) -> Iterator[Row]:
    def head(count: int) -> Loaded:
        pans = np.linspace(-90, 90, count)
        return Loaded(tuple(Photo(f"{pan:.1f}", render(pan, height=288)) for pan in pans))

    people = [Source((root,), person=person) for person in GRIDS]
    cases = {
        "A 93-photo grid": [(load(who), load(replace(who, tilt=None))) for who in people],
        "A turn of 130 photos": [(head(13), head(130))],
    }
    for (name, pairs), method in product(cases.items(), METHODS):
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
            runs = [fresh.submit(at_scale, small, large, method) for small, large in pairs]
            few, cold, warm, peak = np.transpose([run.result() for run in runs])
        ratios = " to ".join(dict.fromkeys(f"{f(warm / few):.1f}" for f in (np.min, np.max)))
        measured = f"{shown(median(warm))} ({shown(median(cold))} cold), {ratios}× as long"
        beside = f"13 photos: {shown(median(few))}"
        yield f"{name}, `{method}`", f"{measured}, {peak.max():.0f} MB", beside, "10×"


def command_rows() -> Iterator[Row]:
    def python(*arguments: str) -> float:
        run = partial(subprocess.run, [sys.executable, *arguments], capture_output=True, check=True)
        return seconds(3 * [run])

    bare = f"Bare Python: {shown(python('-c', ''))}"
    yield "`facesynth --help`", shown(python("-m", "facesynth.cli", "--help")), bare, "No numpy"
    with TemporaryDirectory() as folder:
        for command in COMMANDS:
            words = [f"{folder}/{word}" if "." in word else word for word in command.split()]
            yield f"`facesynth {command}`", shown(python("-m", "facesynth.cli", *words)), "", ""


def animation_rows() -> Iterator[Row]:
    """The built-in sample's 97 frames as an MP4, by the same encoder and settings."""
    photos = load(Source())
    animation = sweep(finish(Job(photos))[1], 8)
    with TemporaryDirectory() as folder:
        for number, photo in enumerate(photos.photos):
            PIL.Image.fromarray(photo.pixels).save(f"{folder}/{number}.png")
        out = Path(folder, "turn.mp4")
        peer = partial(ffmpeg, "-r", 3, "-i", f"{folder}/%d.png", *MINTERPOLATE.split(), out)
        command = [sys.executable, "-m", "facesynth.cli", "sweep", "--out", out, "--overwrite"]
        works = {
            "An MP4 of a learned map": partial(save_animation, animation, out, overwrite=True),
            "`facesynth sweep` to an MP4": partial(subprocess.check_output, command),
        }
        theirs = seconds(3 * [peer])
        for name, work in works.items():
            yield against(name, seconds(3 * [work]), "ffmpeg's minterpolate", theirs, "3×")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pointing04", type=Path, help="The folder of Person01 to Person15.")
    root = parser.parse_args().pointing04
    warnings.simplefilter("ignore")
    # A child process starts with its parent's peak memory, so UMAP comes last.
    others = [*window.rows(root), *command_rows(), *animation_rows()]
    first_maps = {method: window.first_maps(method, root) for method in METHODS}
    large = list(scale_rows(root))
    rows = [*sweep_rows(root, first_maps), *large, *others]
    print(markdown(["Work", "Measured", "Beside", "Target"], rows))


if __name__ == "__main__":
    main()
