"""The version 1 files that every release must open: five reduced views of the built-in sample.

`python -m tests.engine.project.version_1` made them. A release has to open them, not remake them.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np

from facesynth.base.imaging import resized
from facesynth.base.photos import Box, Loaded
from facesynth.core.bookmarks import Bookmark
from facesynth.core.edits import Edits
from facesynth.core.parameters import Parameters
from facesynth.core.recipes import Recipe
from facesynth.core.transformations.shift import Shift
from facesynth.export.pictures import save_picture
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source
from facesynth.learning.job import Job, finish
from facesynth.project import save_project

FOLDER = Path(__file__).parent / "data"
METHODS = ("motion", "paper")
SETTINGS = {"pixels": 1600, "shifts": 3, "rotations": 3, "turns": 2, "patch": 7, "centres": 10}
EDITS = Edits(
    crop=Box(0.0, 0.0, 1.0, 0.9),
    left_out=frozenset({"bust_09.jpg"}),
    forced_out=frozenset({Recipe("bust_06.jpg", Shift(2.0))}),
)
BOOKMARK = Bookmark("Zoë's view", Parameters(threshold=1.5), (0.5, -0.25), (-1.0, -2.0, 3.0, 4.0))


def faces(model):
    return np.hstack([model.face(model.point_at(at)).image for at in (0.5, 1.25, 2.75)])


def main():
    photos = load(Source()).photos[4:9]
    loaded = Loaded(tuple(replace(p, pixels=resized(p.pixels, (64, 58))) for p in photos))
    for method in METHODS:
        result, model = finish(Job(loaded, Parameters(method=method, **SETTINGS), EDITS))
        path = FOLDER / f"version-1-{method}.facesynth"
        save_project(result, path, bookmarks=[BOOKMARK], overwrite=True)
        save_picture(faces(model), path.with_suffix(".png"), overwrite=True)


if __name__ == "__main__":
    main()
