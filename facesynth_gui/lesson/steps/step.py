"""What every step has in common."""

from typing import ClassVar

import numpy as np
from PyQt6.QtWidgets import QWidget

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import cut
from facesynth.core.faces import Face
from facesynth.core.recipes import Recipe
from facesynth.inspection.heat import portrait
from facesynth.inspection.style import STYLES
from facesynth.learning.model import Model
from facesynth.teaching.materials import Materials
from facesynth.teaching.text import Words
from facesynth_gui.lesson.controls import Slider
from facesynth_gui.lesson.drawings import Piece
from facesynth_gui.lesson.gallery import Tile
from facesynth_gui.lesson.stage import Stage
from facesynth_gui.views.parts import row

PICTURE_HEIGHT = 480


class Step:
    """It is built on its first visit, and keeps its controls as they were left."""

    key: ClassVar[str]
    """Its table in the lesson's text."""

    def __init__(self, stage: Stage, materials: Materials, words: Words) -> None:
        self.stage, self.materials, self.words = stage, materials, words
        self.controls = QWidget()
        self.controls.setLayout(row(*self.build(), spacing=22))
        stage.add_controls(self.controls)

    @classmethod
    def is_ready(cls, materials: Materials) -> bool:
        return True

    def build(self) -> list[QWidget]:
        """Make the controls."""
        raise NotImplementedError

    def enter(self) -> None:
        """Show this step."""
        self.controls.show()

    def leave(self) -> None:
        self.controls.hide()
        for slider in self.controls.findChildren(Slider):
            slider.sweeping.stop()

    def as_photo(self, position: float) -> str:
        """A position along the turn, numbered as the photos are."""
        return self.stage.words("photo", number=f"{position + 1:.1f}")


class MapStep(Step):
    """A step on the user's photos, with their map and pictures beside it."""

    gallery_share: ClassVar[int] = 42

    def __init__(self, stage: Stage, materials: Materials, words: Words) -> None:
        assert materials.course
        self.course, self.model = materials.course, materials.course.model
        self.samples, self.order = self.model.samples, self.model.views.layout.order
        self.aspect = self.samples.shape[1] / self.samples.shape[0]
        self.chart = stage.chart
        self.chosen = self.order[len(self.order) // 2]
        """The sample that the pictures are about."""
        super().__init__(stage, materials, words)

    @classmethod
    def is_ready(cls, materials: Materials) -> bool:
        return materials.course is not None

    def draw(self, glide: bool = False) -> None:
        """Show the step as its controls now stand."""
        raise NotImplementedError

    def point_to(self, point: Floats) -> None:
        self.chosen = self.chart.sample_near(point)
        self.draw()

    def enter(self) -> None:
        super().enter()
        self.stage.arrange(self.chart, self.stage.gallery, gallery_share=self.gallery_share)
        self.chart.set_inset(False)
        self.chart.on_point = self.point_to
        self.draw(glide=True)

    def leave(self) -> None:
        super().leave()
        self.chart.on_point = lambda point: None

    def name(self, recipe: Recipe) -> str:
        words, photo = self.stage.words, self.model.views.index[recipe.photo]
        name = words("photo", number=self.order.index(photo) + 1)
        if recipe.shift:
            name = words("shifted", sample=name, shift=f"{recipe.shift:+.2g}".replace("-", "−"))
        if recipe.angle:
            name = words("rotated", sample=name, angle=f"{recipe.angle:+.2g}".replace("-", "−"))
        return words("flipped", sample=name) if recipe.flip else name

    def picture(self, sample: int) -> Image:
        return portrait(self.model.state, sample, PICTURE_HEIGHT)

    def tile(self, sample: int) -> Tile:
        return Tile(self.name(self.samples.recipes[sample]), plain(self.picture(sample)))

    def piece(self, sample: int) -> Piece:
        """As learning sees it, framed in the colour of its marker."""
        return Piece(self.samples.picture(sample), STYLES[self.samples.recipes[sample].kind].colour)


def plain(image: Image) -> Face:
    return Face(image, ingredients=())


def focused(model: Model, face: Face) -> Face:
    """The part of a face that learning attends to."""
    return plain(cut(face.image, model.views.photos.focus))


def face_height(model: Model) -> int:
    return model.views.at_most(PICTURE_HEIGHT)


def grey_levels(change: Floats) -> str:
    """The root mean square of a difference between pictures that run from 0 to 1."""
    return f"{255 * np.sqrt(np.mean(change**2)):.1f}"
