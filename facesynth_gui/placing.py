"""The command that places new photos, or follows a clip, on the map as it is."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtCore import QObject
from PyQt6.QtWidgets import QWidget

from facesynth.base.progress import Report, counted
from facesynth.inputs.source import ARCHIVE_SUFFIXES, Source
from facesynth_gui import dialogs
from facesynth_gui.dialogs import Button
from facesynth_gui.documents import Documents
from facesynth_gui.saving import PROJECT_SUFFIX
from facesynth_gui.state import Notice, State
from facesynth_gui.views.parts import action
from facesynth_gui.views.placed import PICTURE_HEIGHT, PlacedDock

if TYPE_CHECKING:
    from facesynth.base.arrays import Image
    from facesynth.learning.job import Result
    from facesynth.learning.model import Model
    from facesynth.project.newcomers import Newcomers

_CHOICES = {
    Button.Yes: "Place on This Map",
    Button.Apply: "Add and Relearn",
    Button.Open: "Open Instead",
    Button.Cancel: "Cancel",
}


class Placing(QObject):
    """What was placed is no part of the work. It is placed again on each map of the same photos."""

    def __init__(
        self, state: State, documents: Documents, dock: PlacedDock, window: QWidget
    ) -> None:
        super().__init__(window)
        self._state, self._documents, self._dock, self._window = state, documents, dock, window
        self._paths: tuple[Path, ...] = ()
        self._model: Model | None = None
        """The one that the dock shows them on."""
        self.choose = action(self, "Place &New Photos on the Map…", self._choose)
        dock.dismissed.connect(self._forget)
        state.opened.connect(self._forget)
        state.learner.changed.connect(self._keep_up)
        state.map_changed.connect(self._keep_up)

    def take_drop(self, paths: list[str]) -> None:
        """Files dropped on the map of the user's own photos may be meant in three ways."""
        state = self._state
        are_photos = not any(p.lower().endswith((PROJECT_SUFFIX, *ARCHIVE_SUFFIXES)) for p in paths)
        answer = Button.Open
        if are_photos and state.model and (state.origin.source.paths or state.origin.project):
            detail = "Placing shows where they lie and how well they fit, and changes nothing."
            answer = dialogs.ask(self._window, "What should be done with these?", detail, _CHOICES)
        if answer == Button.Yes:
            self.place(paths)
        elif answer == Button.Apply:
            self._documents.add_paths(paths)
        elif answer == Button.Open:
            self._documents.open_paths(paths)

    def place(self, paths: Iterable[str | Path]) -> None:
        if chosen := tuple(Path(path).absolute() for path in paths):
            self._paths, self._model = chosen, None
            self._keep_up()

    def _choose(self) -> None:
        self.place(self._documents.ask_for_photos("Place Photos or a Clip"))

    def _keep_up(self) -> None:
        state = self._state
        if not self._paths or state.model is self._model:
            return
        self._dock.clear()
        if state.result and state.model and not state.learner.busy:
            paths, self._paths = self._paths, ()  # If they fail, they are not tried again.
            task = partial(_placed, state.result, state.origin.source, paths)
            state.task_queue.call("Placing", task, partial(self._take, state.result, paths))

    def _take(
        self, result: Result, paths: tuple[Path, ...], outcome: tuple[Newcomers, list[Image]]
    ) -> None:
        state = self._state
        if not state.result or state.result.job.loaded is not result.job.loaded:
            return
        self._paths, self._model = paths, result.model
        state.replace_notices((), map(Notice, outcome[0].notices))
        self._dock.present(*outcome)
        self._keep_up()

    def _forget(self) -> None:
        self._paths, self._model = (), None
        self._dock.clear()


def _placed(
    result: Result, learned: Source, paths: tuple[Path, ...], report: Report
) -> tuple[Newcomers, list[Image]]:
    """With, for each photo but not for a clip's frames, itself beside the map's face."""
    import numpy as np

    from facesynth.base.imaging import resized
    from facesynth.project.newcomers import place_source, source_like
    from facesynth.project.placing import Placer

    new, pairs = place_source(Placer(result), source_like(learned, paths), report), []
    assert result.model
    for each in counted([] if new.is_clip else new.placed, "Making faces", report):
        face = result.model.face(each.point, 2 * PICTURE_HEIGHT).image
        pairs.append(np.hstack([resized(each.photo.pixels, face.shape), face]))
    return new, pairs
