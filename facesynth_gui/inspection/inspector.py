"""What the views of the Inspect workspace share. It holds no widget."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial

import numpy as np
from numpy.typing import ArrayLike
from PyQt6.QtCore import QObject, pyqtSignal
from PyQt6.QtGui import QPixmap

from facesynth.base.arrays import Indices, Mask
from facesynth.core.edits import Edits, Force
from facesynth.core.recipes import Recipe
from facesynth.core.snapshot import Snapshot
from facesynth.inspection.finding import Finding, Remedy
from facesynth.inspection.findings import findings
from facesynth.inspection.heat import portrait
from facesynth.inspection.labels import Label
from facesynth.inspection.overruling import overruled
from facesynth.learning.job import Result
from facesynth_gui.state import State
from facesynth_gui.views.painting import pixmap

_THUMBNAIL = 96
_MOST_THUMBNAILS = 600

Filter = Callable[[Snapshot], Mask]


class Inspector(QObject):
    """It follows the state only while it is active, so a hidden workspace costs nothing."""

    changed = pyqtSignal()
    """`snapshot` and `edits`."""
    selected = pyqtSignal()
    """`chosen`, `selection`, `current` and `finding`."""
    picked = pyqtSignal()
    """The user made that selection, and wants it explained."""
    filtered = pyqtSignal()
    """`listed`."""
    found = pyqtSignal()
    """`findings`."""
    relabelled = pyqtSignal()
    overruling = pyqtSignal()
    """The user has just overruled something here, and relearning has begun."""
    previewed = pyqtSignal()

    def __init__(self, state: State, parent: QObject) -> None:
        super().__init__(parent)
        self.state = state
        self.snapshot: Snapshot | None = None
        self.edits = Edits()
        """Those that the snapshot was learned with."""
        self.chosen: tuple[Recipe, ...] = ()
        """The selection, in a form that outlives relearning and that other maps can share."""
        self.selection: Indices = np.empty(0, int)
        """The snapshot's rows of those."""
        self.current: int | None = None
        """The selected sample that is explained."""
        self.findings: list[Finding] | None = None
        """Those of the finished learn, once they are known."""
        self.finding: Finding | None = None
        """The one whose samples are the selection."""
        self.listed: Mask = np.empty(0, bool)
        """The samples that pass the search, the filters and the legend."""
        self.labels: dict[str, Label] = {}
        """By title."""
        self.threshold: float | None = None
        """The one that is being tried."""
        self.thumbnail = lru_cache(_MOST_THUMBNAILS)(self._thumbnail)
        self._filters: dict[object, Filter] = {}
        self._finder = state.new_worker()
        self._searched: Result | None = None
        self._is_active = False
        state.map_changed.connect(self._follow)
        state.learner.changed.connect(self._find)
        state.opened.connect(self._forget)

    @property
    def no_residuals_reason(self) -> str:
        """Why there are no residuals, if there are none."""
        if not self.snapshot:
            return "Nothing has been learned yet."
        method = self.state.methods[self.snapshot.parameters.method]
        return "" if method.judge else f"{method.title} measures no residuals and removes nothing."

    def set_active(self, is_active: bool) -> None:
        self._is_active = is_active
        self.state.rewind(None)
        self._follow()

    def select(self, samples: ArrayLike, current: int | None = None) -> None:
        """Unless it is given, the current sample is the one with the highest residual."""
        rows, snapshot = np.unique(np.asarray(samples, int)).tolist(), self.snapshot
        self.chosen = tuple(snapshot.samples.recipes[row] for row in rows) if snapshot else ()
        self.finding = None
        self._place(rows, current)
        self.selected.emit()
        self.picked.emit()

    def choose(self, recipes: Iterable[Recipe], finding: Finding | None = None) -> None:
        """Select by recipe, whether or not this map has them all."""
        self._choose(tuple(recipes), finding)
        self.picked.emit()

    def filter_by(self, source: object, passes: Filter) -> None:
        """Replace the filter that came from this source. A sample must pass them all."""
        self._filters[source] = passes
        self._filter()
        self.filtered.emit()

    def set_labels(self, labels: Iterable[Label]) -> None:
        self.labels = {label.title: label for label in labels}
        self._filter()
        self.relabelled.emit()
        self.filtered.emit()

    def force(self, force: Force) -> None:
        """A mirror image that stands in for a photo comes and goes with that photo alone."""
        photos = self.snapshot.samples.views.photos.photos if self.snapshot else ()
        recipes = set(self.chosen) - {Recipe(photo.name) for photo in photos if photo.mirror_of}
        self._overrule(force.value, overruled(self.state.choices.edits, recipes, force))

    def remedy(self, remedy: Remedy) -> None:
        if self.finding:
            self._overrule(remedy.value, self.finding.remedied(self.state.choices.edits, remedy))

    def try_threshold(self, threshold: float | None) -> None:
        self.threshold = threshold
        self.previewed.emit()

    def apply_threshold(self) -> None:
        threshold = self.threshold
        self.try_threshold(None)
        if threshold is not None:
            self.state.set_parameters("Change Threshold", threshold=threshold, condition_1=True)
            self.overruling.emit()

    def _overrule(self, command: str, edits: Edits) -> None:
        if edits != self.state.choices.edits:
            self.state.edit(command, edits)
            self.overruling.emit()

    def _choose(self, recipes: tuple[Recipe, ...], finding: Finding | None) -> None:
        self.chosen, self.finding = recipes, finding
        self._place_chosen()
        self.selected.emit()

    def _place(self, rows: list[int], current: int | None) -> None:
        self.selection = np.array(rows, int)
        if self.snapshot and rows and current not in rows:
            current = rows[np.nan_to_num(self.snapshot.residuals[rows]).argmax()]
        self.current = current if rows else None

    def _place_chosen(self) -> None:
        index = self.snapshot.samples.index if self.snapshot else {}
        self._place(sorted(index[recipe] for recipe in self.chosen if recipe in index), None)

    def _filter(self) -> None:
        snapshot = self.snapshot
        self.listed = np.ones(len(snapshot.kept) if snapshot else 0, bool)
        if snapshot:
            for passes in self._filters.values():
                self.listed &= passes(snapshot)

    def _forget(self) -> None:
        self.choose(())

    def _follow(self) -> None:
        before, result = self.snapshot, self.state.result
        now = self.state.snapshot if self.state.model else None  # A sketch has no verdicts.
        is_other = not (before and now and before.samples is now.samples)
        if is_other:
            self.snapshot, self.current, self.selection = None, None, np.empty(0, int)
            self.thumbnail.cache_clear()
        if self._is_active and now is not before:
            self.snapshot, self.edits = now, result.job.edits if result else Edits()
            if is_other:
                self._place_chosen()
        if self.snapshot is not before:
            self._filter()
            self.changed.emit()
        self._find()

    def _find(self) -> None:
        """Findings go as soon as they are out of date, since their buttons act on the choices."""
        state = self.state
        result = state.result if state.is_final else None
        if self._searched and result is not self._searched:
            self._finder.cancel()
            self._searched = self.findings = self.finding = None
            self.found.emit()
        if result and self._is_active and not self._searched:
            self._searched = result
            self._finder.call("Looking for findings", partial(findings, result), self._take)

    def _take(self, found: list[Finding]) -> None:
        """Open the finding about the selection, or with no selection the worst."""
        self.findings, chosen = found, set(self.chosen)
        if not len(self.selection) and not any(chosen == set(each.recipes) for each in found):
            chosen = set(found[0].recipes) if found else set()
        self.found.emit()
        if finding := next((each for each in found if chosen == set(each.recipes)), None):
            self._choose(finding.recipes, finding)

    def _thumbnail(self, sample: int) -> QPixmap:
        assert self.snapshot
        return pixmap(portrait(self.snapshot, sample, _THUMBNAIL))
