"""Opening photos and projects, saving, and never losing work on the way."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PyQt6.QtCore import QObject, QSettings, pyqtSignal
from PyQt6.QtWidgets import QFileDialog, QWidget

from facesynth.base.errors import FaceSynthError
from facesynth.base.progress import Report
from facesynth.inputs.source import ARCHIVE_SUFFIXES, SUFFIXES, Source
from facesynth_gui import dialogs, tasks
from facesynth_gui.dialogs import Button
from facesynth_gui.state import Notice, State

_MOST_RECENT = 8
_PROJECTS = "*.facesynth"


def named_after(origin: tasks.Origin) -> Path:
    """A name without a suffix for what is made from an input: beside it, but not in a data set."""
    source = origin.source
    if origin.project:
        return origin.project.with_suffix("")
    if origin.catalogue:
        return Path.home() / origin.catalogue.select(source.person, None, None)[0].parent.name
    first = source.paths[0].absolute() if source.paths else Path.home() / "sample"
    return first.parent / (first.name if first.is_dir() else first.stem)


class Documents(QObject):
    done = pyqtSignal(str)
    declined = pyqtSignal()
    """The user chose to stay with the present work."""

    def __init__(self, state: State, settings: QSettings, window: QWidget) -> None:
        super().__init__(window)
        self._state, self._settings, self._window = state, settings, window
        state.opened.connect(self._remember_source)

    @property
    def recent(self) -> list[list[str]]:
        """The paths of each input, newest first."""
        return [entry.split("\0") for entry in self._settings.value("recent", [], list)]

    @property
    def folder(self) -> Path:
        return Path(self.recent[0][0]).parent if self.recent else Path.home()

    def open(self, source: Source) -> None:
        self.when_safe(lambda: self._state.open(source))

    def open_paths(self, paths: Iterable[str | Path]) -> None:
        if chosen := tuple(Path(path).absolute() for path in paths):
            self.open(Source(chosen))

    def choose_files(self) -> None:
        patterns = " ".join([_PROJECTS, *(f"*{s} *{s.upper()}" for s in SUFFIXES)])
        self._choose("Open", f"Photos, videos and projects ({patterns});;All files (*)")

    def choose_archive(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in ARCHIVE_SUFFIXES)
        self._choose("Open a Pointing’04 Archive", f"Archives ({patterns})")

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
            self._state.writer.call("Downloading", tasks.download, lambda f: self.open_paths([f]))

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        if path := self._state.origin.project:
            self._write(path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        suggestion = named_after(self._state.origin)
        formats = {_PROJECTS[1:]: "FaceSynth project"}
        if path := dialogs.ask_destination(self._window, "Save Project", suggestion, formats):
            self._write(path, then)
        else:
            self.declined.emit()

    def when_safe(self, go_on: Callable[[], object]) -> None:
        """Go on once the work is saved or given up, if ever."""
        if not self._state.has_unsaved_work:
            go_on()
            return
        answer = dialogs.ask(
            self._window,
            f"Save your changes to “{self._state.origin.title}”?",
            "Your parameters and edits will be lost otherwise.",
            Button.Save | Button.Discard | Button.Cancel,
        )
        if answer == Button.Save:
            self.save(partial(self._after_saving, go_on, self._state.notices))
        elif answer == Button.Discard:
            go_on()
        else:
            self.declined.emit()

    def clear_recent(self) -> None:
        self._settings.remove("recent")

    def _after_saving(self, go_on: Callable[[], object], seen: Sequence[Notice]) -> None:
        """An export ahead of the save may have failed, or more may have changed meanwhile."""
        if any(notice.is_error and notice not in seen for notice in self._state.notices):
            self.declined.emit()
        else:
            self.when_safe(go_on)

    def _choose(self, title: str, filters: str) -> None:
        options = QFileDialog.Option.HideNameFilterDetails
        folder = str(self.folder)
        self.open_paths(
            QFileDialog.getOpenFileNames(self._window, title, folder, filters, "", options)[0]
        )

    def _write(self, path: Path, then: Callable[[], object]) -> None:
        state = self._state
        shown, is_final, marks = state.result, state.is_final, state.origin.bookmarks
        assert shown
        job = replace(shown.job, parameters=state.choices.parameters, edits=state.choices.edits)

        def write(report: Report) -> None:
            from facesynth.learning.job import finish
            from facesynth.project import save_project

            # What is on screen may lag behind the choices, and those are the user's work.
            try:
                result = shown if is_final else finish(job, report, shown)[0]
            except FaceSynthError as refusal:
                raise FaceSynthError(f"Nothing was saved. {refusal}") from refusal
            save_project(result, path, report, bookmarks=marks, overwrite=True)

        def written(_: None) -> None:
            state.mark_saved(job, marks, path)
            self._remember([path])
            self.done.emit(f"Saved {path.name}")
            then()

        state.writer.call("Saving", write, written)

    def _remember_source(self, source: Source) -> None:
        if source.paths:
            self._remember(source.paths)

    def _remember(self, paths: Iterable[Path]) -> None:
        entries = [[str(path.absolute()) for path in paths], *self.recent]
        distinct = dict.fromkeys("\0".join(entry) for entry in entries)
        self._settings.setValue("recent", list(distinct)[:_MOST_RECENT])
