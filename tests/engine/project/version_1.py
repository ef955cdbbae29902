"""The version 1 files that every release must open: five reduced views of the built-in sample.

Release 0.1.0 saved them with these settings, and their `faces` beside them. They are never remade.
"""

from pathlib import Path

import numpy as np

from facesynth.base.photos import Box
from facesynth.core.bookmarks import Bookmark
from facesynth.core.edits import Edits
from facesynth.core.parameters import Parameters
from facesynth.core.recipes import Recipe
from facesynth.core.transformations.shift import Shift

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
