"""What the map is coloured by, and reading labels to colour it by."""

from pathlib import Path

from PyQt6.QtCore import QSignalBlocker, Qt, pyqtSignal
from PyQt6.QtWidgets import QComboBox, QFileDialog

from facesynth.inspection.colouring import By
from facesynth.inspection.label_files import read_labels
from facesynth.inspection.labels import Label, pointing_labels
from facesynth_gui.inspection.inspector import Inspector
from facesynth_gui.saving import named_after
from facesynth_gui.views.parts import as_tooltip, named

READ = "Labels from a CSV…"
_FILES = "Tables (*.csv *.tsv *.txt);;All files (*)"
_WIDTH_IN_LETTERS = 16


class ColourChoice(QComboBox):
    """`By`, then the labels, and last the command that reads more."""

    chosen = pyqtSignal()

    def __init__(self, inspector: Inspector) -> None:
        super().__init__()
        named(self, "Colour by")
        self._inspector, self._reader = inspector, inspector.state.new_worker()
        self._options: list[By | Label] = []
        self.by: By | Label = By.KIND
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(_WIDTH_IN_LETTERS)
        self.setMinimumWidth(90)
        self.setMaxVisibleItems(16)
        self.currentIndexChanged.connect(self._choose)
        self.activated.connect(self._ask)
        inspector.relabelled.connect(self._list)
        inspector.state.opened.connect(self._start_afresh)
        self._start_afresh()

    @property
    def _names(self) -> list[str]:
        loaded = self._inspector.state.choices.loaded
        return [photo.name for photo in loaded.photos] if loaded else []

    def _start_afresh(self) -> None:
        """Other photos may have the same names, and the labels are not theirs."""
        self._reader.cancel()
        self._inspector.set_labels(pointing_labels(self._names))

    def _list(self) -> None:
        labels = self._inspector.labels
        self._options = [*By, *labels.values()]
        if isinstance(self.by, Label):
            self.by = labels.get(self.by.title, By.KIND)
        with QSignalBlocker(self):
            self.clear()
            for place, text in enumerate([*By, *labels, READ]):
                self.addItem(text)
                self.setItemData(place, as_tooltip(text), Qt.ItemDataRole.ToolTipRole)
            self.setCurrentIndex(self._options.index(self.by))
        self.chosen.emit()

    def _choose(self, place: int) -> None:
        if place < len(self._options):
            self.by = self._options[place]
            self.chosen.emit()

    def _ask(self, place: int) -> None:
        if place < len(self._options):
            return
        self.setCurrentIndex(self._options.index(self.by))
        folder, names = named_after(self._inspector.state.origin).parent, self._names
        if path := QFileDialog.getOpenFileName(self, "Read Labels", str(folder), _FILES)[0]:
            self._reader.call("Reading", lambda _: read_labels(Path(path), names), self._take)

    def _take(self, labels: list[Label]) -> None:
        self.by = labels[0]
        self._inspector.set_labels([*pointing_labels(self._names), *labels])
