"""The layout of the Compare workspace."""

from PyQt6.QtWidgets import QStackedWidget

from facesynth_gui.comparison.evaluating import EvaluationPage
from facesynth_gui.comparison.faces import FacesPage
from facesynth_gui.comparison.hiding import HidingPage
from facesynth_gui.comparison.maps import MapsPage
from facesynth_gui.comparison.page import MethodMenu, Page
from facesynth_gui.comparison.settings import SettingsPage
from facesynth_gui.exports import Exports
from facesynth_gui.inspection.inspector import Inspector
from facesynth_gui.views.parts import STRETCH, Card, row, tabs


class CompareWorkspace(Card):
    def __init__(self, inspector: Inspector, exports: Exports) -> None:
        """The maps share the inspector's selection."""
        super().__init__()
        state = inspector.state
        self.tabs = tabs("Comparison", ("Faces", "Hide a photo", "Evaluate", "Maps", "Settings"))
        methods = self.methods = MethodMenu(state)
        self.faces = FacesPage(state, methods, exports)
        self.hiding = HidingPage(state, methods)
        self.evaluation = EvaluationPage(state, methods, exports)
        self.maps = MapsPage(inspector, methods, exports)
        self.settings = SettingsPage(state, methods, exports)
        self._pages = QStackedWidget()
        for page in self.faces, self.hiding, self.evaluation, self.maps, self.settings:
            self._pages.addWidget(page)
        self.fill(row(self.tabs, STRETCH, methods), self._pages)
        self.tabs.currentChanged.connect(self._show_page)

    def go_to(self, page: Page) -> None:
        self.tabs.setCurrentIndex(self._pages.indexOf(page))

    def _show_page(self, place: int) -> None:
        self._pages.setCurrentIndex(place)
        self.methods.setEnabled(self._pages.currentWidget() not in (self.maps, self.settings))
