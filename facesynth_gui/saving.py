"""Saving the work, and asking before any is lost: this window's, or another's in the same file."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtCore import QObject, pyqtSignal
from PyQt6.QtWidgets import QWidget

from facesynth.base.errors import FaceSynthError
from facesynth.base.progress import Report
from facesynth_gui import dialogs
from facesynth_gui.dialogs import Button
from facesynth_gui.state import Notice, State
from facesynth_gui.work import Choices, Origin

if TYPE_CHECKING:
    from facesynth.learning.job import Result

PROJECT_SUFFIX = ".facesynth"

_REMOVED = "the photos that you left out and whatever you cropped away"
_TO_KEEP = "To keep them, choose File > Keep Removed Pixels in Project"
_DROPPED = Notice(f"The project was saved without {_REMOVED}. {_TO_KEEP} and save again.")
_KEPT = Notice(
    f"The project holds {_REMOVED}. To hand it on without them, switch off "
    "File > Keep Removed Pixels in Project and save again."
)

Then = Callable[[], object]


def named_after(origin: Origin) -> Path:
    """A name without a suffix for what is made from an input: beside it, but not in a data set."""
    source = origin.source
    if origin.project:
        return origin.project.with_suffix("")
    if origin.catalogue:
        return Path.home() / origin.catalogue.select(source.person, None, None)[0].parent.name
    first = source.paths[0].absolute() if source.paths else Path.home() / "sample"
    return first.parent / (first.name if first.is_dir() else first.stem)


class Saving(QObject):
    saved = pyqtSignal(Path)
    declined = pyqtSignal()
    """The user chose to stay with the present work."""

    def __init__(self, state: State, window: QWidget) -> None:
        super().__init__(window)
        self._state, self._window = state, window

    def save(self, then: Then = lambda: None) -> None:
        if path := self._state.origin.project:
            self._write(path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then = lambda: None) -> None:
        if path := self._ask_path(self._state.origin):
            self._write(path, then)
        else:
            self.declined.emit()

    def when_safe(self, go_on: Then) -> None:
        """Go on once the work is saved or given up, if ever."""
        state = self._state
        if not state.has_unsaved_work:
            go_on()
            return
        detail = "Your parameters and edits will be lost otherwise."
        if _removes_pixels(state.choices) and not state.origin.keeps_removed:
            detail += f"\n\nThe project will be without {_REMOVED}. {_TO_KEEP} first."
        answer = dialogs.ask(
            self._window,
            f"Save your changes to “{state.origin.title}”?",
            detail,
            Button.Save | Button.Discard | Button.Cancel,
        )
        if answer == Button.Save:
            self.save(partial(self._after_saving, go_on, state.notices))
        elif answer == Button.Discard:
            go_on()
        else:
            self.declined.emit()

    def _after_saving(self, go_on: Then, seen: Sequence[Notice]) -> None:
        """An export ahead of the save may have failed, or more may have changed meanwhile."""
        if any(notice.is_error and notice not in seen for notice in self._state.notices):
            self.declined.emit()
        else:
            self.when_safe(go_on)

    def _write(self, path: Path, then: Then) -> None:
        state = self._state
        assert state.result
        is_own_file = _is_same(path, state.origin.project)
        expecting = state.origin.fingerprint if is_own_file else None
        request = _Request(
            path, expecting, state.origin, state.choices, state.result, state.is_final
        )
        self._start(request, then)

    def _start(self, request: _Request, then: Then) -> None:
        self._state.task_queue.call("Saving", request.run, partial(self._finish, request, then))

    def _finish(self, request: _Request, then: Then, origin: Origin | None) -> None:
        if origin is None:
            self._resolve_conflict(request, then)
            return
        self._state.mark_saved(origin, request.choices)
        notice = _KEPT if origin.keeps_removed else _DROPPED
        self._state.replace_notices([_KEPT, _DROPPED], [notice] * _removes_pixels(request.choices))
        self.saved.emit(request.path)
        then()

    def _resolve_conflict(self, request: _Request, then: Then) -> None:
        now = self._state.origin
        if now.loaded is request.origin.loaded and now.fingerprint != request.expecting:
            self._write(request.path, then)  # A save ahead of this one in the queue changed it.
            return
        answer = dialogs.ask(
            self._window,
            f"“{request.path.name}” has changed since you opened or saved it.",
            "Another window or program has saved to it. Replacing it erases those changes.",
            {Button.Save: "Save &As…", Button.Discard: "&Replace", Button.Cancel: "Cancel"},
        )
        if answer == Button.Discard:
            self._start(replace(request, expecting=None), then)
        elif answer == Button.Save and (path := self._ask_path(request.origin, " copy")):
            self._start(replace(request, path=path, expecting=None), then)
        else:
            self.declined.emit()

    def _ask_path(self, origin: Origin, ending: str = "") -> Path | None:
        name, formats = named_after(origin), {PROJECT_SUFFIX: "FaceSynth project"}
        name = name.with_name(name.name + ending)
        return dialogs.ask_destination(self._window, "Save Project", name, formats)


@dataclass(frozen=True, eq=False)
class _Request:
    path: Path
    expecting: str | None
    """The fingerprint that the file must still have."""
    origin: Origin
    choices: Choices
    shown: Result
    is_final: bool
    """Otherwise what is shown lags behind the choices, and those are the user's work."""

    def run(self, report: Report) -> Origin | None:
        """Save, and give the work's origin from now on; or None if the file has changed."""
        from facesynth.learning.job import finish
        from facesynth.project import ChangedOnDisk, save_project

        origin, choices = self.origin, self.choices
        try:
            result = self.shown if self.is_final else finish(choices.job, report, self.shown)[0]
        except FaceSynthError as refusal:
            raise FaceSynthError(f"Nothing was saved. {refusal}") from refusal
        try:
            fingerprint = save_project(
                result,
                self.path,
                report,
                bookmarks=origin.bookmarks,
                overwrite=True,
                keep_removed=origin.keeps_removed,
                expecting=self.expecting,
            )
        except ChangedOnDisk:
            return None
        if any(_is_same(self.path, path) for path in origin.source.paths):
            drops = _removes_pixels(choices) and not origin.keeps_removed
            has_others = bool(choices.added) or choices.loaded is not origin.loaded
            origin = replace(origin, source_has_changed=drops or has_others)
        return replace(origin, project=self.path, fingerprint=fingerprint)


def _removes_pixels(choices: Choices) -> bool:
    from facesynth.project.removal import has_removed_pixels

    return bool(choices.loaded and has_removed_pixels(choices.loaded, choices.edits))


def _is_same(path: Path, other: Path | None) -> bool:
    return other is not None and path.resolve() == other.resolve()
