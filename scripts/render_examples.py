"""Render the photos of File > Examples into the resources package."""

import shutil
from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np
from PIL import Image as Picture

from facesynth import bust
from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import as_bytes, blurred, resized
from facesynth.bust import studio
from facesynth.teaching.examples import EXAMPLES

HEIGHT = 360
SIDE = 256
"""Of the drawn examples, which are square."""


def hand_held() -> Iterator[Image]:
    """A turn in a room, with a camera that shakes, changes its exposure and adds noise."""
    rng = np.random.default_rng(0)
    spoilers = {3: with_card, 7: with_glare, 11: shaken}
    for number, pan in enumerate(range(-70, 71, 10)):
        photo = before_pictures(bust.render(pan, height=HEIGHT))
        photo = spoilers[number](photo) if number in spoilers else photo
        across, down, roll, exposure = rng.uniform(-1, 1, 4)
        height, width = photo.shape[:2]
        camera = cv2.getRotationMatrix2D((width / 2, height / 2), 2 * roll, 1.08)
        camera[:, 2] += 0.02 * width * across, 0.02 * height * down
        photo = cv2.warpAffine(photo, camera, (width, height), borderMode=cv2.BORDER_REPLICATE)
        yield as_bytes((1 + 0.08 * exposure) * photo + rng.normal(0, 3, (height, width, 1)))


def before_pictures(photo: Image) -> Image:
    """The studio's plain cloth would give steadying nothing to hold on to."""
    shape = photo.shape[0], photo.shape[1]
    is_wall = np.abs(photo.astype(int) - studio.to_image(studio.backdrop(shape), shape)).max(2) < 6
    wall, rng = photo.copy(), np.random.default_rng(1)
    for _ in range(60):
        corner = rng.uniform(-0.1, 1, 2) * shape[::-1]
        box = np.array([corner, corner + rng.uniform(15, 60, 2)], int).tolist()
        colour = rng.uniform(90, 200) + rng.uniform(-25, 25, 3) + (-15, 0, 15)
        cv2.rectangle(wall, box[0], box[1], colour.tolist(), cv2.FILLED)
    share = blurred(is_wall.astype(np.float32), 0.7)[..., None]
    return as_bytes(photo + share * (wall.astype(np.float32) - photo))


def with_card(photo: Image) -> Image:
    return cv2.rectangle(photo.copy(), (95, 175), (160, 235), (70, 150, 90), cv2.FILLED)


def with_glare(photo: Image) -> Image:
    streak = np.zeros(photo.shape[:2], np.float32)
    cv2.ellipse(streak, (165, 150), (70, 24), 30, 0, 360, 0.85, cv2.FILLED)
    return as_bytes(photo + blurred(streak, 9)[..., None] * (255.0 - photo))


def shaken(photo: Image) -> Image:
    return np.asarray(cv2.filter2D(photo, -1, np.eye(21) / 21))


def look_around() -> Iterator[Image]:
    """Row by row, there and back, as a person would sit for it."""
    for row, tilt in enumerate((20, 0, -20)):
        for pan in range(-40, 41, 20)[:: (-1) ** row]:
            yield bust.render(pan, tilt, height=HEIGHT)


def lighting() -> Iterator[Image]:
    for lamp in range(-30, 121, 15):
        yield bust.render(0, height=HEIGHT, lamp=lamp)


def digit() -> Iterator[Image]:
    page = np.full((4 * SIDE, 4 * SIDE, 3), 245, np.uint8)
    font, scale, stroke = cv2.FONT_HERSHEY_SIMPLEX, SIDE / 10, SIDE // 3
    (width, height), _ = cv2.getTextSize("2", font, scale, stroke)
    cv2.putText(
        page,
        "2",
        (2 * SIDE - width // 2, 2 * SIDE + height // 2),
        font,
        scale,
        (30, 40, 90),
        stroke,
    )
    for angle in range(0, 360, 15):
        turn = cv2.getRotationMatrix2D((2 * SIDE, 2 * SIDE), angle, 1)
        turned = cv2.warpAffine(page, turn, page.shape[:2], borderMode=cv2.BORDER_REPLICATE)
        yield resized(np.asarray(turned), (SIDE, SIDE))


def shape() -> Iterator[Image]:
    """A star on a grid of places, over squared paper that shows that the camera is still."""
    corners = np.exp(0.2j * np.pi * np.arange(10)) * np.resize([-0.22j, -0.11j], 10)
    paper = np.full((4 * SIDE, 4 * SIDE, 3), 245, np.uint8)
    for line in range(SIDE // 4, 4 * SIDE, SIDE // 2):
        paper[line : line + 6] = paper[:, line : line + 6] = 205, 215, 230
    for y, x in product(np.linspace(0.35, 0.65, 5), repeat=2):
        points: Floats = (4 * SIDE * (corners + x + 1j * y)).view(float).reshape(-1, 2)
        page = cv2.fillPoly(paper.copy(), [points.round().astype(np.int32)], (225, 120, 30))
        yield resized(np.asarray(page), (SIDE, SIDE))


MAKERS = {
    "hand-held": hand_held,
    "look-around": look_around,
    "lighting": lighting,
    "digit": digit,
    "shape": shape,
}

if __name__ == "__main__":
    for example in EXAMPLES:
        for folder in example.source.paths:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            for number, photo in enumerate(MAKERS[example.folder](), start=1):
                Picture.fromarray(photo).save(folder / f"{number:02}.jpg", quality=88)
