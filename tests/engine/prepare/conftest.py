"""Small scenes, made from the built-in sample."""

from importlib.resources import files

import cv2
import numpy as np
import pytest
from PIL import Image

from facesynth.base.photos import Photo


@pytest.fixture(scope="session")
def turn():
    """The 13 views of the bust, on its plain backdrop."""
    paths = sorted((files("facesynth_resources") / "sample").glob("*.jpg"))
    return [Photo(p.name, np.asarray(Image.open(p).resize((216, 240)))) for p in paths]


@pytest.fixture(scope="session")
def room(turn):
    """Seven of those views, in rows 100 to 200 and columns 280 to 370 of a cluttered 360 × 480."""
    rng = np.random.default_rng(0)
    clutter = np.full((360, 480, 3), 120, np.uint8)
    for _ in range(300):
        corner = rng.integers(-20, 480, 2)
        opposite = corner + rng.integers(5, 50, 2)
        cv2.rectangle(clutter, corner, opposite, rng.integers(30, 210, 3).tolist(), -1)
    photos = []
    for photo in turn[::2]:
        pixels = cv2.GaussianBlur(clutter, (0, 0), 0.7)
        pixels[100:200, 280:370] = cv2.resize(photo.pixels, (90, 100), interpolation=cv2.INTER_AREA)
        photos.append(Photo(photo.name, pixels + rng.integers(0, 5, pixels.shape, np.uint8)))
    return photos
