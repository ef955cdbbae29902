"""The samples as rows: filtered and sorted as arrays, and worded only when they are seen."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any

import numpy as np
from PyQt6.QtCore import QAbstractTableModel, QModelIndex, Qt

from facesynth.base.arrays import Indices, Mask
from facesynth.core.snapshot import Reason, Snapshot
from facesynth.inspection.overruling import forced_in
from facesynth.inspection.words import REASONS, explain
from facesynth.learning.arranging import mended_photos
from facesynth_gui.inspection.inspector import Inspector
from facesynth_gui.views import painting
from facesynth_gui.views.parts import as_tooltip

Role = Qt.ItemDataRole
_ROOT = QModelIndex()


class Column(IntEnum):
    SAMPLE = 0
    STATUS = 1
    REASON = 2
    ITERATION = 3
    RESIDUAL = 4

    @property
    def alignment(self) -> Qt.AlignmentFlag:
        return painting.RIGHT if self >= Column.ITERATION else painting.LEFT


class Rows(QAbstractTableModel):
    def __init__(self, inspector: Inspector, passes: Callable[[Snapshot], Mask]) -> None:
        super().__init__(inspector)
        self.samples: Indices = np.empty(0, int)
        """The sample in each row."""
        self._inspector, self._passes = inspector, passes
        self._column, self._order = Column.RESIDUAL, Qt.SortOrder.DescendingOrder
        self._forced_in: Mask = np.empty(0, bool)

    def refresh(self) -> None:
        snapshot = self._inspector.snapshot
        self.beginResetModel()
        self.samples = np.empty(0, int)
        if snapshot:
            self._forced_in = forced_in(snapshot, self._inspector.edits)
            passing = np.flatnonzero(self._inspector.listed & self._passes(snapshot))
            sign = 1 if self._order is Qt.SortOrder.AscendingOrder else -1
            self.samples = passing[np.argsort(sign * self._keys(snapshot)[passing], kind="stable")]
        self.endResetModel()

    def row_of(self, sample: int | None) -> int:
        """Or -1."""
        return int(next(iter(np.flatnonzero(self.samples == sample)), -1))

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._column, self._order = Column(column), order
        self.refresh()

    def rowCount(self, parent: QModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.samples)

    def columnCount(self, parent: QModelIndex = _ROOT) -> int:
        return len(Column)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation is Qt.Orientation.Vertical:
            return None
        if role == Role.TextAlignmentRole:
            return Column(section).alignment
        return Column(section).name.title() if role == Role.DisplayRole else None

    def data(self, index: QModelIndex, role: int = 0) -> Any:
        snapshot = self._inspector.snapshot
        if not (snapshot and index.isValid()):
            return None
        sample = int(self.samples[index.row()])
        if role == Role.ToolTipRole:
            why = explain(snapshot, sample, self._inspector.edits)
            return as_tooltip(f"{snapshot.samples.recipes[sample]}\n{why}")
        if role in (Role.DisplayRole, Role.AccessibleTextRole):
            return self._text(snapshot, sample, Column(index.column()))
        return None

    def _text(self, snapshot: Snapshot, sample: int, column: Column) -> str:
        match column:
            case Column.SAMPLE:
                return str(snapshot.samples.recipes[sample])
            case Column.STATUS:
                return "Kept" if snapshot.kept[sample] else "Removed"
            case Column.REASON if self._forced_in[sample]:
                recipe = snapshot.samples.recipes[sample]
                verdicts, edits = snapshot.samples.views.verdicts, self._inspector.edits
                mended = mended_photos(verdicts, snapshot.parameters, edits)
                return "Mended" if not recipe.steps and recipe.photo in mended else "Forced in"
            case Column.REASON:
                return REASONS[Reason(snapshot.reasons[sample])]
            case Column.ITERATION:
                return "" if snapshot.kept[sample] else str(snapshot.removed_in[sample])
            case Column.RESIDUAL:
                residual = snapshot.residuals[sample]
                return "" if np.isnan(residual) else f"{residual:.2f}×"

    def _keys(self, snapshot: Snapshot) -> np.ndarray[Any, Any]:
        samples = snapshot.samples
        keys = {
            Column.SAMPLE: np.argsort(samples.views.layout.order)[samples.photo_of],
            Column.STATUS: ~snapshot.kept,
            Column.REASON: np.where(self._forced_in, len(Reason), snapshot.reasons),
            Column.ITERATION: snapshot.removed_in,
            Column.RESIDUAL: snapshot.residuals,
        }
        return np.asarray(keys[self._column], float)
