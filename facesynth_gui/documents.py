"""Choosing photos and projects to open or add, and remembering the recent ones."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtCore import QObject, QSettings
from PyQt6.QtWidgets import QFileDialog, QWidget

from facesynth.inputs.source import ARCHIVE_SUFFIXES, STACK_SUFFIXES, SUFFIXES, Source
from facesynth.teaching.examples import Example
from facesynth_gui import dialogs, tasks
from facesynth_gui.dialogs import Button
from facesynth_gui.saving import PROJECT_SUFFIX, Saving
from facesynth_gui.state import Notice, State
from facesynth_gui.work import Choices

if TYPE_CHECKING:
    from facesynth.learning.job import Job

_MOST_RECENT = 8
_PICTURES = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in SUFFIXES + STACK_SUFFIXES)


class Documents(QObject):
    def __init__(self, state: State, saving: Saving, settings: QSettings, window: QWidget) -> None:
        super().__init__(window)
        self._state, self._saving, self._settings, self._window = state, saving, settings, window
        self._example: Example | None = None
        state.opened.connect(self._remember_source)
        saving.saved.connect(lambda path: self._remember([path]))

    @property
    def recent(self) -> list[list[str]]:
        """The paths of each input, newest first."""
        return [entry.split("\0") for entry in self._settings.value("recent", [], list)]

    @property
    def folder(self) -> Path:
        return Path(self.recent[0][0]).parent if self.recent else Path.home()

    def open(self, source: Source) -> None:
        state = self._state
        # Work that is still unsaved by then has been discarded.
        self._saving.when_safe(lambda: state.open(source, discarding=state.has_unsaved_work))

    def open_example(self, example: Example) -> None:
        """Once it has opened, a notice says what to try."""
        self._example = example
        self.open(example.source)

    def open_paths(self, paths: Iterable[str | Path]) -> None:
        if chosen := tuple(Path(path).absolute() for path in paths):
            self.open(Source(chosen))

    def choose_files(self) -> None:
        others = " ".join(f"*{suffix}" for suffix in (PROJECT_SUFFIX, *ARCHIVE_SUFFIXES))
        kinds = f"Photos, videos, projects and data sets ({others} {_PICTURES});;All files (*)"
        self.open_paths(self._choose("Open", kinds))

    def choose_more(self) -> None:
        self.add_paths(self.ask_for_photos("Add Photos"))

    def ask_for_photos(self, title: str) -> list[str]:
        return self._choose(title, f"Photos and videos ({_PICTURES});;All files (*)")

    def add_paths(self, paths: Iterable[str | Path]) -> None:
        state = self._state
        if chosen := tuple(Path(path).absolute() for path in paths):
            task = partial(tasks.adding, state.choices, replace(state.origin.source, paths=chosen))
            state.task_queue.call("Adding", task, partial(self._take_added, state.choices, chosen))

    def choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(
            self._window, "Open Folder", str(self.folder)
        ):
            self.open_paths([folder])

    def download(self) -> None:
        from facesynth.inputs.download import CITATION, URL

        question = "Download Pointing’04, the paper’s data set?"
        detail = f"It comes from {URL} and is kept for next time.\n\nIf you use it, cite {CITATION}"
        if dialogs.ask(self._window, question, detail, Button.Yes | Button.Cancel) == Button.Yes:
            self._state.task_queue.call(
                "Downloading", tasks.download, lambda f: self.open_paths([f])
            )

    def clear_recent(self) -> None:
        self._settings.remove("recent")

    def _choose(self, title: str, filters: str) -> list[str]:
        options = QFileDialog.Option.HideNameFilterDetails
        folder = str(self.folder)
        return QFileDialog.getOpenFileNames(self._window, title, folder, filters, "", options)[0]

    def _take_added(self, before: Choices, paths: tuple[Path, ...], job: Job) -> None:
        state = self._state
        if state.choices.loaded is not before.loaded or state.is_being_replaced:
            state.complain("The photos were not added, since others were opened meanwhile.")
        elif state.choices != before:
            self.add_paths(paths)
        elif job.edits == before.edits and job.loaded.photos == before.job.loaded.photos:
            state.replace_notices((), [Notice("Those photos are here already.")])
        else:
            state.choose("Add Photos", Choices.of(job, (*before.added, *paths)))

    def _remember_source(self, source: Source) -> None:
        example, self._example = self._example, None
        if example and source == example.source:
            self._state.replace_notices((), [Notice(example.hint)])
        elif source.paths:
            self._remember(source.paths)

    def _remember(self, paths: Iterable[Path]) -> None:
        entries = [[str(path.absolute()) for path in paths], *self.recent]
        distinct = dict.fromkeys("\0".join(entry) for entry in entries)
        self._settings.setValue("recent", list(distinct)[:_MOST_RECENT])
