"""How soon a 1080p clip gives its first face, beside the time that ffmpeg takes to decode it.

The clips are made here: the built-in head, turning and hand-held, with a sensor's grain. Give paths
to measure your own as well. Needs ffmpeg on the PATH.
"""

import argparse
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import PIL.Image

from facesynth.bust import render
from facesynth.evaluation.results import markdown
from facesynth.inputs.loading import load
from facesynth.learning.job import Job, run

SECONDS, VIEWS = 10, 100
PATHS = {
    "turn": lambda share: (140 * share - 70, 0),
    "look around": lambda share: (55 * np.sin(6 * np.pi * share), 22 * np.sin(2 * np.pi * share)),
}
ENCODINGS = {
    "H.264": "-c:v libx264 -preset veryfast -b:v 16M -g 30 -pix_fmt yuv420p",
    "HEVC": "-c:v libx265 -preset ultrafast -b:v 10M -g 30 -x265-params log-level=none",
}
"""At the bit rates of phones."""
CASES = ("turn", "H.264"), ("turn", "HEVC"), ("look around", "H.264")
FILMING = (
    "scale=-2:1120,pad=1960:1120:(ow-iw)/2,fillborders=left=480:right=480,framerate=30,"
    "crop=1920:1080:20+18*sin(1.3*t):20+14*sin(1.7*t),format=yuv420p,noise=alls=5:allf=t"
)


def ffmpeg(*words: object) -> None:
    subprocess.run(["ffmpeg", "-v", "error", "-y", *map(str, words)], check=True)


def made_clip(folder: Path, path: str, encoding: str) -> Path:
    """What the folder holds already is not made again."""
    clip, views = folder / f"{path}, {encoding}.mp4", folder / path
    if not views.exists():
        views.mkdir()
        for index, share in enumerate(np.linspace(0, 1, VIEWS)):
            PIL.Image.fromarray(render(*PATHS[path](share), height=280)).save(
                views / f"{index}.png"
            )
    if not clip.exists():
        source = "-r", VIEWS / SECONDS, "-i", views / "%d.png"
        ffmpeg(*source, "-vf", FILMING, *ENCODINGS[encoding].split(), clip)
    return clip


def first_face(clip: Path) -> None:
    model = next(result.model for result in run(Job(load(clip))) if result.model)
    model.face(model.point_at(0.5))


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def measured(clip: Path, repeats: int) -> list[str]:
    """The first reading also warms up. The three take turns, so that a busy moment hits all."""
    count = len(load(clip).photos)
    works = (
        partial(ffmpeg, "-i", clip, "-f", "null", "-"),
        partial(load, clip),
        partial(first_face, clip),
    )
    rounds = [[seconds(work) for work in works] for _ in range(repeats)]
    times = [median(column) for column in zip(*rounds, strict=True)]
    return [clip.name, str(count), *(f"{t:.2f} s" for t in times), f"{times[2] / times[0]:.1f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", nargs="*", type=Path)
    parser.add_argument("--keep", type=Path, help="A folder in which to keep the clips made here.")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        clips = [*(made_clip(folder, *case) for case in CASES), *args.clips]
        rows = [measured(clip, args.repeats) for clip in clips]
    print(markdown(["Clip", "Frames", "ffmpeg", "Key frames", "First face", "Ratio"], rows))


if __name__ == "__main__":
    main()
