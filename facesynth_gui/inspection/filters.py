"""The search and the filters, which act on the map, the table and the gallery together."""

import numpy as np
from numpy.typing import NDArray
from PyQt6.QtWidgets import QLineEdit, QWidget

from facesynth.base.arrays import Mask
from facesynth.base.caching import WeakCache
from facesynth.core.samples import Samples
from facesynth.core.snapshot import Reason, Snapshot
from facesynth.inspection.labels import Label
from facesynth.inspection.overruling import forced_in
from facesynth.inspection.style import STYLES
from facesynth.inspection.words import REASONS
from facesynth_gui.inspection.inspector import Inspector
from facesynth_gui.views.parts import choice, named, row

_FAILED_CONDITIONS = Reason.RESIDUAL, Reason.ONLY_FLIPS, Reason.ONLY_FAMILY
_SELECTED = "Selected"
_STATUSES = (
    "Any status",
    "Kept",
    "Removed",
    *(REASONS[r] for r in _FAILED_CONDITIONS),
    "Forced",
    _SELECTED,
)
_SEARCH_TEXTS: WeakCache[NDArray[np.str_]] = WeakCache()


class FilterBar(QWidget):
    def __init__(self, inspector: Inspector) -> None:
        super().__init__()
        self._inspector = inspector
        self.search = named(QLineEdit(), "Search recipes")
        self.search.setObjectName("search")
        self.search.setPlaceholderText("Search names and labels")
        self.kind = choice("Kind", ("Any kind", *(style.label for style in STYLES.values())))
        self.status = choice("Status", _STATUSES)
        self.setLayout(row(self.search, self.kind, self.status))
        self.search.textChanged.connect(self._apply)
        self.kind.currentIndexChanged.connect(self._apply)
        self.status.currentIndexChanged.connect(self._apply)

    @property
    def is_in_force(self) -> bool:
        return bool(self.search.text() or self.kind.currentIndex() or self.status.currentIndex())

    @property
    def is_by_selection(self) -> bool:
        return self.status.currentText() == _SELECTED

    def of_selection(self, snapshot: Snapshot) -> Mask:
        """This one is for the lists alone: on the map it would leave nothing else to select."""
        passing = np.full(len(snapshot.kept), not self.is_by_selection)
        passing[self._inspector.selection] = True
        return passing

    def _apply(self) -> None:
        self._inspector.filter_by(self, self._passes)

    def _passes(self, snapshot: Snapshot) -> Mask:
        passing, samples = self._of_status(snapshot), snapshot.samples
        if place := self.kind.currentIndex():
            passing = passing & (samples.kinds == list(STYLES)[place - 1])
        for word in self.search.text().casefold().split():
            texts = _search_texts(samples, tuple(self._inspector.labels.values()))
            passing = passing & (np.strings.find(texts, word) >= 0)
        return passing

    def _of_status(self, snapshot: Snapshot) -> Mask:
        reasons, everyone = snapshot.reasons, np.ones(len(snapshot.kept), bool)
        masks = (
            everyone,
            snapshot.kept,
            ~snapshot.kept,
            *(reasons == failing for failing in _FAILED_CONDITIONS),
            (reasons == Reason.FORCED) | forced_in(snapshot, self._inspector.edits),
            everyone,
        )
        return np.asarray(masks[self.status.currentIndex()])


def _search_texts(samples: Samples, labels: tuple[Label, ...]) -> NDArray[np.str_]:
    def texts() -> NDArray[np.str_]:
        columns = map(str, samples.recipes), *(label.texts_of(samples) for label in labels)
        return np.array([" ".join(words).casefold() for words in zip(*columns, strict=True)])

    return _SEARCH_TEXTS.get(samples, texts, labels)
