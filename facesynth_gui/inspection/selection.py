"""The card that explains the selection, offers to overrule it, and tells what that did."""

from functools import partial

from PyQt6.QtGui import QAction
from PyQt6.QtWidgets import QStackedWidget, QToolButton

from facesynth.core.edits import Force
from facesynth.core.snapshot import Reason
from facesynth.inspection.finding import Remedy
from facesynth.inspection.overruling import forced_in
from facesynth_gui.inspection.detail import Detail
from facesynth_gui.inspection.effect import Effect
from facesynth_gui.inspection.finding_view import FindingView
from facesynth_gui.inspection.inspector import Inspector
from facesynth_gui.views.parts import STRETCH, Card, action, button, row, tabs

_KEYS = {Force.IN: "Ctrl+I", Force.OUT: "Ctrl+U", Force.RELEASE: "Ctrl+Shift+U"}
_TIPS = {
    Remedy.KEEP: "Use it as it is",
    Remedy.MEND: "Take the spoiled part from the neighbouring photos, and use the rest",
    Remedy.LEAVE_OUT: "Do without it, whatever the settings, and drop it from the saved project",
    Remedy.RELEASE: "Let FaceSynth decide again",
}
_FEWEST_PHOTOS = 2


class SelectionCard(Card):
    def __init__(self, inspector: Inspector) -> None:
        super().__init__()
        self._inspector = inspector
        self.tabs = tabs("View of the selection", ("Sample", "Before and after"))
        self.forces = {
            f: action(self, f.value, partial(inspector.force, f), _KEYS[f]) for f in Force
        }
        for force, text in zip(Force, ("Force in", "Force out", "Release"), strict=True):
            self.forces[force].setIconText(text)
        self._force_buttons = [_link(command) for command in self.forces.values()]
        self.remedies = {}
        for remedy, tip in _TIPS.items():
            command = action(self, remedy.value.capitalize(), partial(inspector.remedy, remedy))
            command.setToolTip(tip)
            self.remedies[remedy] = _link(command)
        self._pages = QStackedWidget()
        buttons = *self._force_buttons, *self.remedies.values()
        self.fill(row(self.tabs, STRETCH, *buttons, spacing=2), self._pages)
        self.detail, self.finding = Detail(inspector), FindingView(inspector)
        self.effect = Effect(inspector.state)
        for page in self.detail, self.finding, self.effect:
            self._pages.addWidget(page)
        self.tabs.currentChanged.connect(self._show)
        inspector.overruling.connect(lambda: self.tabs.setCurrentIndex(1))
        inspector.picked.connect(lambda: self.tabs.setCurrentIndex(0))
        for signal in inspector.selected, inspector.changed, inspector.found:
            signal.connect(self._show)

    def _show(self) -> None:
        finding, count = self._inspector.finding, len(self._inspector.selection)
        plain = f"{count:,} samples" if count > 1 else "Sample"
        self.tabs.setTabText(0, "Finding" if finding else plain)
        first = self.finding if finding else self.detail
        self._pages.setCurrentWidget(self.effect if self.tabs.currentIndex() else first)
        offered = [self.remedies[r] for r in finding.remedies] if finding else self._force_buttons
        # Hiding comes first, or for a moment the buttons would widen the window.
        for each in {*self._force_buttons, *self.remedies.values()} - {*offered}:
            each.hide()
        for each in offered:
            each.show()
        for force, is_possible in self._possible().items():
            self.forces[force].setEnabled(is_possible)

    def _possible(self) -> dict[Force, bool]:
        inspector, snapshot = self._inspector, self._inspector.snapshot
        if not snapshot:
            return dict.fromkeys(Force, False)
        chosen, samples = inspector.selection, snapshot.samples
        held = forced_in(snapshot, inspector.edits)[chosen]
        barred = snapshot.reasons[chosen] == Reason.FORCED
        photos = samples.views.photos.photos
        remaining = {i for i, photo in enumerate(photos) if not photo.mirror_of} - set(chosen)
        return {
            Force.IN: not (held.all() or inspector.no_residuals_reason),
            Force.OUT: not barred.all() and len(remaining) >= _FEWEST_PHOTOS,
            Force.RELEASE: bool((held | barred).any()),
        }


def _link(command: QAction) -> QToolButton:
    made = button(command)
    made.setObjectName("link")
    return made
