"""One finding: what it is, the pictures that show it, and what follows from it."""

from PyQt6.QtWidgets import QWidget

from facesynth.base.arrays import Image
from facesynth.inspection.finding import Finding
from facesynth_gui.inspection.inspector import Inspector
from facesynth_gui.inspection.pictures import PORTRAIT_HEIGHT, Pictures, paragraph
from facesynth_gui.views.parts import column


class FindingView(QWidget):
    def __init__(self, inspector: Inspector) -> None:
        super().__init__()
        self._inspector, self._worker = inspector, inspector.state.new_worker()
        self._shown: Finding | None = None
        self.title, self.explanation = paragraph("heading"), paragraph()
        self.pictures = Pictures("The evidence")
        self.setLayout(column(self.title, self.pictures, self.explanation))
        inspector.selected.connect(self._show)
        inspector.found.connect(self._show)

    def _show(self) -> None:
        finding = self._inspector.finding
        if finding is self._shown:
            return
        self._shown = finding
        self._worker.cancel()
        self.pictures.show_pictures({})
        if finding:
            self.title.setText(finding.title)
            self.explanation.setText(f"{finding.fate}. {finding.explanation}")
            self._worker.call("Drawing", lambda _: finding.pictures(PORTRAIT_HEIGHT), self._take)

    def _take(self, pictures: dict[str, Image]) -> None:
        """A finding has none of a photo that was left out, but the window may show it."""
        assert self._shown
        thumbnails, name = self._inspector.state.thumbnails, self._shown.recipes[0].photo
        self.pictures.show_pictures(pictures or {"Photo": thumbnails[name]})
