"""Run a command at each stated limit and just past it, under a cap on memory and time.

It needs a Unix, and a few gigabytes of temporary files.
"""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import av
import cv2
import numpy as np

from facesynth.base.arrays import Image
from facesynth.base.imaging import resized
from facesynth.core.parameters import specs
from facesynth.evaluation.results import markdown
from facesynth.export.limits import MAX_FRAMES, MAX_HEIGHT
from facesynth.inputs.loading import load
from facesynth.inputs.source import MAX_MEGAPIXELS, MAX_PHOTOS, MAX_VIDEO_MINUTES, Source
from facesynth.learning.job import Job, finish

CAP_BYTES = 4 * 2**30
CAP_SECONDS = 600
"""Of processor time, over all cores."""


def write_inputs(folder: Path) -> None:
    model = finish(Job(load(Source())))[1]

    def face(position: float, height: int, width: int) -> Image:
        return resized(model.face(model.point_at(position)).image, (height, width))[..., ::-1]

    for name in ("many", "large", "videos"):
        (folder / name).mkdir()
    for i, position in enumerate(np.linspace(0, model.gaps, MAX_PHOTOS)):
        cv2.imwrite(str(folder / "many" / f"{i}.jpg"), face(position, 1024, 922))
    cv2.imwrite(str(folder / "one more.jpg"), face(0.1, 1024, 922))
    side = int(1000 * MAX_MEGAPIXELS**0.5)
    for i, name in enumerate(("large/0.jpg", "large/1.png", "large/2.jpg", "too large.png")):
        cv2.imwrite(str(folder / name), face(5 + i, side + 20 * (i == 3), side))
    turn = [face(position, 640, 576) for position in np.linspace(0, model.gaps, 600)]
    for name, seconds in (("long", -1), ("too long", 10)):
        count = 30 * (60 * MAX_VIDEO_MINUTES + seconds)
        with av.open(folder / "videos" / f"{name}.mp4", "w") as video:
            stream = video.add_stream("libx264", 30, {"preset": "ultrafast"})
            stream.codec_context.height, stream.codec_context.width = turn[0].shape[:2]
            for i in range(count):
                frame = av.VideoFrame.from_ndarray(turn[i * len(turn) // count], "bgr24")
                video.mux(stream.encode(frame))
            video.mux(stream.encode())


def cases() -> Iterator[tuple[str, list[str]]]:
    """What is tried, and the command's arguments."""
    yield f"{MAX_PHOTOS} photos, 1,024 px", ["learn", "many"]
    yield "The same, `paper`", ["learn", "many", "--method", "paper"]
    yield "One more", ["learn", "many", "one more.jpg"]
    yield f"3 photos of {MAX_MEGAPIXELS} megapixels", ["learn", "large"]
    yield "A larger one", ["learn", "too large.png"]
    yield f"{MAX_VIDEO_MINUTES} minutes of video, 640 px", ["learn", "videos/long.mp4"]
    yield "A longer one", ["learn", "videos/too long.mp4"]
    highest = [
        f"--{name.replace('_', '-')}={spec.limits[1]}"
        for name, spec in specs()
        if spec.limits and name != "threshold"
    ]
    yield "Each size and count at its highest", ["learn", *highest]
    yield "The same, `paper`", ["learn", *highest, "--method", "paper"]
    yield "Too many samples", ["learn", "many", "--turns", "15", "--pixels", "40000"]
    steps = (MAX_FRAMES - 1) // 12
    for suffix in (".gif", ".mp4"):
        out = ["sweep", "--out", f"long{suffix}", "--height", "256"]
        yield f"{12 * steps + 1:,} frames, 256 px, `{suffix}`", [*out, f"--steps={steps}"]
    yield "More frames", ["sweep", "--out", "longer.gif", f"--steps={steps + 1}"]
    yield f"A GIF {MAX_HEIGHT:,} px high", ["sweep", "--out", "tall.gif", f"--height={MAX_HEIGHT}"]


def capped(arguments: list[str], folder: Path) -> tuple[str, str, str]:
    """The outcome, the time and the peak memory of a command."""

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (CAP_SECONDS, CAP_SECONDS))

    start, command = time.perf_counter(), [sys.executable, "-m", "facesynth.cli", *arguments]
    with TemporaryFile("w+") as said:
        child = subprocess.Popen(command, stdout=said, stderr=said, cwd=folder, preexec_fn=cap)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        said.seek(0)
        text = said.read()
    outcome = {0: "Done", 1: "Refused", 2: "Refused"}.get(child.returncode)
    if outcome is None or "Traceback" in text or "memory" in text:
        outcome = f"Failed: {text[-200:]!r}"
    print(arguments, text[-200:], file=sys.stderr)
    return outcome, f"{time.perf_counter() - start:.1f} s", f"{usage.ru_maxrss / 1024:,.0f} MB"


def main() -> None:
    with TemporaryDirectory() as scratch:
        # A child process starts with its parent's peak memory, so the parent makes nothing large.
        with ProcessPoolExecutor(1, get_context("spawn")) as maker:
            maker.submit(write_inputs, Path(scratch)).result()
        rows = [(name, *capped(arguments, Path(scratch))) for name, arguments in cases()]
    print(markdown(("Input", "Outcome", "Time", "Peak memory"), rows))


if __name__ == "__main__":
    main()
