"""The layout of the Inspect workspace."""

from collections.abc import Iterator

from PyQt6.QtGui import QHideEvent, QShowEvent
from PyQt6.QtWidgets import QWidget

from facesynth_gui.exports import Exports
from facesynth_gui.inspection.browser import Browser
from facesynth_gui.inspection.histogram import ThresholdCard
from facesynth_gui.inspection.inspector import Inspector
from facesynth_gui.inspection.map import MapCard
from facesynth_gui.inspection.selection import SelectionCard
from facesynth_gui.inspection.timeline import Timeline
from facesynth_gui.state import State
from facesynth_gui.views.parts import GAP, column, row

_CHART_HEIGHT = 176


class InspectWorkspace(QWidget):
    def __init__(self, state: State, exports: Exports) -> None:
        super().__init__()
        self.inspector = Inspector(state, self)
        self.building = self._build(exports)
        """Each step makes a card or two and gives True. Nothing may be used before the last."""

    def _build(self, exports: Exports) -> Iterator[bool]:
        inspector = self.inspector
        self.map = MapCard(inspector)
        yield True
        self.timeline, self.threshold = Timeline(inspector), ThresholdCard(inspector)
        yield True
        self.selection, self.browser = SelectionCard(inspector), Browser(inspector)
        yield True
        self.timeline.setFixedHeight(_CHART_HEIGHT)
        self.threshold.setFixedHeight(_CHART_HEIGHT)
        charts = row(self.timeline, self.threshold, spacing=GAP)
        right = column(self.selection, self.browser, spacing=GAP)
        whole = row(column(self.map, charts, spacing=GAP), right, spacing=GAP)
        for layout, shares in (charts, (1, 1)), (right, (11, 9)), (whole, (55, 45)):
            for place, share in enumerate(shares):
                layout.setStretch(place, share)
        self.setLayout(whole)
        exports.display = lambda: self.map.display if self.isVisible() else None
        inspector.changed.emit()

    def showEvent(self, event: QShowEvent | None) -> None:
        self.inspector.set_active(True)

    def hideEvent(self, event: QHideEvent | None) -> None:
        self.inspector.set_active(False)
