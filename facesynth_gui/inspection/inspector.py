"""What the views of the Inspect workspace share. It holds no widget."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from PyQt6.QtCore import QObject, pyqtSignal
from PyQt6.QtGui import QPixmap

from facesynth.base.arrays import Indices
from facesynth.core.edits import Edits, Force
from facesynth.core.snapshot import Snapshot
from facesynth.inspection.heat import portrait
from facesynth_gui.state import State
from facesynth_gui.views.painting import pixmap

_THUMBNAIL = 96
_MOST_THUMBNAILS = 600


class Inspector(QObject):
    """It follows the state only while it is active, so a hidden workspace costs nothing."""

    changed = pyqtSignal()
    """`snapshot` and `edits`."""
    selected = pyqtSignal()
    """`selection` and `current`."""
    previewed = pyqtSignal()

    def __init__(self, state: State, parent: QObject) -> None:
        super().__init__(parent)
        self.state = state
        self.snapshot: Snapshot | None = None
        self.edits = Edits()
        """Those that the snapshot was learned with."""
        self.selection: Indices = np.empty(0, int)
        self.current: int | None = None
        """The selected sample that is explained."""
        self.hidden_layers: list[int] = []
        """The places in `LAYERS` of those that the map leaves out."""
        self.threshold: float | None = None
        """The one that is being tried."""
        self.thumbnail = lru_cache(_MOST_THUMBNAILS)(self._thumbnail)
        self._is_active = False
        state.map_changed.connect(self._follow)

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
        self.selection = np.unique(np.asarray(samples, int))
        if self.snapshot and len(self.selection) and current not in self.selection:
            residuals = np.nan_to_num(self.snapshot.residuals[self.selection])
            current = int(self.selection[residuals.argmax()])
        self.current = current if len(self.selection) else None
        self.selected.emit()

    def force(self, force: Force) -> None:
        """Overrule the selection and relearn. The probe goes to its pose, to show the effect."""
        state = self.state
        if state.model and self.snapshot and self.current is not None:
            recipes = [self.snapshot.samples.recipes[i] for i in self.selection]
            state.probe.turn_to(state.model.position_of(state.model.state.embedding[self.current]))
            state.edit(force.value, state.choices.edits.forcing(recipes, force))

    def try_threshold(self, threshold: float | None) -> None:
        self.threshold = threshold
        self.previewed.emit()

    def apply_threshold(self) -> None:
        threshold = self.threshold
        self.try_threshold(None)
        if threshold is not None:
            self.state.set_parameters("Change Threshold", threshold=threshold, condition_1=True)

    def _follow(self) -> None:
        before, result = self.snapshot, self.state.result
        now = self.state.snapshot if self.state.model else None  # A sketch has no verdicts.
        is_other = not (before and now and before.samples is now.samples)
        if is_other:
            self.snapshot, self.current, self.selection = None, None, np.empty(0, int)
            self.thumbnail.cache_clear()
        if self._is_active and now is not before:
            self.snapshot, self.edits = now, result.job.edits if result else Edits()
        if self.snapshot is not before:
            self.changed.emit()

    def _thumbnail(self, sample: int) -> QPixmap:
        assert self.snapshot
        return pixmap(portrait(self.snapshot, sample, _THUMBNAIL))
