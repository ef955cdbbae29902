"""Keeping the copy in step with the work, and offering those that earlier windows left."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtCore import QObject, QTimer
from PyQt6.QtWidgets import QWidget

from facesynth.base.photos import Loaded
from facesynth.base.progress import Report
from facesynth_gui import dialogs, tasks
from facesynth_gui.dialogs import Button
from facesynth_gui.recovery.copies import Copy, abandoned
from facesynth_gui.state import State
from facesynth_gui.work import Choices, Origin

if TYPE_CHECKING:
    from facesynth.learning.job import Result


class Keeper(QObject):
    """There is a copy for as long as there is unsaved work. A worker does all the writing."""

    def __init__(self, state: State, folder: Path) -> None:
        super().__init__(state)
        self._state, self._folder = state, folder
        self._copies: list[Copy] = []
        """The last is the present one. Those before it stay until it is complete."""
        self._photos: Loaded | None = None
        """Those of the present copy."""
        self._written: tuple[Origin, Choices] | None = None
        """What was last sent to be written. If that fails, the next change tries again."""
        self._recovering: Copy | None = None
        self._worker = state.new_worker()
        self._soon = QTimer(self)  # So that a change made of several signals is seen whole.
        self._soon.setSingleShot(True)
        self._soon.timeout.connect(self._catch_up)
        changes = state.choices_changed, state.origin_changed, state.photos_changed
        for signal in (*changes, state.undo.cleanChanged, self._worker.changed):
            signal.connect(lambda: self._soon.start(0))
        state.recovered.connect(self._take_over)
        state.closed.connect(self._clear)

    def offer(self, window: QWidget) -> bool:
        """Ask about each abandoned copy until one is chosen. Returns whether one is opening."""
        for copy in abandoned(self._folder):
            answer = Button.Cancel if self._recovering else _ask(window, copy)
            if answer == Button.Open:
                self._recovering = copy
                self._state.recover(partial(_recovering, copy))
            elif answer == Button.Discard:
                copy.remove()
            else:
                copy.release()
        return self._recovering is not None

    def _take_over(self) -> None:
        """Only now is the old copy this window's to remove."""
        assert self._recovering
        self._copies.append(self._recovering)
        self._recovering = None

    def _catch_up(self) -> None:
        state = self._state
        if self._worker.busy:
            return
        if not state.has_unsaved_work:
            self._photos = self._written = None
            self._remove(self._copies)
            return
        result, work = state.result, (state.origin, state.choices)
        assert result
        if work == self._written:
            return
        if state.choices.loaded is not self._photos:
            if state.choices.loaded is not result.job.loaded:
                return  # Photos were added, and are still being prepared.
            self._photos = result.job.loaded
            self._copies.append(Copy.new_in(self._folder))
        self._written = work
        *older, copy = self._copies
        task = partial(_write, copy, result, *work)
        self._worker.call("Keeping a recovery copy", task, lambda _: self._remove(older))

    def _remove(self, copies: list[Copy]) -> None:
        def remove(report: Report) -> None:
            for copy in doomed:
                copy.remove()

        def forget(_: None) -> None:
            self._copies = [copy for copy in self._copies if copy not in doomed]

        if doomed := tuple(copies):
            self._worker.call("Clearing up", remove, forget)

    def _clear(self) -> None:
        """The window has closed in good order: the work was saved or given up."""
        self._soon.blockSignals(True)
        for copy in self._copies:
            copy.remove()
        if self._recovering:
            self._recovering.release()


def _ask(window: QWidget, copy: Copy) -> Button:
    return dialogs.ask(
        window,
        f"Recover your unsaved work on “{copy.title}”?",
        f"FaceSynth ended unexpectedly. Your last change was on {copy.time:%Y-%m-%d at %H:%M}.",
        {Button.Open: "&Recover", Button.Discard: "&Discard", Button.Cancel: "&Later"},
    )


def _write(copy: Copy, result: Result, origin: Origin, choices: Choices, report: Report) -> None:
    from facesynth_gui.recovery import contents

    contents.write(copy, result, origin, choices, report)


def _recovering(copy: Copy, report: Report) -> Iterator[tasks.Methods | tasks.Update]:
    from facesynth_gui.recovery import contents

    yield from contents.recovering(copy, report)
