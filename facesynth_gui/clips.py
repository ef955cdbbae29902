"""The command that takes other frames from a clip, as a change that can be undone."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtCore import QObject
from PyQt6.QtWidgets import QFileDialog, QInputDialog, QWidget

from facesynth.base.progress import Report
from facesynth.inputs.source import ClipUse, Source
from facesynth_gui import dialogs
from facesynth_gui.state import State
from facesynth_gui.views.clip import ClipDialog
from facesynth_gui.views.parts import action, button
from facesynth_gui.work import Choices

if TYPE_CHECKING:
    from facesynth.base.photos import Loaded
    from facesynth.learning.job import Job

_TITLE = "Trim and Key Frames"


class Clips(QObject):
    def __init__(self, state: State, window: QWidget) -> None:
        super().__init__(window)
        self._state, self._window = state, window
        self.edit = action(self, "Trim and &Key Frames…", self._begin, "Ctrl+Shift+K", "trim")
        self.edit.setIconText("Trim")
        self.button = button(self.edit, with_text=True)
        self.button.setParent(window)  # Or showing it would open a window of its own.
        state.choices_changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        for part in self.edit, self.button:
            part.setVisible(bool(self._state.choices.clips))

    def _begin(self) -> None:
        """A project's clip is looked for beside it."""
        state = self._state
        clips, loaded = {clip.name: clip for clip in state.choices.clips}, state.choices.job.loaded
        name, is_chosen = next(iter(clips)), True
        if len(clips) > 1:
            name, is_chosen = QInputDialog.getItem(self._window, _TITLE, "Clip", clips, 0, False)
        if is_chosen:
            known = filter(None, (*state.origin.source.paths, state.origin.project))
            near = [path.parent / Path(name).name for path in known]
            task = partial(_located, clips[name], near, loaded)
            state.task_queue.call("Finding the clip", task, partial(self._show, loaded))

    def _show(self, loaded: Loaded, clip: ClipUse) -> None:
        state = self._state
        if state.choices.loaded is not loaded:
            return
        dialog = ClipDialog(clip, [p for p in loaded.photos if clip.holds(p.name)], self._window)
        dialog.search_wanted.connect(partial(self._search, dialog, loaded))
        state.opened.connect(dialog.reject)
        if dialogs.accepted(dialog) and dialog.is_changed:
            self._recut(dialog.clip, dialog.wanted)

    def _search(self, dialog: ClipDialog, loaded: Loaded) -> None:
        if chosen := QFileDialog.getOpenFileName(dialog, f"Find {dialog.clip.name}")[0]:
            dialog.look_for(partial(_located, dialog.clip, [Path(chosen)], loaded))

    def _recut(self, clip: ClipUse, wanted: Source) -> None:
        before = self._state.choices
        task, take = (
            partial(_recut, before, clip, wanted),
            partial(self._take, before, clip, wanted),
        )
        self._state.task_queue.call("Reading the clip", task, take)

    def _take(self, before: Choices, clip: ClipUse, wanted: Source, job: Job) -> None:
        state = self._state
        if state.choices.loaded is not before.loaded or state.is_being_replaced:
            state.complain("The key frames were not changed, since the photos changed meanwhile.")
        elif state.choices != before:
            self._recut(clip, wanted)
        else:
            state.choose(_TITLE, Choices.of(job, before.added))


def _located(clip: ClipUse, candidates: list[Path], loaded: Loaded, report: Report) -> ClipUse:
    from facesynth.project.recutting import located

    return located(clip, candidates, loaded)


def _recut(choices: Choices, clip: ClipUse, wanted: Source, report: Report) -> Job:
    from facesynth.project.recutting import with_clip_recut

    return with_clip_recut(choices.job, clip, wanted, report)
