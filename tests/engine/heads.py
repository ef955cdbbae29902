"""Small views of the rendered head, whose truth is exact, and models learned from them."""

from functools import cache

import numpy as np

from facesynth.base.photos import Loaded, Photo, PhotoSet
from facesynth.bust import render
from facesynth.core.edits import Edits
from facesynth.core.parameters import Parameters
from facesynth.learning.job import Job, finish

TURN = tuple(range(-90, 91, 30))
CIRCLE = tuple(range(0, 360, 24))
GRID = tuple((pan, tilt) for tilt in (-20, 0, 20) for pan in (-40, -20, 0, 20, 40))


@cache
def view(pose, mark=False):
    return render(*np.atleast_1d(pose), height=120, mark=mark)


def photos(poses, mark=False):
    """Shuffled, and named by number, so that only the pixels tell the pose."""
    shuffled = [poses[i] for i in np.random.default_rng(1).permutation(len(poses))]
    made = tuple(Photo(f"{n}.png", view(pose, mark)) for n, pose in enumerate(shuffled))
    return PhotoSet(made), shuffled


@cache
def learned(poses=TURN, mark=False, edits=Edits(), **parameters):
    """The model, and the pose of each of its photos."""
    photo_set, truth = photos(poses, mark)
    job = Job(Loaded(photo_set.photos), Parameters(**parameters), edits)
    return finish(job)[1], truth


def error(a, b):
    return np.mean((a.astype(float) - b) ** 2)
