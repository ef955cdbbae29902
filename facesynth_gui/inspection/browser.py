"""The card with the findings, the table, the gallery and the summary."""

from enum import IntEnum

import numpy as np
from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QStackedWidget

from facesynth_gui.inspection.filters import FilterBar
from facesynth_gui.inspection.finding_list import FindingList
from facesynth_gui.inspection.inspector import Inspector
from facesynth_gui.inspection.lists import Gallery, Table
from facesynth_gui.inspection.rows import Column, Rows
from facesynth_gui.inspection.summary import Summary
from facesynth_gui.views.parts import Card, action, note, row, tabs


class Page(IntEnum):
    FINDINGS = 0
    TABLE = 1
    REMOVED = 2
    SUMMARY = 3


class Browser(Card):
    def __init__(self, inspector: Inspector) -> None:
        super().__init__()
        self._inspector = inspector
        self.tabs = tabs("View of the samples", (page.name.title() for page in Page))
        self.count = note()
        self.count.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        filters = self.filters = FilterBar(inspector)
        self.rows = Rows(inspector, filters.of_selection)
        self.removed = Rows(inspector, lambda state: filters.of_selection(state) & ~state.kept)
        self._pages = QStackedWidget()
        header = row(self.tabs, self.count)
        header.setStretch(1, 1)
        self.fill(header, filters, self._pages)
        self.findings = FindingList(inspector)
        self.table = Table(self.rows, inspector)
        self.gallery = Gallery(self.removed, inspector)
        self.summary = Summary(inspector)
        for page in self.findings, self.table, self.gallery, self.summary:
            self._pages.addWidget(page)
        self.addAction(action(self, "Find", self._find, "Ctrl+F"))
        self.addAction(action(self, "Sort by the Next Column", self._sort_by_next, "Ctrl+J"))
        self.addAction(action(self, "Reverse the Order", self._reverse, "Ctrl+Shift+J"))
        results = action(self, "From the Search to Its Results", self._enter_results, "Down")
        results.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        filters.search.addAction(results)

        self.tabs.currentChanged.connect(self._show_page)
        filters.search.returnPressed.connect(self._enter_results)
        inspector.filtered.connect(self._refilter)
        inspector.changed.connect(self._refresh)
        inspector.found.connect(self._count)
        inspector.selected.connect(self._follow_selection)
        self._show_page(Page.FINDINGS)

    def _show_page(self, page: int) -> None:
        """A filter that is in force stays in sight, since it acts on the map too."""
        self._pages.setCurrentIndex(page)
        self.filters.setVisible(page in (Page.TABLE, Page.REMOVED) or self.filters.is_in_force)
        self._count()

    def _find(self) -> None:
        self._show_a_list()
        self.filters.search.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _enter_results(self) -> None:
        self._show_a_list()
        (self.gallery if self.gallery.isVisible() else self.table).link.enter()

    def _show_a_list(self) -> None:
        if self.tabs.currentIndex() != Page.REMOVED:
            self.tabs.setCurrentIndex(Page.TABLE)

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
        if self.filters.is_by_selection and not is_own:
            self._refresh()

    def _count(self) -> None:
        snapshot = self._inspector.snapshot
        kept = snapshot.kept if snapshot else np.empty(0, bool)
        gone = int((~kept).sum())
        texts = (
            "Worst first" * (len(self._inspector.findings or ()) > 1),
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
