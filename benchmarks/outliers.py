"""How many spoiled photos are removed, how many good ones are lost, and what removal is worth."""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.handheld import PEOPLE, hand_held
from benchmarks.pointing import face_box, sweep
from benchmarks.spoilers import SPOILERS
from facesynth.base.imaging import grey
from facesynth.base.photos import Loaded, Photo
from facesynth.core.edits import Edits
from facesynth.core.parameters import Parameters
from facesynth.learning.job import Job, arrange, finish

LOCAL = ("hand", "hair", "cup", "flare")
NO_EXTRAS = {"shifts": 1, "rotations": 1, "flips": False}
"""They shape no face along the path, and take time."""


def spoiled(root, person, kinds, rng):
    """The person's turn with a spoiler of each kind, by position, and where each photo changed."""
    photos, regions = list(sweep(root, person)), {}
    for at, kind in kinds.items():
        photo = photos[at]
        if kind == "stranger":
            other = sweep(root, int(rng.choice([p for p in PEOPLE if p != person])))[at].pixels
            pixels, region = other, np.ones(other.shape[:2], bool)
        else:
            pixels, region = SPOILERS[kind](photo.pixels, *face_box(root, person, photo.name), rng)
        photos[at], regions[photo.name] = Photo(photo.name, pixels), region
    return photos, regions


def cases(rng):
    for kind in (*SPOILERS, "stranger"):
        yield kind, {int(rng.integers(1, 12)): kind}
    yield "at an end", {int(rng.choice([0, 12])): rng.choice([*LOCAL, "shake"])}
    places = rng.choice(np.arange(1, 12), 2, replace=False).tolist()
    yield "two in a turn", dict(zip(places, rng.choice([*LOCAL, "shake"], 2), strict=True))


def clean(root, person, rng):
    level = sweep(root, person)
    for tilt in (-60, -30, 0, 30, 60):
        yield "13 photos, five tilts", sweep(root, person, tilt)
    for photos in level, sweep(root, person, 30):
        yield "Gaps of 30°", photos[::2]
        yield "Gaps of 30°", photos[1::2]
    yield "Full frame", sweep(root, person, full_frame=True)
    yield "Hand-held", hand_held(level, rng)[0]
    yield "A lone view, 90° from the rest", level[:7] + level[-1:]


def removed_from(photos, rng):
    shuffled = tuple(photos[i] for i in rng.permutation(len(photos)))
    return {photo.name for photo in arrange(Job(Loaded(shuffled))).outliers}


def errors(photos, truth, region):
    """Inside the region, at the spoiled pose: with the photo kept, removed, and mended."""
    found = []
    for keep_all, mended in (True, ()), (False, ()), (False, [truth.name]):
        parameters = Parameters(keep_all=keep_all, align=False, **NO_EXTRAS)
        _, model = finish(Job(Loaded(tuple(photos)), parameters, Edits(mended=frozenset(mended))))
        face = model.face(model.state.embedding[model.views.numbers[truth.name]]).image
        found.append(np.mean((255 * (grey(face) - grey(truth.pixels)))[region] ** 2))
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pointing", type=Path, help="the Pointing'04 folder")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    root, rng = arguments.pointing, np.random.default_rng(arguments.seed)
    found, lost, scores = defaultdict(list), defaultdict(list), defaultdict(list)
    for person in PEOPLE:
        truths = {photo.name: photo for photo in sweep(root, person)}
        for case, kinds in cases(rng):
            photos, regions = spoiled(root, person, kinds, rng)
            removed = removed_from(photos, rng)
            found[case] += [name in removed for name in regions]
            lost["Beside a spoiled photo"].append(len(removed - regions.keys()))
            if case == LOCAL[person % len(LOCAL)]:
                ((name, region),) = regions.items()
                scores[case].append(errors(photos, truths[name], region))
        for case, photos in clean(root, person, rng):
            lost[case].append(len(removed_from(photos, rng)))

    print("| Spoiler | Planted | Removed |\n|---|--:|--:|")
    for case, trials in found.items():
        print(f"| {case} | {len(trials)} | {sum(trials)} |")
    print("\n| Good photos | Sets | Removed |\n|---|--:|--:|")
    for case, counts in lost.items():
        print(f"| {case} | {len(counts)} | {sum(counts)} |")
    print("\n| Spoiler | Turns | Kept | Removed | Mended |\n|---|--:|--:|--:|--:|")
    scores["All"] = [row for rows in scores.values() for row in rows]
    for case, rows in scores.items():
        print(
            f"| {case} | {len(rows)} | " + " | ".join(f"{e:.0f}" for e in np.mean(rows, 0)) + " |"
        )


if __name__ == "__main__":
    main()
