"""How still the background is, once Pointing'04 sweeps are made hand-held and steadied again."""

import argparse
import tempfile
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from benchmarks.pointing import sweep
from facesynth.base.arrays import Floats
from facesynth.base.photos import Photo
from facesynth.base.progress import silent
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source
from facesynth.pose.graph import link_views
from facesynth.pose.ordering import find_layout
from facesynth.prepare.camera import Lock, choose_lock
from facesynth.prepare.frame import Placement
from facesynth.prepare.steps import prepare

SHIFT, ROLL, SCALE, EXPOSURE = 0.05, 4.0, 0.06, 0.15
SIZES = (0.8, 1.0, 1.5, 2.0)
FORMATS = ("jpg", "png", "webp", "tiff", "bmp")
PEOPLE = range(1, 16)


def hand_held(
    photos: Sequence[Photo], rng: np.random.Generator, sizes: Sequence[float] = SIZES
) -> tuple[list[Photo], list[Floats]]:
    """Shake each photo. Also return the 3 × 3 matrices that take old pixels to new ones."""
    shaken, transforms = [], []
    for photo in photos:
        height, width = photo.pixels.shape[:2]
        across, down, roll, scale, exposure = rng.uniform(-1, 1, 5)
        shake = cv2.getRotationMatrix2D((width / 2, height / 2), ROLL * roll, 1 + SCALE * scale)
        shake[:, 2] += SHIFT * across * width, SHIFT * down * height
        size = rng.choice(sizes)
        enlarge = np.array([[size, 0, (size - 1) / 2], [0, size, (size - 1) / 2], [0, 0, 1]])
        transform = enlarge @ np.vstack([shake, [0, 0, 1]])
        pixels = cv2.warpAffine(
            photo.pixels,
            transform[:2],
            (round(size * width), round(size * height)),
            flags=cv2.INTER_CUBIC,
            borderMode=cv2.BORDER_REPLICATE,
        )
        pixels = cv2.convertScaleAbs(pixels, alpha=1 + EXPOSURE * exposure)
        shaken.append(Photo(photo.name, np.asarray(pixels)))
        transforms.append(transform)
    return shaken, transforms


def background_motion(
    photos: Sequence[Photo],
    transforms: Sequence[Floats],
    lock: Lock | None,
    shape: tuple[int, ...],
) -> float:
    """How far points at the frame's sides wander, on average, in pixels of the unshaken photos."""
    height, width = shape[:2]
    placements = lock.placements if lock else [Placement()] * len(photos)
    points = np.array([(x * width, y * height, 1) for x in (0.1, 0.9) for y in (0.1, 0.5, 0.9)]).T
    seen = np.array(
        [
            np.linalg.solve(
                shake, np.vstack([at.matrix(shape, photo.pixels.shape), [0, 0, 1]]) @ points
            )
            for photo, shake, at in zip(photos, transforms, placements, strict=True)
        ]
    )
    return float(np.linalg.norm(seen - seen.mean(axis=0), axis=1).mean())


def through_files(photos: Sequence[Photo], rng: np.random.Generator) -> list[Photo]:
    """The photos in the same order, after saving in mixed formats under shuffled names."""
    names = [f"IMG_{number:04d}.{rng.choice(FORMATS)}" for number in rng.permutation(len(photos))]
    with tempfile.TemporaryDirectory() as folder:
        for name, photo in zip(names, photos, strict=True):
            options = {"quality": 90} if name.endswith(("jpg", "webp")) else {}
            Image.fromarray(photo.pixels).save(Path(folder, name), None, **options)
        read = {photo.name: photo for photo in load(Source((Path(folder),))).photos}
    return [read[name] for name in names]


def trial(turn: Sequence[Photo], rng: np.random.Generator) -> tuple[float, float, bool]:
    """Background motion before and after steadying, and whether the order comes back right."""
    shaken, transforms = hand_held(turn, rng)
    photos = through_files(shaken, rng)
    lock = choose_lock([photo.pixels for photo in photos], silent)
    shape = turn[0].pixels.shape
    before, after = (background_motion(photos, transforms, at, shape) for at in (None, lock))
    prepared = prepare(sorted(photos, key=lambda photo: photo.name))
    found = [prepared.names[index] for index in find_layout(link_views(prepared.focused)).order]
    return before, after, [photo.name for photo in photos] in (found, found[::-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pointing", type=Path, help="the Pointing'04 folder")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rng = np.random.default_rng(arguments.seed)
    print("| Frame | Motion before (px) | After, median | After, worst | Right order |")
    print("|---|--:|--:|--:|--:|")
    for frame, whole in (("Head crop", False), ("Full frame", True)):
        sweeps = (sweep(arguments.pointing, person, full_frame=whole) for person in PEOPLE)
        before, after, right = np.array([trial(photos, rng) for photos in sweeps]).T
        motion = f"{np.median(before):.1f} | {np.median(after):.1f} | {after.max():.1f}"
        print(f"| {frame} | {motion} | {right.sum():.0f} of {len(right)} |")


if __name__ == "__main__":
    main()
