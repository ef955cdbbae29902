"""Step 9: blending and moving pixels, against the rendered head's exact view."""

from PyQt6.QtWidgets import QWidget

from facesynth.teaching.materials import Materials
from facesynth.teaching.truth import ASKED, METHODS, PHOTOGRAPHED
from facesynth_gui.lesson.controls import Slider
from facesynth_gui.lesson.drawings import signed
from facesynth_gui.lesson.gallery import Tile
from facesynth_gui.lesson.steps.step import Step, plain

_FULL_ERROR = 60
"""In grey levels."""


class AgainstTruth(Step):
    key = "truth"

    @classmethod
    def is_ready(cls, materials: Materials) -> bool:
        """Its text, like every step's, may quote the course."""
        return bool(materials.course and materials.truth)

    def build(self) -> list[QWidget]:
        self.pose = Slider(self.words("turn"), ASKED[0], ASKED[-1], ASKED.step, self.draw)
        return [self.pose]

    def enter(self) -> None:
        super().enter()
        self.pose.sweep(0, PHOTOGRAPHED.step / 2, seconds=1)
        self.stage.arrange(self.stage.gallery, gallery_share=100)
        self.draw()

    def draw(self) -> None:
        truth, pan, words = self.materials.truth, round(self.pose.value), self.words
        assert truth
        attempts = {method: truth.attempts[method][pan] for method in METHODS}
        tiles = [Tile(words(method), plain(a.face.image)) for method, a in attempts.items()]
        tiles.append(Tile(words("truth", pan=pan), plain(truth.views[pan])))
        tiles += [
            Tile(words("error", error=round(a.error)), plain(signed(a.difference, _FULL_ERROR)))
            for a in attempts.values()
        ]
        tiles.append(Tile(words("moves"), attempts["motion"].face))
        rows, columns = truth.views[pan].shape[:2]
        self.stage.gallery.show_tiles(tiles, columns / rows)
        means = {method: round(truth.mean_error(method)) for method in METHODS}
        self.stage.readout.say(words("result", **means, gap=PHOTOGRAPHED.step))
