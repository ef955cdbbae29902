"""How close synthesized faces come to views that were hidden, beside optical flow and cross-fade.

Every second view of a turn is hidden, each half in turn, which leaves gaps of 30 degrees. All is
compared in grey at 100 x 90. People do not turn evenly, so beside the midway frame of each gap the
best of 16 is scored.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed
from scipy.optimize import minimize, nnls
from skimage.metrics import structural_similarity

from benchmarks.pointing import sweep
from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import grey, resized
from facesynth.base.photos import Loaded, Photo
from facesynth.bust import render
from facesynth.core.parameters import Parameters
from facesynth.evaluation.models import models_of
from facesynth.evaluation.results import markdown
from facesynth.learning.job import Job

METHODS = ("motion", "flow", "fade")
PEOPLE = range(1, 16)
TILTS = (-60, -30, -15, 0, 15, 30, 60)


def small(image: Image) -> Floats:
    return 255 * resized(grey(image), (100, 90))


def error(a: Floats, b: Floats) -> float:
    return float(np.mean((a - b) ** 2))


def sharpness(picture: Floats) -> float:
    return float(np.hypot(*np.gradient(picture)).mean())


def score_turn(photos: Sequence[Photo]) -> list[list[tuple[float, ...]]]:
    """By hidden view and method: midway error, then the best frame's error, SSIM, sharpness."""
    rows = []
    for first in (0, 1):
        models = models_of(Job(Loaded(tuple(photos[first::2]))), METHODS)
        for gap, hidden in enumerate(photos[first + 1 : -1 : 2]):
            truth, row = small(hidden.pixels), []
            for model in (models[method] for method in METHODS):
                line = np.linspace(*model.state.embedding[gap : gap + 2], 17)
                faces = [small(model.face(point).image) for point in line]
                best = min(faces, key=lambda face: error(face, truth))
                likeness = structural_similarity(best, truth, data_range=255)
                sharp = sharpness(best) / sharpness(truth)
                row.append((error(faces[8], truth), error(best, truth), likeness, sharp))
            rows.append(row)
    return rows


def score_grid(rows: Sequence[Sequence[Photo]]) -> list[tuple[float, float]]:
    """Hide a chessboard. For each inner photo: the best face near it, and the best blend.

    Both are chosen by looking at the answer: a point on the map among the four neighbours, and
    any weights of those four.
    """
    shown = tuple(p for i, row in enumerate(rows) for p in row[i % 2 :: 2])
    model = models_of(Job(Loaded(shown), Parameters(keep_all=True)), ["motion"])["motion"]
    scores = []
    for i in range(1, len(rows) - 1):
        for j in range(1 + i % 2, len(rows[i]) - 1, 2):
            around = [rows[i][j - 1], rows[i][j + 1], rows[i - 1][j], rows[i + 1][j]]
            truth = small(rows[i][j].pixels)
            columns = np.array([small(photo.pixels).ravel() for photo in around]).T
            blend = error(columns @ nnls(columns, truth.ravel())[0], truth.ravel())

            def miss(point: Floats, truth: Floats = truth) -> float:
                return error(small(model.face(point).image), truth)

            places = model.state.embedding[[model.views.index[photo.name] for photo in around]]
            starts = sorted([*(places[::2] + places[1::2]) / 2, *places], key=miss)
            options = {"initial_simplex": starts[:3], "maxfev": 25}
            scores.append(
                (minimize(miss, starts[0], method="Nelder-Mead", options=options).fun, blend)
            )
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pointing04", type=Path, help="The folder of Person01 to Person15.")
    root, parallel = parser.parse_args().pointing04, Parallel(-1)
    bust = [Photo(str(pan), render(pan, height=288)) for pan in range(-90, 91, 15)]
    sets = {
        "Level": [sweep(root, person) for person in PEOPLE],
        "Tilt −30°": [sweep(root, person, -30) for person in PEOPLE],
        "Tilt +30°": [sweep(root, person, 30) for person in PEOPLE],
        "Full frame": [sweep(root, person, full_frame=True) for person in PEOPLE],
        "Rendered head": [bust],
    }
    table = []
    for name, turns in sets.items():
        ours, flow, fade = np.concatenate(parallel(map(delayed(score_turn), turns))).mean(axis=0)
        errors = [f"{method[0]:.0f} / {method[1]:.0f}" for method in (ours, flow, fade)]
        looks = [f"{ours[k]:.3f} ({flow[k]:.3f})" for k in (2, 3)]
        table.append([name, *errors, f"{ours[1] / flow[1]:.2f}", *looks])
    methods = [f"`{method}`, midway / best" for method in METHODS]
    print(
        markdown(
            ["Views", *methods, "Best over `flow`", "SSIM (`flow`)", "Sharpness (`flow`)"],
            table,
        )
    )

    grids = ([sweep(root, person, tilt) for tilt in TILTS] for person in PEOPLE)
    ours, blend = np.concatenate(parallel(map(delayed(score_grid), grids))).T
    print(
        f"\nOn the grids, {len(ours)} hidden photos: {ours.mean():.0f} against {blend.mean():.0f} "
        f"for the best blend of four neighbours, lower for {(ours < blend).mean():.0%} of them."
    )


if __name__ == "__main__":
    main()
