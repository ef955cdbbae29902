"""The main window's way into teaching. The lesson itself is imported on first use."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtCore import QEvent, QObject, Qt
from PyQt6.QtWidgets import QFileDialog, QMenu, QPushButton, QToolBar, QWidget

from facesynth.errors import FaceSynthError
from facesynth.inputs.source import Source
from facesynth_gui import dialogs
from facesynth_gui.lesson.bookmarks import Bookmarks
from facesynth_gui.views.parts import GAP, action, named, row
from facesynth_gui.window import Window

if TYPE_CHECKING:
    from facesynth.teaching.materials import Materials
    from facesynth_gui.lesson.window import LessonWindow


class Teach(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._state = window, window.state
        self._made: Materials | None = None
        self._workers = [self._state.new_worker() for _ in range(3)]
        """They outlive each lesson, so that leaving one never waits for a thread."""
        self.lesson: LessonWindow | None = None
        self.bookmarks = Bookmarks(window)
        self.menu = QMenu("&Teach", window)
        self.menu.addActions(
            [
                action(self, "&Lesson", self.start, "F1"),
                action(self, "&Playground", self.play),
                action(self, "Lesson with My &Own Text…", self.choose_text),
                action(self, "Save a &Copy of the Lesson’s Text…", self.copy_text),
            ]
        )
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
            text = read_text(own_text)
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

    def play(self) -> None:
        self.start()
        assert self.lesson
        self.lesson.go_to_playground()

    def choose_text(self) -> None:
        folder, kind = str(self._window.documents.folder), "Lesson text (*.toml);;All files (*)"
        if name := QFileDialog.getOpenFileName(self._window, "Lesson Text", folder, kind)[0]:
            self.start(Path(name))

    def copy_text(self) -> None:
        from facesynth.teaching.text import BUILT_IN

        suggestion, formats = self._window.documents.folder / "lesson", {".toml": "Lesson text"}
        if path := dialogs.ask_destination(self._window, "Save a Copy", suggestion, formats):
            try:
                path.write_bytes(BUILT_IN.read_bytes())
            except OSError as error:
                self._state.complain(f"Cannot write {path.name}: {error.strerror}.")
            else:
                self._window.status.flash(f"Saved {path.name}")

    def _forget(self) -> None:
        assert self.lesson
        self._made, self.lesson = self.lesson.materials.reusable, None

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        """The lesson closes with the main window. Being minimized is a spontaneous hide."""
        if event and event.type() is QEvent.Type.Hide and not event.spontaneous() and self.lesson:
            self.lesson.close()
        return False


def install(window: Window) -> Teach:
    """Add the Bookmarks and Teach menus before Help, and the Lesson button."""
    teach, menus, tools = Teach(window), window.menuBar(), window.findChild(QToolBar)
    assert menus
    assert tools
    for menu in (teach.bookmarks.menu, teach.menu):
        menus.insertMenu(menus.actions()[-1], menu)
    holder = QWidget()
    holder.setLayout(row(teach.button))
    holder.setContentsMargins(0, 2, GAP, 6)
    tools.addWidget(holder)
    return teach
