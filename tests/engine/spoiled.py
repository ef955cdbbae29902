"""A turn of the rendered head, a.png to i.png, in which a cup hides the mouth in e.png."""

from functools import cache

import numpy as np

from benchmarks.spoilers import cup
from facesynth.base.photos import Loaded, Photo
from facesynth.core.edits import Edits
from facesynth.core.parameters import Parameters
from facesynth.learning.job import Job, finish
from tests.engine.heads import view

COVERED, REGION = cup(view(0), (54, 58), 60, np.random.default_rng(0))


@cache
def with_a_cup():
    views = dict(zip("abcdefghi", map(view, range(-60, 61, 15)), strict=True)) | {"e": COVERED}
    return Loaded(tuple(Photo(f"{name}.png", views[name]) for name in "ecgahdfbi"))


@cache
def learned(loaded=None, edits=Edits(), **parameters):
    quick = {"shifts": 3, "rotations": 1, "pixels": 2500, "turns": 1, "nods": 0, "patch": 5}
    return finish(Job(loaded or with_a_cup(), Parameters(**quick | parameters), edits))[0]
