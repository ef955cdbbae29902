"""The built-in sample, made small enough to learn in a moment."""

from dataclasses import replace
from functools import cache

import numpy as np

from facesynth.base.imaging import resized
from facesynth.base.photos import Loaded
from facesynth.core.edits import Edits
from facesynth.core.parameters import Parameters
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source
from facesynth.learning.job import Job, finish

QUICK = Parameters(pixels=900, shifts=3, rotations=3, turns=2, patch=5, centres=8, align=False)
QUICK_FLAGS = [
    *("--pixels", "900", "--shifts", "3", "--rotations", "3", "--turns", "2"),
    *("--patch", "5", "--centres", "8", "--align", "off"),
]


@cache
def small_photos():
    """Five photos, from -30 to +30 degrees, whose sides are both odd."""
    photos = load(Source()).photos[4:9]
    return Loaded(tuple(replace(photo, pixels=resized(photo.pixels, (71, 63))) for photo in photos))


@cache
def learned(method="motion", edits=Edits()):
    """A result and its model."""
    return finish(Job(small_photos(), replace(QUICK, method=method), edits))


def assert_same_faces(a, b):
    for point in (*map(a.point_at, (0, 0.4, 1.5)), a.state.embedding.max(axis=0)):
        np.testing.assert_array_equal(a.face(point).image, b.face(point).image)
