"""Learn every second photo of each Pointing'04 turn, and place the rest and other people's."""

import argparse
import time
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.handheld import PEOPLE, hand_held
from benchmarks.outliers import NO_EXTRAS
from benchmarks.pointing import sweep
from facesynth.base.photos import Loaded
from facesynth.core.parameters import Parameters
from facesynth.learning.job import Job, finish
from facesynth.project.placing import Placer

PAN_STEP = 15
STRANGERS_EACH = 1
"""Photos of every other person of the group, at random poses."""


def timed(placer, photos, judged):
    """The photos as placed, and the processor's milliseconds for each."""
    start = time.process_time()
    placed = placer.place(photos, judged=judged)
    return placed, 1000 * (time.process_time() - start) / len(photos)


def measure(photos, strangers):
    """Each figure, with the values that it is the mean of."""
    learned, others = photos[::2], photos[1::2]
    result, model = finish(Job(Loaded(tuple(learned)), Parameters(**NO_EXTRAS)))
    placer, threshold = Placer(result), Parameters.photo_threshold
    placed, unjudged = timed(placer, others, judged=False)  # With the work that is done once.
    yield "ms a photo, placed", [unjudged]

    order = [model.views.photos.names[i] for i in model.views.layout.order]
    stops = [order.index(photo.name) if photo.name in order else np.nan for photo in learned]
    positions = np.array([model.position_of(each.point) for each in placed])
    shares = (positions - stops[:-1]) / np.diff(stops)
    yield "% between their true neighbours", 100.0 * ((shares > 0) & (shares < 1))
    yield "degrees from the labelled pan", 2 * PAN_STEP * np.abs(shares[np.isfinite(shares)] - 0.5)

    placed, judged = timed(placer, others, judged=True)
    yield "ms a photo, placed and scored", [judged]
    own = np.array([each.residual for each in placed])
    foreign = np.array([each.residual for each in placer.place(strangers)])
    yield "% of their own that are outliers", 100.0 * (own >= threshold)
    yield "% of other people's that are outliers", 100.0 * (foreign >= threshold)
    yield "% of those that score above all their own", 100.0 * (foreign > own.max())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pointing04", type=Path)
    parser.add_argument("--people", choices=("odd", "even"), nargs="+", default=("odd", "even"))
    parser.add_argument("--tilts", type=int, nargs="+", default=[0])
    parser.add_argument("--hand-held", action="store_true", help="Shake every photo first.")
    args = parser.parse_args()
    for group in args.people:
        figures, rng = defaultdict(list), np.random.default_rng(0)
        for tilt in args.tilts:
            turns = [sweep(args.pointing04, p, tilt) for p in PEOPLE[group == "even" :: 2]]
            if args.hand_held:
                turns = [hand_held(turn, rng)[0] for turn in turns]
            for turn in turns:
                others = (other for other in turns if other is not turn)
                strangers = [p for other in others for p in rng.choice(other, STRANGERS_EACH)]
                for name, values in measure(turn, strangers):
                    figures[name] += list(values)
        for name, values in figures.items():
            print(f"{group} people: {np.mean(values):5.1f} {name} (n = {len(values)})")


if __name__ == "__main__":
    main()
