"""The main window's way into teaching. The lesson itself is imported on first use."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtCore import QEvent, QObject, Qt, pyqtSignal
from PyQt6.QtWidgets import QFileDialog, QPushButton, QWidget

from facesynth.base.errors import FaceSynthError
from facesynth.base.progress import Report
from facesynth.inputs.source import Source
from facesynth_gui import dialogs
from facesynth_gui.documents import Documents
from facesynth_gui.exports import PAGES, Exports
from facesynth_gui.state import State
from facesynth_gui.views.parts import named

if TYPE_CHECKING:
    from facesynth.teaching.materials import Materials
    from facesynth.teaching.text import Tables
    from facesynth_gui.lesson.window import LessonWindow


class Teach(QObject):
    done = pyqtSignal(str)

    def __init__(
        self, state: State, documents: Documents, exports: Exports, window: QWidget
    ) -> None:
        super().__init__(window)
        self._state, self._documents, self._window = state, documents, window
        self._exports = exports
        self._made: Materials | None = None
        self._text: Tables | None = None
        """That of the last lesson."""
        self._workers = [self._state.new_worker() for _ in range(2)]
        """They outlive each lesson, so that leaving one never waits for a thread."""
        self.lesson: LessonWindow | None = None
        self.button = named(QPushButton("Lesson"), "Lesson", "The method in nine steps, live")
        self.button.setDefault(True)
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.button.clicked.connect(lambda: self.start())
        window.installEventFilter(self)

    def start(self, own_text: Path | None = None) -> None:
        """Open the lesson, on the photos of the main window."""
        from facesynth.teaching.text import read_text
        from facesynth_gui.lesson.window import LessonWindow

        try:
            self._text = text = read_text(own_text)
        except FaceSynthError as mistake:
            self._state.complain(str(mistake))
            return
        if self.lesson:
            self.lesson.close()
        self._state.probe.play(False)
        if not (self._state.result or self._state.learner.busy):
            self._state.open(Source())
        self.lesson = LessonWindow(self._state, text, self._made, self._workers, self._window)
        self.lesson.left.connect(self._forget)
        self.lesson.resize(self._window.size())
        frame, screen = self._window.frameGeometry(), self._window.screen()
        assert screen
        frame.moveCenter(screen.availableGeometry().center())
        self.lesson.move(frame.topLeft())
        self.lesson.show()
        self.lesson.activateWindow()

    def export(self) -> None:
        """Write a hand-out on these photos, in the words that the lesson was last given in."""
        from facesynth.teaching.handout import Section, save_handout
        from facesynth.teaching.text import Words, read_text
        from facesynth_gui.lesson.recorder import Recorder

        text = self._text or read_text()

        def write(sections: list[Section]) -> None:
            words = Words(text["window"])
            self._exports.to_file(
                "lesson", PAGES, lambda path, _: save_handout(sections, words, path, overwrite=True)
            )

        if self.lesson:
            self.lesson.close()
        self._state.probe.play(False)
        recorder = Recorder(self._state, text, self._made, self._workers, self._window)
        recorder.recorded.connect(write)

    def choose_text(self) -> None:
        folder, kind = str(self._documents.folder), "Lesson text (*.toml);;All files (*)"
        if name := QFileDialog.getOpenFileName(self._window, "Lesson Text", folder, kind)[0]:
            self.start(Path(name))

    def copy_text(self) -> None:
        suggestion, formats = self._documents.folder / "lesson", {".toml": "Lesson text"}
        if path := dialogs.ask_destination(self._window, "Save a Copy", suggestion, formats):
            self._state.task_queue.call("Saving", partial(_copy_text, path), self.done.emit)

    def _forget(self) -> None:
        assert self.lesson
        self._made, self.lesson = self.lesson.materials.reusable, None

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        """The lesson closes with the main window. Being minimized is a spontaneous hide."""
        if event and event.type() is QEvent.Type.Hide and not event.spontaneous() and self.lesson:
            self.lesson.close()
        return False


def _copy_text(path: Path, report: Report) -> str:
    from facesynth.export.files import writing_file
    from facesynth.teaching.text import BUILT_IN

    with writing_file(path, [".toml"], overwrite=True) as draft:
        draft.write_bytes(BUILT_IN.read_bytes())
    return f"Saved {path.name}"
