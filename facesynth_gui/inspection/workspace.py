"""The layout of the Inspect workspace."""

from functools import partial

from PyQt6.QtGui import QHideEvent, QShowEvent
from PyQt6.QtWidgets import QStackedWidget, QWidget

from facesynth.core.edits import Force
from facesynth.core.snapshot import Reason
from facesynth.inspection.overruling import forced_in
from facesynth_gui.inspection.browser import Browser
from facesynth_gui.inspection.detail import Detail
from facesynth_gui.inspection.effect import Effect
from facesynth_gui.inspection.histogram import ThresholdCard
from facesynth_gui.inspection.inspector import Inspector
from facesynth_gui.inspection.map import MapCard
from facesynth_gui.inspection.timeline import Timeline
from facesynth_gui.state import State
from facesynth_gui.views.parts import GAP, STRETCH, Card, action, button, column, row, tabs

_FORCES = {
    Force.IN: ("Force in", "Ctrl+I"),
    Force.OUT: ("Force out", "Ctrl+U"),
    Force.RELEASE: ("Release", "Ctrl+Shift+U"),
}
_CHART_HEIGHT = 176


class SelectionCard(Card):
    """It shows the sample, or after an edit what that did to the face."""

    def __init__(self, inspector: Inspector) -> None:
        super().__init__()
        self._inspector = inspector
        self.tabs = tabs("View of the selection", ("Sample", "Before and after"))
        self.forces = {
            force: action(self, text, partial(inspector.force, force), keys)
            for force, (text, keys) in _FORCES.items()
        }
        for force, command in self.forces.items():
            command.setIconText(command.text())
            command.setText(force.value)
        buttons = [button(command) for command in self.forces.values()]
        for each in buttons:
            each.setObjectName("link")
        pages = QStackedWidget()
        self.fill(row(self.tabs, STRETCH, *buttons, spacing=2), pages)
        self.detail, self.effect = Detail(inspector), Effect(inspector.state)
        pages.addWidget(self.detail)
        pages.addWidget(self.effect)
        self.tabs.currentChanged.connect(pages.setCurrentIndex)
        inspector.state.choices_changed.connect(self._show_effect)
        inspector.selected.connect(self._show_sample)
        inspector.changed.connect(self._enable)

    def _show_effect(self) -> None:
        """Faces that are made by motion seldom change, so there the explanation stays."""
        before, state = self._inspector.snapshot, self._inspector.state
        if not (before and state.earlier) or before.samples.motion:
            return
        if before.parameters.method == state.choices.parameters.method:
            self.tabs.setCurrentIndex(1)

    def _show_sample(self) -> None:
        self.tabs.setCurrentIndex(0)
        self._enable()

    def _enable(self) -> None:
        snapshot, selection = self._inspector.snapshot, self._inspector.selection
        self.tabs.setTabText(0, f"{len(selection):,} samples" if len(selection) > 1 else "Sample")
        if not self._inspector.state.earlier:
            self.tabs.setCurrentIndex(0)
        possible = dict.fromkeys(Force, False)
        if snapshot:
            chosen = selection[~snapshot.samples.is_original[selection]]
            held = forced_in(snapshot, self._inspector.edits)[chosen]
            barred = snapshot.reasons[chosen] == Reason.FORCED
            possible[Force.IN] = not (held.all() or self._inspector.no_residuals_reason)
            possible[Force.OUT] = not barred.all()
            possible[Force.RELEASE] = bool((held | barred).any())
        for force, command in self.forces.items():
            command.setEnabled(possible[force])


class InspectWorkspace(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        inspector = self.inspector = Inspector(state, self)
        self.map = MapCard(inspector)
        self.timeline, self.threshold = Timeline(inspector), ThresholdCard(inspector)
        self.selection, self.browser = SelectionCard(inspector), Browser(inspector)
        self.timeline.setFixedHeight(_CHART_HEIGHT)
        self.threshold.setFixedHeight(_CHART_HEIGHT)
        charts = row(self.timeline, self.threshold, spacing=GAP)
        right = column(self.selection, self.browser, spacing=GAP)
        whole = row(column(self.map, charts, spacing=GAP), right, spacing=GAP)
        for layout, shares in (charts, (1, 1)), (right, (10, 10)), (whole, (55, 45)):
            for place, share in enumerate(shares):
                layout.setStretch(place, share)
        self.setLayout(whole)
        inspector.changed.emit()

    def showEvent(self, event: QShowEvent | None) -> None:
        self.inspector.set_active(True)

    def hideEvent(self, event: QHideEvent | None) -> None:
        self.inspector.set_active(False)
