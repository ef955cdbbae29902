"""How near nods from one level turn come to real photos at 15 degrees up and down.

Each tilted photo is compared with the best of a grid of faces from all over the map, in grey at
100 x 90 without the lowest fifth. Sitters lean as they nod, so a face may slide by 12 pixels. The
baseline is the best level photo, rotated in the picture's plane by up to 30 degrees.
"""

import argparse
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path

import cv2
import numpy as np

from benchmarks.pointing import sweep
from facesynth import FaceManifold
from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import grey, resized
from facesynth.bust import render
from facesynth.core.rendering import moved_rigidly
from facesynth.core.transformations.rotation import Rotation

PANS = range(-90, 91, 15)
SHAPE, ROWS, SLIDE = (100, 90), 80, 12
GRID = 37, 13


def small(image: Image) -> Floats:
    return 255 * resized(grey(image), SHAPE)


def error(faces: Sequence[Image], truths: Sequence[Image]) -> float:
    padded = [np.pad(small(face), SLIDE, "edge")[: ROWS + 2 * SLIDE] for face in faces]
    least = [
        min(cv2.matchTemplate(face, truth[:ROWS], cv2.TM_SQDIFF).min() for face in padded)
        for truth in map(small, truths)
    ]
    return float(np.mean(least)) / (ROWS * SHAPE[1])


def measure(name: str, turn_at: Callable[[int], Sequence[Image]]) -> Floats:
    """Print the errors of the nods and of the baseline, (2,), and the pans that were found."""
    level, truths = turn_at(0), [photo for tilt in (-15, 15) for photo in turn_at(tilt)[2:-2]]
    manifold = FaceManifold(align=False, keep_all=True).fit(level)
    kept, model = manifold.embedding_[manifold.kept_], manifold.result_.model
    assert model
    points = list(product(*map(np.linspace, kept.min(axis=0), kept.max(axis=0), GRID)))
    rotations = product(level, range(-30, 31, 5))
    rotated = [moved_rigidly(photo, [Rotation(angle)], SHAPE[1]) for photo, angle in rotations]
    errors = np.array(
        [error(f, truths) for f in (list(manifold.inverse_transform(points)), rotated)]
    )
    pans = np.sort(model.axes.pans).round().astype(int).tolist() if model.axes else []
    print(f"{name:>13}: nods {errors[0]:6.1f}, rotated {errors[1]:6.1f}, pans {pans}", flush=True)
    return errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pointing04", nargs="?", type=Path, help="Without it, the rendered head.")
    parser.add_argument("--people", type=int, nargs="+", default=range(1, 16))
    args = parser.parse_args()
    if not args.pointing04:
        measure("Rendered head", lambda tilt: [render(pan, tilt, height=288) for pan in PANS])
        return

    def of_person(person: int) -> Floats:
        return measure(
            f"Person {person}",
            lambda tilt: [p.pixels for p in sweep(args.pointing04, person, tilt)],
        )

    nods, rotated = np.mean([of_person(person) for person in args.people], axis=0)
    print(f"Mean: nods {nods:.1f}, rotated {rotated:.1f}, ratio {nods / rotated:.2f}")


if __name__ == "__main__":
    main()
