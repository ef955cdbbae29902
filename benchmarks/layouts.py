"""Whether turntables are rings, grids keep their rows, and gaps that are too wide are caught."""

import argparse
import re
from pathlib import Path

import numpy as np

from benchmarks.handheld import PEOPLE
from benchmarks.pointing import sweep
from benchmarks.turntables import is_true_circle, rotating_letter
from facesynth.base.photos import Loaded, Photo
from facesynth.core.parameters import Parameters
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source
from facesynth.learning.job import Job, arrange, finish

GAPS = {"60° across the front": (4, 8), "60° at the side": (0, 4), "30°": (5, 7)}


def arranged(images, rng=None):
    """The views of these images, each named by its number, and shuffled if `rng` is given."""
    order = rng.permutation(len(images)) if rng else range(len(images))
    return arrange(Job(Loaded(tuple(Photo(str(i), images[i]) for i in order))))


def circle(images, rng=None):
    views = arranged(images, rng)
    order = [int(views.photos.names[i]) for i in views.layout.order]
    is_right = views.layout.is_closed and len(order) == len(images) and is_true_circle(order)
    return "Ring in true order" if is_right else f"Wrong: a {views.layout.name} of {len(order)}"


def has_its_rows(photos, rng=None):
    """Whether the median heights of the seven full rows are in the order of their tilts."""
    views = arranged([photo.pixels for photo in photos], rng)
    if views.layout.is_path:
        return False
    names = (photos[int(number)].name for number in views.photos.names)
    tilts = np.array([int(re.search(r"[+-]\d+", name)[0]) for name in names])
    rows = [np.median(views.layout.poses[tilts == tilt, 1]) for tilt in np.unique(tilts)[1:-1]]
    return bool((np.diff(rows) > 0).all())


def is_caught(photos):
    _, model = finish(Job(Loaded(photos), Parameters(shifts=1, rotations=1, flips=False)))
    return bool(model.state.doubted_links)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds pointing04/ and footage/")
    data, rng = parser.parse_args().data, np.random.default_rng(0)
    circles = {f"A letter in {count} rotations": rotating_letter(count) for count in (24, 72)}
    for name in "car", "drone":
        circles[name] = [photo.pixels for photo in load(Source((data / "footage" / name,))).photos]
    print("| Set | In capture order | Shuffled |\n|---|---|---|")
    for name, images in circles.items():
        print(f"| {name} | {circle(images)} | {circle(images, rng)} |", flush=True)
    root = data / "pointing04"
    grids = [load(Source((root,), person=person, tilt=None)).photos for person in PEOPLE]
    counts = (sum(has_its_rows(grid, shuffle) for grid in grids) for shuffle in (None, rng))
    print("| Grids with every row in place |", *(f"{n} of {len(grids)} |" for n in counts))

    print("\n| Gap | Shown as unreliable |\n|---|--:|")
    turns = [sweep(root, person) for person in PEOPLE]
    for name, ends in GAPS.items():
        caught = sum(is_caught(tuple(turn[i] for i in ends)) for turn in turns)
        print(f"| {name} | {caught} of {len(turns)} |")


if __name__ == "__main__":
    main()
