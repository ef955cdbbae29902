"""The card with the table, the gallery and the summary, and the filter of the first two."""

import numpy as np
from numpy.typing import NDArray
from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from facesynth.base.arrays import Mask
from facesynth.base.caching import WeakCache
from facesynth.core.samples import Samples
from facesynth.core.snapshot import Reason, Snapshot
from facesynth.inspection.overruling import forced_in
from facesynth.inspection.style import STYLES
from facesynth.inspection.words import REASONS
from facesynth_gui.inspection.inspector import Inspector
from facesynth_gui.inspection.lists import Gallery, Table
from facesynth_gui.inspection.rows import Column, Rows
from facesynth_gui.inspection.summary import Summary
from facesynth_gui.views.parts import STRETCH, Card, action, choice, label, named, row, tabs

_FAILED_CONDITIONS = Reason.RESIDUAL, Reason.ONLY_FLIPS, Reason.ONLY_FAMILY
_STATUSES = (
    "Any status",
    "Kept",
    "Removed",
    *(REASONS[r] for r in _FAILED_CONDITIONS),
    "Forced",
    "Selected",
)


class Browser(Card):
    def __init__(self, inspector: Inspector) -> None:
        super().__init__()
        self._inspector = inspector
        self.tabs = tabs("View of the samples", ("Table", "Removed", "Summary"))
        self.count = label(style="muted")
        self.search = named(QLineEdit(), "Search recipes")
        self.search.setObjectName("search")
        self.search.setPlaceholderText("Search photos and recipes")
        self.kind = choice("Kind", ("Any kind", *(style.label for style in STYLES.values())))
        self.status = choice("Status", _STATUSES)
        self.rows = Rows(inspector, self._passes)
        self.removed = Rows(inspector, lambda snapshot: self._passes(snapshot) & ~snapshot.kept)
        self._filter = QWidget()
        self._filter.setLayout(row(self.search, self.kind, self.status))
        self._pages = QStackedWidget()
        self.fill(row(self.tabs, STRETCH, self.count), self._filter, self._pages)
        self.table = Table(self.rows, inspector)
        self.gallery = Gallery(self.removed, inspector)
        self.summary = Summary(inspector)
        for page in self.table, self.gallery, self.summary:
            self._pages.addWidget(page)
        self.addAction(action(self, "Find", self._find, "Ctrl+F"))
        self.addAction(action(self, "Sort by the Next Column", self._sort_by_next, "Ctrl+J"))
        self.addAction(action(self, "Reverse the Order", self._reverse, "Ctrl+Shift+J"))
        results = action(self, "From the Search to Its Results", self._enter_results, "Down")
        results.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.search.addAction(results)

        self.tabs.currentChanged.connect(self._show_page)
        self.search.returnPressed.connect(self._enter_results)
        self.search.textChanged.connect(self._refilter)
        self.kind.currentIndexChanged.connect(self._refilter)
        self.status.currentIndexChanged.connect(self._refilter)
        inspector.changed.connect(self._refresh)
        inspector.selected.connect(self._follow_selection)

    def _passes(self, snapshot: Snapshot) -> Mask:
        passing = self._of_status(snapshot)
        if place := self.kind.currentIndex():
            passing = passing & (snapshot.samples.kinds == list(STYLES)[place - 1])
        for word in self.search.text().casefold().split():
            passing = passing & (np.strings.find(_search_texts(snapshot.samples), word) >= 0)
        return passing

    def _of_status(self, snapshot: Snapshot) -> Mask:
        reasons, everyone = snapshot.reasons, np.arange(len(snapshot.kept))
        masks = (
            everyone >= 0,
            snapshot.kept,
            ~snapshot.kept,
            *(reasons == failing for failing in _FAILED_CONDITIONS),
            (reasons == Reason.FORCED) | forced_in(snapshot, self._inspector.edits),
            np.isin(everyone, self._inspector.selection),
        )
        return np.asarray(masks[self.status.currentIndex()])

    def _show_page(self, page: int) -> None:
        self._pages.setCurrentIndex(page)
        self._filter.setVisible(self._pages.currentWidget() is not self.summary)
        self._count()

    def _find(self) -> None:
        if self._pages.currentWidget() is self.summary:
            self.tabs.setCurrentIndex(0)
        self.search.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _enter_results(self) -> None:
        (self.gallery if self.gallery.isVisible() else self.table).link.enter()

    def _refilter(self) -> None:
        self._refresh()
        self.table.scrollToTop()
        self.gallery.scrollToTop()

    def _refresh(self) -> None:
        self.rows.refresh()
        self.removed.refresh()
        self._count()

    def _follow_selection(self) -> None:
        is_own = self.table.link.is_selecting or self.gallery.link.is_selecting
        if self.status.currentText() == "Selected" and not is_own:
            self._refresh()

    def _count(self) -> None:
        snapshot = self._inspector.snapshot
        kept = snapshot.kept if snapshot else np.empty(0, bool)
        gone = int((~kept).sum())
        texts = (
            f"{self.rows.rowCount():,} of {len(kept):,} samples",
            f"{self.removed.rowCount():,} of {gone:,} removed" if gone else "None was removed",
            "Auxiliary samples kept",
        )
        self.count.setText(texts[self.tabs.currentIndex()])

    def _sort_by_next(self) -> None:
        if header := self.table.horizontalHeader():
            following = (header.sortIndicatorSection() + 1) % len(Column)
            self.table.sortByColumn(following, header.sortIndicatorOrder())

    def _reverse(self) -> None:
        if header := self.table.horizontalHeader():
            order = header.sortIndicatorOrder()
            self.table.sortByColumn(header.sortIndicatorSection(), type(order)(1 - order.value))


_SEARCH_TEXTS: WeakCache[NDArray[np.str_]] = WeakCache()


def _search_texts(samples: Samples) -> NDArray[np.str_]:
    return _SEARCH_TEXTS.get(
        samples, lambda: np.array([str(r).casefold() for r in samples.recipes])
    )
