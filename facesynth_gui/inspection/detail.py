"""The current sample: why it stays or goes, where it is wrong, and its neighbours."""

from functools import partial

from PyQt6.QtCore import QModelIndex, QRectF, QSize, Qt
from PyQt6.QtGui import QColor, QPainter, QPixmap
from PyQt6.QtWidgets import QListView, QSizePolicy, QWidget

from facesynth.base.arrays import Image
from facesynth.base.progress import Report
from facesynth.core.snapshot import Snapshot
from facesynth.inspection.heat import heat_map, heated, portrait
from facesynth.inspection.history import judged_in
from facesynth.inspection.style import STYLES
from facesynth.inspection.words import explain, recentred
from facesynth_gui import theme
from facesynth_gui.inspection.inspector import Inspector
from facesynth_gui.views import painting
from facesynth_gui.views.cells import Cells
from facesynth_gui.views.chart import Chart
from facesynth_gui.views.parts import as_tooltip, column, label, row

_PORTRAIT = 320
_NARROWEST, _WIDEST, _TALL = 34, 44, 58
_INVITATION = (
    "Click a sample on the map or in the table to see why it was kept or removed. "
    "Drag on the map to select several."
)


class Pictures(Chart):
    """Captioned pictures in a row."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.pictures: dict[str, QPixmap] = {}

    def show_pictures(self, pictures: dict[str, Image]) -> None:
        self.pictures = {caption: painting.pixmap(image) for caption, image in pictures.items()}
        self.say("")

    def draw(self, painter: QPainter, area: QRectF) -> None:
        for place, (caption, picture) in enumerate(self.pictures.items()):
            width = area.width() / len(self.pictures)
            box = painting.fitted(picture, QRectF(place * width, 0, width - 6, area.height() - 18))
            painting.draw_picture(painter, picture, box, 6)
            foot = QRectF(place * width, box.bottom() + 2, width - 6, 16)
            painting.draw_line(painter, caption, foot, theme.colours().muted, painting.CENTRE)


class Neighbours(Cells):
    """Nearest first, each above its weight and a bar in the colour of its kind."""

    def __init__(self, inspector: Inspector) -> None:
        super().__init__(inspector.state, "Neighbours of the sample")
        self._inspector = inspector
        self._near: list[tuple[int, float]] = []
        self.setFlow(QListView.Flow.LeftToRight)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(_TALL + 8)
        self.clicked.connect(self._visit)
        self.activated.connect(self._visit)

    def show_those_of(self, snapshot: Snapshot | None, sample: int | None) -> None:
        self.clear()
        if not snapshot or sample is None:
            return
        near, weights = snapshot.neighbours[sample].tolist(), snapshot.weights[sample].tolist()
        self._near = list(zip(near, weights, strict=True))
        for place, (neighbour, weight) in enumerate(self._near):
            self.addItem(f"{snapshot.samples.recipes[neighbour]}: weight {weight:.1%}")
            if item := self.item(place):
                item.setToolTip(as_tooltip(item.text()))

    def sample(self, row: int) -> int:
        return self._near[row][0]

    def cell_size(self, row: int) -> QSize:
        return QSize(min(max(self.width() // len(self._near), _NARROWEST), _WIDEST), _TALL)

    def draw(self, painter: QPainter, row: int, box: QRectF) -> None:
        snapshot, (sample, weight) = self._inspector.snapshot, self._near[row]
        assert snapshot
        picture = self._inspector.thumbnail(sample)
        frame = painting.fitted(picture, QRectF(box.left(), 0, box.width() - 2, _TALL - 20))
        painting.draw_picture(painter, picture, frame, 3)
        ink = STYLES[snapshot.samples.recipes[sample].kind].colour
        painting.fill(
            painter, QRectF(frame.left(), frame.bottom() + 2, frame.width(), 3), QColor(ink), 1
        )
        painting.shrink_font(painter, 0.72)
        foot = QRectF(box.left() - 1, frame.bottom() + 5, box.width(), 14)
        share = f"{weight:.{int(weight < 0.0995)}%}"
        painting.draw_line(painter, share, foot, theme.colours().muted, painting.CENTRE)

    def _visit(self, index: QModelIndex) -> None:
        if index.isValid():
            self._inspector.select([self.sample(index.row())])


class Detail(QWidget):
    def __init__(self, inspector: Inspector) -> None:
        super().__init__()
        self._inspector, self._worker = inspector, inspector.state.new_worker()
        self.pictures = Pictures("The sample and its residual")
        self.title, self.moves, self.sentence = (
            label(style="heading"),
            label(style="muted"),
            label(),
        )
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.moves.setWordWrap(True)
        self.sentence.setWordWrap(True)
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.sentence.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.sentence.setContentsMargins(0, 4, 0, 0)
        self.neighbours = Neighbours(inspector)
        self._words, self._near = QWidget(), label("Neighbours and their weights", "muted")
        self._near.setContentsMargins(0, 4, 0, 0)
        words = column(self.title, self.moves, self.sentence, spacing=2)
        words.setStretch(2, 1)
        self._words.setLayout(words)
        top = row(self.pictures, self._words)
        top.setStretch(0, 11)
        top.setStretch(1, 9)
        whole = column(top, self._near, self.neighbours, spacing=2)
        whole.setStretch(0, 1)
        self.setLayout(whole)
        inspector.changed.connect(self._show)
        inspector.selected.connect(self._show)

    def _show(self) -> None:
        inspector = self._inspector
        snapshot, sample, result = inspector.snapshot, inspector.current, inspector.state.result
        self.neighbours.show_those_of(snapshot, sample)
        for part in self._words, self._near, self.neighbours:
            part.setVisible(sample is not None)
        if not (snapshot and result) or sample is None:
            self._worker.cancel()
            self.pictures.show_pictures({})
            self.pictures.say(_INVITATION)
            return
        recipe = snapshot.samples.recipes[sample]
        self.title.setText(recipe.photo)
        self.moves.setText(recipe.moves[:1].upper() + recipe.moves[1:] or "Unchanged")
        why = explain(snapshot, sample, inspector.edits), recentred(snapshot.samples, sample)
        self.sentence.setText(" ".join(filter(None, why)))
        self.sentence.setToolTip(as_tooltip(self.sentence.text()))
        task = partial(_pictures, judged_in(result.history, snapshot, sample), sample)
        self._worker.call("Drawing the residual", task, self.pictures.show_pictures)


def _pictures(judged: Snapshot, sample: int, report: Report) -> dict[str, Image]:
    picture, heat = portrait(judged, sample, _PORTRAIT), heat_map(judged, sample)
    return {"Sample": picture} | ({} if heat is None else {"Residual": heated(picture, heat)})
