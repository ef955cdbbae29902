"""Asking where each export goes, and writing it in the background."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtCore import QLocale, QObject, pyqtSignal
from PyQt6.QtWidgets import QApplication, QFileDialog, QWidget

from facesynth.base.arrays import Mask
from facesynth.base.progress import Report
from facesynth_gui import dialogs
from facesynth_gui.saving import named_after
from facesynth_gui.state import State
from facesynth_gui.views.animation import AnimationDialog

if TYPE_CHECKING:
    from facesynth.base.photos import Loaded
    from facesynth.inspection.display import Display
    from facesynth.learning.model import Model

_PICTURES = {".png": "PNG image", ".jpg": "JPEG image"}
FIGURES = {".svg": "SVG drawing", ".pdf": "PDF document", ".png": "PNG image"}
PAGES = {".html": "Web page"}
_TABLES = {".csv": "CSV table", ".npz": "NumPy arrays"}
_SHEET_STEPS = 2
_SHEET_HEIGHT = 320

Write = Callable[[Path, Report], None]


class Exports(QObject):
    """Each export takes the model as it is when asked for, whatever is learned meanwhile."""

    done = pyqtSignal(str)

    def __init__(self, state: State, window: QWidget) -> None:
        super().__init__(window)
        self._state, self._window = state, window
        self._folder: Path | None = None
        """Where the last export of these photos went."""
        self.display: Callable[[], Display | None] = lambda: None
        """How the map is being inspected, if it is. Its figure and its table follow that."""
        state.opened.connect(self._forget_folder)

    @property
    def _model(self) -> Model:
        assert self._state.model
        return self._state.model

    @property
    def _loaded(self) -> Loaded:
        assert self._state.result
        return self._state.result.job.loaded

    def face(self) -> None:
        model, point = self._model, self._state.probe.point

        def write(path: Path, report: Report) -> None:
            from facesynth.export.pictures import save_picture

            save_picture(model.face(point).image, path, overwrite=True)

        self.to_file("face", _PICTURES, write)

    def animation(self) -> None:
        model, trail, loaded = self._model, self._state.probe.trail, self._loaded
        dialog = AnimationDialog(model, trail, self._window)
        if not dialogs.accepted(dialog):
            return
        settings = dialog.settings

        def write(path: Path, report: Report) -> None:
            from facesynth.export.animation import along, save_animation

            frames = along(
                model, settings.path, round(settings.seconds * settings.fps), settings.height
            )
            frames = frames.there_and_back() if settings.back else frames
            save_animation(frames, path, report, fps=settings.fps, overwrite=bool(settings.suffix))

        if settings.suffix:
            self._ask(loaded, "animation", {settings.suffix: dialog.format.currentText()}, write)
        elif parent := QFileDialog.getExistingDirectory(
            self._window,
            "Make a Folder of Frames In",
            str(self._folder or named_after(self._state.origin).parent),
        ):
            folders = (Path(parent, f"frames-{number}") for number in count(1))
            self._write(loaded, next(folder for folder in folders if not folder.exists()), write)

    def web_page(self) -> None:
        model = self._model

        def write(path: Path, report: Report) -> None:
            from facesynth.export.web_page import save_web_page

            save_web_page(model, path, report, overwrite=True)

        # The page is headed by its file's name, so that gets no ending.
        self._ask(self._loaded, "web page", PAGES, write, has_ending=False)

    def contact_sheet(self) -> None:
        model = self._model

        def write(path: Path, report: Report) -> None:
            from facesynth.export.animation import sweep
            from facesynth.export.pictures import contact_sheet, save_picture

            frames = sweep(model, _SHEET_STEPS, model.views.at_most(_SHEET_HEIGHT))
            save_picture(contact_sheet(frames, report=report), path, overwrite=True)

        self.to_file("contact sheet", _PICTURES, write)

    def map(self) -> None:
        model, display = self._model, self.display()

        def write(path: Path, report: Report) -> None:
            from facesynth.export.figure import save_map

            save_map(model, path, display=display, overwrite=True)

        self.to_file("map", FIGURES, write)

    def samples(self) -> None:
        display = self.display()
        self._table("samples", display.listed if display else None)

    def selected_samples(self) -> None:
        if (display := self.display()) and display.selected.any():
            self._table("selected samples", display.selected)
        else:
            self._state.complain("No sample is selected. Click or drag on Inspect’s map first.")

    def report(self) -> None:
        result, display = self._state.result, self.display()
        assert result
        if not self._state.is_final:
            self._state.complain("The report tells of a finished learn. Let this one finish first.")
            return

        def write(path: Path, report: Report) -> None:
            from facesynth.export.report import save_report

            save_report(result, path, report, display=display, overwrite=True)

        self.to_file("findings", PAGES, write)

    def copy_command(self) -> None:
        from facesynth.cli.command import command_line, has_flags_for_clips, project_command_line

        state, clipboard = self._state, QApplication.clipboard()
        origin, point = state.origin, state.probe.point
        assert state.result
        assert clipboard
        job, added = state.result.job, state.choices.added
        if not origin.source_has_changed and has_flags_for_clips(origin.source, job, added):
            line = command_line(origin.source, job, point, added)
        elif origin.project and not state.has_unsaved_work:
            line = project_command_line(origin.project, point)
        else:
            state.complain("Save the project first: the command takes its photos from that file.")
            return
        clipboard.setText(line)
        self.done.emit("Copied the command that makes this face")

    def to_file(self, what: str, formats: dict[str, str], write: Write) -> None:
        """Ask where to, and write there unless that would replace an input."""
        self._ask(self._loaded, what, formats, write)

    def _table(self, what: str, only: Mask | None) -> None:
        assert self._state.result
        display, edits = self.display(), self._state.result.job.edits
        snapshot = display.state if display else self._model.state

        def write(path: Path, report: Report) -> None:
            from facesynth.export.tables import save_samples

            save_samples(snapshot, path, edits=edits, only=only, overwrite=True)

        self.to_file(what, _TABLES, write)

    def _ask(
        self,
        loaded: Loaded,
        what: str,
        formats: dict[str, str],
        write: Write,
        has_ending: bool = True,
    ) -> None:
        base, ending = named_after(self._state.origin), f"-{what.replace(' ', '-')}" * has_ending
        suggestion = (self._folder or base.parent) / f"{base.name}{ending}"
        title = f"Export {what.title()}"
        if path := dialogs.ask_destination(self._window, title, suggestion, formats):
            self._write(loaded, path, write)

    def _write(self, loaded: Loaded, path: Path, write: Write) -> None:
        """Other photos may have opened since `loaded`, behind a dialog. Both are protected."""
        self._folder, inputs = path.parent, {loaded, self._loaded}

        def task(report: Report) -> str:
            from facesynth.project.protection import protect_sources

            for loaded in inputs:
                protect_sources(path, loaded)
            write(path, report)
            return f"Exported {path.name} ({_size(path)}) to {path.parent}"

        self._state.task_queue.call("Exporting", task, self.done.emit)

    def _forget_folder(self) -> None:
        self._folder = None


def _size(path: Path) -> str:
    size = sum(file.stat().st_size for file in (path.iterdir() if path.is_dir() else [path]))
    return QLocale.c().formattedDataSize(size, 1, QLocale.DataSizeFormat.DataSizeSIFormat)
