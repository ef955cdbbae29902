"""How close faces come to hidden views of real clips and turntables, beside optical flow.

Every second view is hidden, each half in turn. The order is given, so only the motion is scored.
Each hidden view is compared with the best of 16 faces in its gap, in grey at up to 65,000 pixels.
"""

import argparse
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import av
import numpy as np
import PIL.Image
from scipy.stats import gmean

from benchmarks.hidden_views import error, sharpness
from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import grey, resized, shape_with
from facesynth.base.photos import Photo, PhotoSet
from facesynth.base.progress import silent
from facesynth.core.edits import Edits
from facesynth.core.parameters import Parameters
from facesynth.evaluation.models import Learner
from facesynth.evaluation.results import markdown
from facesynth.learning.model import Model
from facesynth.pose.layouts.line import Line
from facesynth.pose.posed_photos import PosedPhotos

SETS = {
    "turn.gif": slice(0, 23, 2),
    "orbit-books.mp4": slice(0, 49, 4),
    "orbit-dog.mp4": slice(0, 113, 8),
    "car": slice(0, 20),
    "webcam.mp4": slice(520, 731, 15),
    "orbit-mask.mp4": slice(0, 49, 4),
    "drone": slice(0, 36),
}
"""The frames that are used. The motion's constants were chosen on the first four sets."""
METHODS = ("motion", "flow", "fade")
SIDE, SCORED_PIXELS, STEPS = 640, 65_000, 16


def views_of(path: Path) -> list[Image]:
    if path.is_dir():
        images = [PIL.Image.open(file).convert("RGB") for file in sorted(path.iterdir())]
    else:
        with av.open(path) as clip:
            wanted = SETS[path.name]
            frames = islice(clip.decode(video=0), wanted.start, wanted.stop, wanted.step)
            images = [frame.to_image() for frame in frames]  # type: ignore[no-untyped-call]
    for image in images:
        image.thumbnail((SIDE, SIDE), PIL.Image.Resampling.LANCZOS)
    return [np.asarray(image) for image in images]


def scored(image: Image) -> Floats:
    pixels = min(SCORED_PIXELS, image[..., 0].size)
    return 255 * resized(grey(image), shape_with(pixels, image.shape))


def score(views: Sequence[Image], method: str) -> tuple[float, float]:
    """The mean error, and the mean sharpness over the truth's."""
    rows = []
    for first in (0, 1):
        photos = tuple(Photo(str(i), view) for i, view in enumerate(views[first::2]))
        posed = PosedPhotos(PhotoSet(photos), Line(tuple(range(len(photos)))))
        model = Model(Learner(posed, Parameters(), Edits()).learned(method, silent))
        for gap, hidden in enumerate(views[first + 1 : -1 : 2]):
            truth, line = scored(hidden), np.linspace(gap, gap + 1, STEPS + 1)
            faces = [scored(model.face(model.point_at(place)).image) for place in line]
            best = faces[int(np.argmin([error(face, truth) for face in faces]))]
            rows.append((error(best, truth), sharpness(best) / sharpness(truth)))
    mean_error, mean_sharpness = np.mean(rows, axis=0)
    return mean_error, mean_sharpness


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("footage", type=Path, help="The folder of clips and turntables.")
    parser.add_argument("--set", action="append", choices=SETS, help="It may repeat. Default: all.")
    args, table, ratios = parser.parse_args(), [], []
    for name in args.set or SETS:
        views = views_of(args.footage / name)
        ours, flow, fade = (score(views, method) for method in METHODS)
        ratios.append(ours[0] / flow[0])
        errors = [f"{each[0]:.1f}" for each in (ours, flow, fade)]
        table.append([f"`{name}`", *errors, f"{ratios[-1]:.2f}", f"{ours[1]:.3f} ({flow[1]:.3f})"])
    methods = [f"`{method}`" for method in METHODS]
    print(markdown(["Views", *methods, "Over `flow`", "Sharpness (`flow`)"], table))
    print(f"\nThe geometric mean of the error over `flow`'s is {gmean(ratios):.2f}.")


if __name__ == "__main__":
    main()
