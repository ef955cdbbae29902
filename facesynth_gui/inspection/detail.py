"""The current sample: why it stays or goes, where it is wrong, and its neighbours."""

from itertools import zip_longest

from PyQt6.QtCore import QModelIndex, QRectF, QSize, Qt
from PyQt6.QtGui import QColor, QPainter
from PyQt6.QtWidgets import QListView, QSizePolicy, QWidget

from facesynth.base.arrays import Image
from facesynth.core.snapshot import Snapshot
from facesynth.inspection.evidence import judges_of, sample_pictures
from facesynth.inspection.style import STYLES
from facesynth.inspection.words import explain, recentred
from facesynth_gui import theme
from facesynth_gui.inspection.inspector import Inspector
from facesynth_gui.inspection.pictures import PORTRAIT_HEIGHT, Pictures
from facesynth_gui.views import painting
from facesynth_gui.views.cells import Cells
from facesynth_gui.views.parts import as_tooltip, column, label, row

_NARROWEST, _WIDEST, _TALL = 34, 44, 58
_PICTURE_SHARE, _WORDS_SHARE = 6, 10
"""Of the width."""
_INVITATION = (
    "Click a sample on the map or in the table to see why it was kept or removed. "
    "Drag on the map to select several."
)


class Neighbours(Cells):
    """Nearest first, each above its weight and a bar in the colour of its kind."""

    def __init__(self, inspector: Inspector) -> None:
        super().__init__(inspector.state, "Neighbours of the sample")
        self._inspector = inspector
        self._near: list[tuple[int, float | None]] = []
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
        near, weights = judges_of(snapshot, sample)
        self._near = list(zip_longest(near.tolist(), weights or ()))
        for place, (neighbour, weight) in enumerate(self._near):
            share = "" if weight is None else f": weight {weight:.1%}"
            self.addItem(f"{snapshot.samples.recipes[neighbour]}{share}")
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
        share = "" if weight is None else f"{weight:.{int(weight < 0.0995)}%}"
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
        self._words, self._near = QWidget(), label("The neighbours that it was judged on", "muted")
        self._near.setContentsMargins(0, 4, 0, 0)
        words = column(self.title, self.moves, self.sentence, spacing=2)
        words.setStretch(2, 1)
        self._words.setLayout(words)
        top = self._top = row(self.pictures, self._words)
        top.setStretch(0, 2 * _PICTURE_SHARE)
        top.setStretch(1, _WORDS_SHARE)
        whole = column(top, self._near, self.neighbours, spacing=2)
        whole.setStretch(0, 1)
        self.setLayout(whole)
        for signal in inspector.changed, inspector.selected, inspector.found:
            signal.connect(self._show)

    def _show(self) -> None:
        inspector = self._inspector
        snapshot, sample, result = inspector.snapshot, inspector.current, inspector.state.result
        self.neighbours.show_those_of(snapshot, sample)
        for part in self._words, self._near, self.neighbours:
            part.setVisible(sample is not None)
        if not (snapshot and result) or sample is None or inspector.finding:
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
        self._worker.call(
            "Drawing the residual",
            lambda report: sample_pictures(result.history, snapshot, sample, PORTRAIT_HEIGHT),
            self._take,
        )

    def _take(self, pictures: dict[str, Image]) -> None:
        self._top.setStretch(0, _PICTURE_SHARE * len(pictures))
        self.pictures.show_pictures(pictures)
