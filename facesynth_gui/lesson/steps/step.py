"""What every step has in common."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np
from PyQt6.QtWidgets import QWidget

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import cut
from facesynth.core.faces import Face
from facesynth.core.recipes import Recipe
from facesynth.inspection.heat import portrait
from facesynth.learning.model import Model
from facesynth.teaching.materials import Materials
from facesynth.teaching.text import Words
from facesynth_gui.lesson.controls import Slider
from facesynth_gui.lesson.gallery import Tile
from facesynth_gui.lesson.stage import Stage
from facesynth_gui.views.parts import row

PICTURE_HEIGHT = 480
_GALLERY_SHARE = 47


class Step:
    """It is built on its first visit, and keeps its controls as they were left."""

    key: ClassVar[str]
    """Its table in the lesson's text."""
    slider: Slider
    """The main one, which the keys Up and Down work. `build` makes it."""

    def __init__(self, stage: Stage, materials: Materials, words: Words) -> None:
        self.stage, self.materials, self.words = stage, materials, words
        self.controls = QWidget()
        self.controls.setLayout(row(*self.build(), spacing=22))
        stage.add_controls(self.controls)

    @classmethod
    def is_ready(cls, materials: Materials) -> bool:
        return bool(materials.equations)

    def build(self) -> list[QWidget]:
        """Make the controls."""
        raise NotImplementedError

    def enter(self) -> None:
        """Show this step."""
        self.controls.show()

    def printed_figures(self) -> Iterator[None]:
        """Set the controls for each figure that a hand-out shows of this step, and yield."""
        yield

    def leave(self) -> None:
        self.controls.hide()
        self.stage.chart.on_point = lambda point: None
        for slider in self.controls.findChildren(Slider):
            slider.sweeping.stop()


class MapStep(Step):
    """A step on the user's photos, with their map and pictures beside it."""

    is_stacked: ClassVar[bool] = False
    """Whether the pictures are below the map, which suits a long sheet."""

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
        stage, is_stacked = self.stage, self.is_stacked
        stage.arrange(
            self.chart, stage.gallery, gallery_share=_GALLERY_SHARE, is_stacked=is_stacked
        )
        self.chart.set_inset(is_stacked)
        self.chart.on_point = self.point_to
        self.draw(glide=True)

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
