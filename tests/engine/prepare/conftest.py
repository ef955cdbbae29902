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


def clutter(rng, width):
    wall = np.full((360, width, 3), 120, np.uint8)
    for _ in range(300 * width // 480):
        corner = rng.integers(-20, (width, 480))
        opposite = corner + rng.integers(5, 50, 2)
        cv2.rectangle(wall, corner, opposite, rng.integers(30, 210, 3).tolist(), -1)
    return cv2.GaussianBlur(wall, (0, 0), 0.7)


@pytest.fixture(scope="session")
def room(turn):
    """Seven of those views, in rows 100 to 200 and columns 280 to 370 of a cluttered 360 × 480."""
    rng = np.random.default_rng(0)
    wall, photos = clutter(rng, 480), []
    for photo in turn[::2]:
        pixels = wall.copy()
        pixels[100:200, 280:370] = cv2.resize(photo.pixels, (90, 100), interpolation=cv2.INTER_AREA)
        photos.append(Photo(photo.name, pixels + rng.integers(0, 5, pixels.shape, np.uint8)))
    return photos


@pytest.fixture(scope="session")
def followed(turn):
    """All 13, in rows 80 to 280 and columns 150 to 330, while the clutter passes behind them."""
    wall, images = clutter(np.random.default_rng(1), 660), []
    for step, photo in enumerate(turn):
        pixels = wall[:, 14 * step : 14 * step + 480].copy()
        pixels[80:280, 150:330] = cv2.resize(photo.pixels, (180, 200), interpolation=cv2.INTER_AREA)
        images.append(pixels)
    return images
