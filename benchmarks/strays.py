"""How many planted strays are set aside, and how many photos of clean sets are by mistake."""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from benchmarks.handheld import PEOPLE, hand_held
from benchmarks.pointing import sweep
from facesynth.base.arrays import Image
from facesynth.base.photos import Photo
from facesynth.prepare.steps import prepare

TILTS = (-60, -30, -15, 0, 15, 30, 60)
REASONS = {
    "Another person": "someone",
    "Blank wall": "blank",
    "Upside down": "upside down",
    "Badly blurred": "blurred",
}


def planted(root: Path, person: int, rng: np.random.Generator) -> dict[str, list[Photo]]:
    """For each kind of stray, the person's sweep with one of that kind in place of a photo."""
    photos = list(sweep(root, person))
    victim = photos.pop(rng.integers(len(photos))).pixels
    others = sweep(root, int(rng.choice([other for other in PEOPLE if other != person])))
    wall = sweep(root, person, full_frame=True)[6].pixels[10:130, -50:-5]
    strays: dict[str, Image] = {
        "Another person": others[rng.integers(len(others))].pixels,
        "Blank wall": np.asarray(cv2.resize(wall, victim.shape[1::-1])),
        "Upside down": victim[::-1, ::-1].copy(),
        "Badly blurred": np.asarray(cv2.GaussianBlur(victim, (0, 0), rng.uniform(3, 8))),
    }
    return {kind: [*photos, Photo("stray", pixels)] for kind, pixels in strays.items()}


def clean(
    root: Path, person: int, rng: np.random.Generator
) -> Iterator[tuple[str, Sequence[Photo]]]:
    sweeps = {tilt: sweep(root, person, tilt) for tilt in TILTS}
    for photos in sweeps.values():
        yield "13 photos, each tilt", photos
        yield "Every second photo", photos[::2]
        yield "Every second photo", photos[1::2]
    yield "Full frame", sweep(root, person, full_frame=True)
    yield "Hand-held", hand_held(sweeps[0], rng)[0]
    yield "A gap of 90 degrees", sweeps[0][:7] + sweeps[0][-1:]
    yield "All tilts together", [photo for photos in sweeps.values() for photo in photos]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pointing", type=Path, help="the Pointing'04 folder")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rng = np.random.default_rng(arguments.seed)
    found, alarms = defaultdict(list), defaultdict(list)
    for person in PEOPLE:
        for kind, photos in planted(arguments.pointing, person, rng).items():
            reasons = {aside.photo.name: aside.reason for aside in prepare(photos).set_aside}
            reason = reasons.pop("stray", "")
            found[kind].append((bool(reason), REASONS[kind] in reason))
            alarms["Beside a stray"].append(len(reasons))
        for kind, turn in clean(arguments.pointing, person, rng):
            alarms[kind].append(len(prepare(turn).set_aside))

    print("| Stray | Planted | Set aside | With the right reason |\n|---|--:|--:|--:|")
    found["All"] = [trial for trials in found.values() for trial in trials]
    for kind, trials in found.items():
        aside, right = np.sum(trials, axis=0)
        print(f"| {kind} | {len(trials)} | {aside} | {right} |")
    print("\n| Photos that belong | Sets | Photos set aside |\n|---|--:|--:|")
    for kind, counts in alarms.items():
        print(f"| {kind} | {len(counts)} | {sum(counts)} |")


if __name__ == "__main__":
    main()
