"""The findings, worst first. Choosing one selects its samples."""

from PyQt6.QtCore import QRectF, QSignalBlocker, QSize, Qt
from PyQt6.QtGui import QColor, QPainter, QPaintEvent

from facesynth.inspection.finding import Finding, Gravity
from facesynth.inspection.findings import NOTHING
from facesynth_gui import theme
from facesynth_gui.inspection.inspector import Inspector
from facesynth_gui.views import painting
from facesynth_gui.views.cells import Cells
from facesynth_gui.views.parts import as_tooltip

_ROW, _FATE = 48, 76


class FindingList(Cells):
    def __init__(self, inspector: Inspector) -> None:
        super().__init__(inspector.state, "Findings")
        self._inspector = inspector
        self._findings: list[Finding] = []
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemSelectionChanged.connect(self._choose)
        inspector.found.connect(self._list)
        inspector.selected.connect(self._follow)

    def sample(self, row: int) -> None:
        return None

    def cell_size(self, row: int) -> QSize:
        return QSize(100, _ROW)

    def draw(self, painter: QPainter, row: int, box: QRectF) -> None:
        inspector, finding, colours = self._inspector, self._findings[row], theme.colours()
        if finding is inspector.finding:
            painting.fill(painter, box, QColor(colours.tint), 7)
        frame = QRectF(box.left() + 4, box.top() + 4, _ROW - 8, _ROW - 8)
        index = inspector.snapshot.samples.index if inspector.snapshot else {}
        recipe = finding.recipes[len(finding.recipes) // 2]
        if recipe in index:
            picture = inspector.thumbnail(index[recipe])
        else:
            picture = painting.pixmap(self._state.thumbnails[recipe.photo])
        painting.draw_picture(painter, picture, painting.fitted(picture, frame), 4)
        line = QRectF(frame.right() + 8, frame.top(), box.width() - _ROW - 12, frame.height() / 2)
        painting.draw_line(painter, finding.subject, line.adjusted(0, 0, -_FATE, 0), colours.text)
        painting.shrink_font(painter)
        ink = colours.warning if finding.gravity <= Gravity.UNRELIABLE_GAP else colours.muted
        painting.draw_line(painter, finding.fate, line, ink, painting.RIGHT)
        cause = finding.cause[0].upper() + finding.cause[1:]
        painting.draw_line(painter, cause, line.translated(0, line.height()), colours.muted)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        if not self._findings and (viewport := self.viewport()):
            is_known = self._inspector.findings is not None
            text = NOTHING if is_known else "The findings come when learning has finished."
            with QPainter(viewport) as painter:
                area, ink = QRectF(viewport.rect()), theme.colours().muted
                painting.draw_paragraph(painter, text, area, ink, painting.CENTRE)

    def _list(self) -> None:
        self._findings = []
        self.clear()
        self._findings = self._inspector.findings or []
        for place, finding in enumerate(self._findings):
            self.addItem(f"{finding.title}. {finding.fate}")
            if item := self.item(place):
                item.setToolTip(as_tooltip(item.text()))
        self.redraw()

    def _choose(self) -> None:
        if self._findings and (indices := self.selectedIndexes()):
            finding = self._findings[indices[0].row()]
            self._inspector.choose(finding.recipes, finding)

    def _follow(self) -> None:
        finding = self._inspector.finding
        with QSignalBlocker(self):
            if finding:
                self.setCurrentRow(self._findings.index(finding))
            else:
                self.clearSelection()
        self.redraw()
