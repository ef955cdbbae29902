"""What the pages of the Compare workspace share."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtGui import QKeyEvent, QShowEvent
from PyQt6.QtWidgets import QMenu, QToolButton, QWidget

from facesynth.base.progress import Report
from facesynth.core.parameters import Parameters
from facesynth.learning.job import Result
from facesynth_gui.state import State
from facesynth_gui.views.parts import action, named, note, row
from facesynth_gui.views.progress import Progress

T = TypeVar("T")


class MethodMenu(QToolButton):
    """The methods to compare. The last one cannot be switched off."""

    changed = pyqtSignal()

    def __init__(self, state: State) -> None:
        super().__init__()
        named(self, "Methods to compare")
        self.setObjectName("link")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        menu = QMenu(self)
        self.setMenu(menu)
        self.switches = {}
        for name, method in state.methods.items():
            switch = action(menu, method.title, partial(self._switch, name), checkable=True)
            switch.setChecked(True)
            menu.addAction(switch)
            self.switches[name] = switch
        self._count()

    @property
    def chosen(self) -> tuple[str, ...]:
        return tuple(name for name, switch in self.switches.items() if switch.isChecked())

    def _switch(self, name: str) -> None:
        if not self.chosen:
            self.switches[name].setChecked(True)
        self._count()
        self.changed.emit()

    def _count(self) -> None:
        self.setText(f"Methods: {len(self.chosen)} of {len(self.switches)}")


class Page(QWidget):
    """Work that depends on the photos and choices. When they change, it is dropped and redone."""

    def __init__(self, state: State, methods: MethodMenu) -> None:
        super().__init__()
        self.state, self.methods, self.worker = state, methods, state.new_worker()
        self._inputs: object = None
        self._is_started = False
        self._about = ""
        self.text = note()
        cancel = action(self, "Cancel", self.worker.cancel)
        self.job = Progress(cancel, action(self, "Start again", self.restart))
        self.progress = row(self.text, self.job)
        """A row for the page to lay out."""
        self.progress.setStretch(0, 1)
        self.worker.changed.connect(self._show_progress)
        for signal in state.learner.changed, state.choices_changed, methods.changed:
            signal.connect(self._follow_state)

    def inputs(self, result: Result) -> object:
        """All that the work depends on. The window's method counts only by the photos it keeps."""
        choices = self.state.choices
        parameters = replace(choices.parameters, method=Parameters().method)
        photos = result.job.loaded, result.views.photos.names
        return photos, parameters, choices.edits, self.methods.chosen

    def start(self, result: Result) -> None:
        """Begin the work. The result is the whole outcome of the choices."""
        raise NotImplementedError

    def clear(self) -> None:
        """Drop what was made from earlier inputs."""
        raise NotImplementedError

    def is_unfinished(self) -> bool:
        raise NotImplementedError

    def run(self, doing: str, task: Callable[[Report], T], take: Callable[[T], object]) -> None:
        def finish(outcome: T) -> None:
            take(outcome)
            self._show_progress()

        self.worker.call(doing, task, finish)

    def describe(self, text: str) -> None:
        """Say what the page shows, whenever there is no progress to report."""
        self._about = text
        self._show_progress()

    def restart(self) -> None:
        self._is_started = False
        self.state.resume()
        self._follow_state()

    def showEvent(self, event: QShowEvent | None) -> None:
        self._follow_state()

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if event and event.key() == Qt.Key.Key_Escape:
            self.worker.cancel()
        else:
            super().keyPressEvent(event)

    def _follow_state(self) -> None:
        result = self.state.result
        inputs = self.inputs(result) if result else None
        if inputs != self._inputs:
            self._inputs, self._is_started = inputs, False
            self.worker.cancel()
            self.clear()
        if result and self.state.is_final and self.isVisible() and not self._is_started:
            self._is_started = True
            self.start(result)
        self._show_progress()

    def _show_progress(self) -> None:
        worker, text = self.worker, self._about
        is_idle = self.is_unfinished() and not worker.busy
        if is_idle:
            text = "Waiting for the map…" if self.state.learner.busy else "Stopped"
        self.text.setText(f"{worker.doing}…" if worker.busy else text)
        self.job.show_job(worker, is_idle and not self.state.learner.busy)
