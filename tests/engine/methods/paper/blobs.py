"""Photos of a known manifold: soft spots that move with the pose."""

from functools import partial

import numpy as np

from facesynth.base.photos import Photo, PhotoSet
from facesynth.core.parameters import Parameters
from facesynth.pose.layouts.line import Line
from facesynth.pose.layouts.ring import Ring
from facesynth.pose.layouts.sheet import Sheet
from facesynth.pose.posed_photos import PosedPhotos

SIDE = 48


def spots(x, y=0.0):
    """A spot at (x, y), each from -1 to 1, and a fainter one that moves half as far."""
    down, across = np.mgrid[-1 : 1 : SIDE * 1j, -1 : 1 : SIDE * 1j]
    first = np.exp(-((across - 0.5 * x) ** 2 + (down + 0.2 + 0.3 * y) ** 2) / 0.08)
    second = np.exp(-((across - 0.25 * x) ** 2 + (down - 0.5 + 0.15 * y) ** 2) / 0.05)
    return ((30 + 190 * first + 90 * second)[..., None] * (1, 0.9, 0.8)).round().astype(np.uint8)


def views_of(images, layout=Line):
    photos = tuple(Photo(str(i), image) for i, image in enumerate(images))
    return PosedPhotos(PhotoSet(photos), layout(tuple(range(len(photos)))))


def line(count=7):
    return views_of([spots(x) for x in np.linspace(-1, 1, count)])


def ring(count=10):
    angles = np.arange(count) * 2 * np.pi / count
    return views_of([spots(np.cos(a), np.sin(a)) for a in angles], Ring)


def sheet():
    places = np.array([(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)], float)
    places += np.random.default_rng(0).normal(0, 0.02, places.shape)
    return views_of([spots(*place / 2) for place in places], partial(Sheet, poses=places))


def small(method="paper", **changes):
    """Parameters that suit these photos, and are quick."""
    quick = {"pixels": 576, "shift_step": 0.5, "rotations": 3, "patch": 5, "centres": 12}
    return Parameters(method=method, **quick | changes)


def error(image, truth):
    return float(np.mean((image.astype(float) - truth) ** 2))
