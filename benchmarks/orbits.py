"""How well the subject stays in place when a camera that circles it also shakes or drifts."""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path

import av
import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import with_side
from facesynth.base.photos import WORKING_SIDE, Photo
from facesynth.base.progress import silent
from facesynth.prepare.camera import Lock, choose_lock
from facesynth.prepare.frame import Placement
from facesynth.prepare.steps import prepare

CLIPS = {"orbit-books.mp4": 48, "orbit-dog.mp4": 112, "orbit-mask.mp4": 48}
"""The last frame of each clip's first pass."""
HEAD = 0.5, 0.3
"""About where each clip has the head: across and down, as shares of the frame."""
CAMERAS = {"As filmed": (0, 0), "Shaken": (0.06, 0), "Drifts right": (0, 0.12), "Left": (0, -0.12)}
"""Shake and drift, as shares of the frame."""


def first_pass(clip: Path, count: int = 13) -> list[Image]:
    """Evenly spaced frames, at the working size."""
    wanted = np.linspace(0, CLIPS[clip.name], count).round()
    with av.open(clip) as container:
        frames = zip(range(CLIPS[clip.name] + 1), container.decode(video=0), strict=False)
        return [
            with_side(np.asarray(frame.to_image()), WORKING_SIDE)
            for i, frame in frames
            if i in wanted
        ]


def unsteady(
    images: Sequence[Image], shake: float, drift: float, seed: int = 0
) -> tuple[list[Image], list[Floats]]:
    """Film them again, with shake in shift, roll (radians) and scale, and an even drift.

    Also return the (3, 3) matrices that take old pixels to new ones.
    """
    rng = np.random.default_rng(seed)
    height, width = images[0].shape[:2]
    filmed, transforms = [], []
    for image, along in zip(images, np.linspace(-drift, drift, len(images)), strict=True):
        across, down, roll, scale = shake * rng.uniform(-1, 1, 4)
        move = cv2.getRotationMatrix2D((width / 2, height / 2), np.degrees(roll), 1 + scale / 2)
        move[:, 2] += (across + along) * width, (down + along / 3) * height
        moved = cv2.warpAffine(image, move, (width, height), borderMode=cv2.BORDER_REFLECT)
        filmed.append(np.asarray(moved))
        transforms.append(np.vstack([move, [0, 0, 1]]))
    return filmed, transforms


def track(
    point: tuple[float, float],
    shape: tuple[int, ...],
    transforms: Sequence[Floats],
    lock: Lock | None,
) -> Floats:
    """(photos, 2): what a point of the steadied frame shows, in % of the first film's long side."""
    placements = lock.placements if lock else [Placement()] * len(transforms)
    pixel = point[0] * shape[1], point[1] * shape[0], 1
    seen = [
        np.linalg.solve(transform, [*(at.matrix(shape, shape) @ pixel), 1])[:2]
        for transform, at in zip(transforms, placements, strict=True)
    ]
    return np.asarray(100 * np.array(seen) / max(shape))


def spread(points: Floats) -> float:
    """The mean distance of (photos, 2) from their centre."""
    return float(np.linalg.norm(points - points.mean(axis=0), axis=1).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("footage", type=Path, help="the folder of clips")
    parser.add_argument("--frames", type=int, default=13)
    arguments = parser.parse_args()
    print("| Clip | Camera | Locked on | Head's wander before (%) | After | Preparation (ms) |")
    print("|---|---|---|--:|--:|--:|")
    for name in CLIPS:
        images = first_pass(arguments.footage / name, arguments.frames)
        shape = images[0].shape
        # Wander is measured from where the head is held in the clip as it was filmed.
        held = track(HEAD, shape, [np.eye(3)] * len(images), choose_lock(images, silent))
        for camera, (shake, drift) in CAMERAS.items():
            filmed, transforms = unsteady(images, shake, drift)
            lock = choose_lock(filmed, silent)
            before, after = (
                spread(track(HEAD, shape, transforms, at) - held) for at in (None, lock)
            )
            on = "Nothing" if not lock else "Subject" if lock.is_on_subject else "What is rigid"
            start = time.perf_counter()
            prepare([Photo(str(index), image) for index, image in enumerate(filmed)])
            taken = 1000 * (time.perf_counter() - start)
            print(f"| {name} | {camera} | {on} | {before:.1f} | {after:.1f} | {taken:.0f} |")


if __name__ == "__main__":
    main()
