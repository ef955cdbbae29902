"""From a recipe to its picture, at any size and in grey or colour."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple, cast

import cv2
import numpy as np

from facesynth.base.imaging import Picture
from facesynth.base.photos import Box
from facesynth.core.recipes import Recipe
from facesynth.core.transformation import Learned, Rigid, Transformation
from facesynth.core.transformations.turn import Turn
from facesynth.flow.layers import Layer
from facesynth.flow.morph import Motion
from facesynth.shape.head import HeadShape


class Frame(NamedTuple):
    """What a rigid transformation needs to know of a picture."""

    centre: tuple[float, float]
    """The middle of the focus, as x and y in pixels."""
    zoom: float
    """Its pixels to one of the learning size."""


@dataclass(frozen=True, eq=False)
class Renderer(Generic[Picture]):
    """Carries recipes out on the photos at one size."""

    photo: Callable[[int], Picture]
    index: Mapping[str, int]
    """The photos' numbers, by name."""
    focus: Box
    """The part of these pictures that learning attends to, and that the motion covers."""
    learning_width: int
    motion: Motion | None
    head: HeadShape | None

    def render(self, recipe: Recipe) -> Picture:
        picture = self.photo(self.index[recipe.photo])
        for step in recipe.steps:
            if isinstance(step, Learned):
                picture = step.apply(picture, recipe, self)
        return moved_rigidly(picture, recipe.steps, self.learning_width, self.focus)

    def between(self, shares: Mapping[str, float]) -> Picture:
        """The view that the named photos make up in these shares."""
        assert self.motion
        numbered = {self.index[name]: share for name, share in shares.items()}
        pictures = {i: self.photo(i) for i in numbered}
        return self.motion.render(numbered, pictures, self.focus)

    def nodded(self, picture: Picture, recipe: Recipe, degrees: float) -> Picture:
        """The picture of a recipe's photo or turn, with the head raised by that much."""
        assert self.head
        if not (recipe.partner and self.motion):
            nodding = self.head.nodding(self.index[recipe.photo], degrees)
        else:
            shares = {
                self.index[name]: s for name, s in recipe.step(Turn).shares(recipe.photo).items()
            }
            surface = self.head.surface(shares, self.motion.backward_flows(shares))
            nodding = surface.nodding(np.radians(degrees))
        return nodding.apply([Layer.still(picture, nodding.gain.shape)], self.focus)


def moved_rigidly(
    picture: Picture, steps: Iterable[Transformation], learning_width: int, focus: Box = Box()
) -> Picture:
    """Apply the rigid ones of these steps to (height, width, ...). Borders repeat the edge."""
    rigid = [step for step in steps if isinstance(step, Rigid) and step]
    if not rigid:
        return picture
    height, width = picture.shape[:2]
    x = (focus.left + focus.right) / 2 * width - 0.5
    y = (focus.top + focus.bottom) / 2 * height - 0.5
    frame = Frame((x, y), (focus.right - focus.left) * width / learning_width)
    matrix = np.eye(3)
    for step in rigid:
        matrix[:2] = np.asarray(step.matrix(frame)) @ matrix
    moved = cv2.warpAffine(picture, matrix[:2], (width, height), borderMode=cv2.BORDER_REPLICATE)
    return cast(Picture, moved)
