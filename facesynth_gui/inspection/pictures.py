"""Captioned pictures in a row, and the words that go with them."""

from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QPainter, QPixmap
from PyQt6.QtWidgets import QLabel, QSizePolicy

from facesynth.base.arrays import Image
from facesynth_gui import theme
from facesynth_gui.views import painting
from facesynth_gui.views.painted import PaintedView
from facesynth_gui.views.parts import label

PORTRAIT_HEIGHT = 320
_GAP, _CAPTION = 6, 18


class Pictures(PaintedView):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.pictures: dict[str, QPixmap] = {}

    def show_pictures(self, pictures: dict[str, Image]) -> None:
        self.pictures = {caption: painting.pixmap(image) for caption, image in pictures.items()}
        self.say("")

    def draw(self, painter: QPainter, area: QRectF) -> None:
        for place, (caption, picture) in enumerate(self.pictures.items()):
            width = area.width() / len(self.pictures)
            room = QRectF(place * width, 0, width - _GAP, area.height() - _CAPTION)
            box = painting.fitted(picture, room)
            painting.draw_picture(painter, picture, box, 6)
            foot = QRectF(room.left(), box.bottom() + 2, room.width(), _CAPTION - 2)
            painting.draw_line(painter, caption, foot, theme.colours().muted, painting.CENTRE)


def paragraph(style: str = "") -> QLabel:
    """A label that wraps, and asks for no width however long a name in it is."""
    made = label(style=style)
    made.setWordWrap(True)
    made.setAlignment(Qt.AlignmentFlag.AlignTop)
    policy = made.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    made.setSizePolicy(policy)
    return made
