"""The user's work: what is open, what was chosen and what was learned. It holds no widget."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from PyQt6.QtCore import QObject, pyqtSignal
from PyQt6.QtGui import QUndoCommand, QUndoStack

from facesynth.base.progress import Report
from facesynth.core.edits import Edits
from facesynth.inputs.source import Source
from facesynth.inspection.photos import remarks
from facesynth_gui import tasks
from facesynth_gui.map_source import MapSource
from facesynth_gui.probe import Probe
from facesynth_gui.viewpoint import Viewpoint
from facesynth_gui.work import Choices, Origin
from facesynth_gui.worker import QueuedWorker, Worker, throttled

if TYPE_CHECKING:
    from facesynth.core.bookmarks import Bookmark
    from facesynth.core.method import Method
    from facesynth.core.snapshot import Snapshot
    from facesynth.learning.job import Result
    from facesynth.learning.model import Model

T = TypeVar("T")
OpeningTask = Callable[[Report], Iterable[tasks.Methods | tasks.Update]]


@dataclass(frozen=True)
class Notice:
    text: str
    is_error: bool = False


@dataclass(frozen=True)
class _Opening:
    source: Source | None = None
    """None for a recovery copy."""
    discarding: bool = False


class State(MapSource):
    """Views read its attributes, listen to its signals and call its methods.

    `map_changed` stands for `model` too.
    """

    methods_changed = pyqtSignal()
    origin_changed = pyqtSignal()
    """Other photos were opened or given up on, or these were saved."""
    opened = pyqtSignal(Source)
    frame_read = pyqtSignal(object)
    """A small picture from a clip that is being opened."""
    recovered = pyqtSignal()
    """What has just opened was a recovery copy."""
    closed = pyqtSignal()
    choices_changed = pyqtSignal()
    photos_changed = pyqtSignal()
    """`result.views` and `thumbnails`."""
    notices_changed = pyqtSignal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.methods: dict[str, Method] = {}
        self.origin = Origin()
        self.choices = Choices()
        self.result: Result | None = None
        """What is on screen. While relearning, it lags behind `choices`."""
        self.notices: tuple[Notice, ...] = ()
        self.probe = Probe(self)
        self.undo = QUndoStack(self)
        self.learner = Worker(self)
        self.task_queue = QueuedWorker(self)
        """Saves, exports and other tasks that the user waits for. Relearning interrupts none."""
        self.workers = [self.learner, self.task_queue]
        self._saved = Choices()
        """As they were last opened or saved."""
        self._opening: _Opening | None = None
        self._finished: Result | None = None
        self.learner.failed.connect(self._fail)
        self.task_queue.failed.connect(self.complain)

    @property
    def model(self) -> Model | None:
        return self.result.model if self.result else None

    @property
    def is_final(self) -> bool:
        """Whether `result` is the whole outcome of `choices`."""
        done = self._finished
        return bool(done and done is self.result and Choices.of(done.job) == self.choices)

    @property
    def is_opening(self) -> bool:
        return self._opening is not None

    @property
    def is_being_replaced(self) -> bool:
        """Whether other photos are opening, while `result` is still on show."""
        return bool(self._opening and self.result)

    @property
    def has_unsaved_work(self) -> bool:
        return self.result is not None and not self.undo.isClean()

    def open(self, source: Source, *, discarding: bool = False) -> None:
        """The present work stays until the new photos have proved usable.

        They take its parameters, or when `discarding` those that it was opened or saved with.
        """
        choices = self._saved if discarding else self.choices
        viewpoint = Viewpoint(self.probe.viewpoint.height)
        preview = throttled(self.frame_read.emit)
        task = partial(tasks.opening, source, choices.for_other_photos, viewpoint, preview)
        self._start_opening(_Opening(source, discarding), task)

    def recover(self, task: OpeningTask) -> None:
        """Open by a task whose first update has `unsaved` choices."""
        self._start_opening(_Opening(), task)

    def relearn(self) -> None:
        if self._opening and self._opening.source:
            self.open(self._opening.source, discarding=self._opening.discarding)
        if self._opening or not self.result:
            return
        self._set_notices([notice for notice in self.notices if not notice.is_error])
        task = partial(tasks.learning, self.choices.job, self.result, self.probe.viewpoint)
        self.learner.stream_paced("Learning", task, self._take)

    def resume(self) -> None:
        """Relearn if learning was stopped short."""
        if not (self.is_final or self.learner.busy):
            self.relearn()

    def cancel(self) -> None:
        """Stop the job whose progress is on show."""
        if self.task_queue.busy:
            self.task_queue.cancel()
        else:
            self._stop_learning()

    def close(self) -> None:
        self.probe.play(False)
        self.undo.blockSignals(True)  # It would signal once more as it is destroyed.
        for worker in self.workers:
            worker.close()
        self.closed.emit()

    def new_worker(self) -> Worker:
        """One more, for a view's own work. It is closed with the others."""
        worker = Worker(self)
        worker.failed.connect(self.complain)
        self.workers.append(worker)
        return worker

    def rewind(self, snapshot: Snapshot | None) -> None:
        """Show a snapshot from `result.history`, or with None the latest. Faces do not change."""
        if self.model and (wanted := snapshot or self.model.state) is not self.snapshot:
            self.show(wanted)

    def choose(self, label: str, choices: Choices) -> None:
        """Make a change that can be undone under that label, and relearn."""
        if choices != self.choices:
            self.undo.push(_Change(label, self._apply, self.choices, choices))

    def set_parameters(self, label: str, **values: Any) -> None:
        parameters = replace(self.choices.parameters, **values)
        self.choose(label, replace(self.choices, parameters=parameters))

    def edit(self, label: str, edits: Edits) -> None:
        self.choose(label, replace(self.choices, edits=edits))

    def set_edits(self, label: str, **values: Any) -> None:
        self.edit(label, replace(self.choices.edits, **values))

    def leave_out(self, name: str) -> None:
        self.edit("Leave Photo Out", self.choices.edits.leaving_out([name]))

    def bring_back(self, *names: str) -> None:
        self.edit("Bring Back", self.choices.edits.bringing_back(names))

    def set_bookmarks(self, label: str, bookmarks: tuple[Bookmark, ...]) -> None:
        self._change_origin(label, "bookmarks", bookmarks)

    def keep_removed(self, keeps: bool) -> None:
        """Say whether saving keeps left-out photos and what was cropped away."""
        label = "Keep Removed Pixels" if keeps else "Drop Removed Pixels"
        self._change_origin(label, "keeps_removed", keeps)

    def mark_saved(self, saved: Origin, choices: Choices) -> None:
        """The work may have changed since it was sent to be saved, or given way to other work."""
        now = self.origin
        if saved.loaded is not now.loaded:
            return
        self._saved = choices
        self.origin = replace(saved, bookmarks=now.bookmarks, keeps_removed=now.keeps_removed)
        if (self.origin, self.choices) == (saved, choices):
            self.undo.setClean()
        else:
            self.undo.resetClean()
        self.origin_changed.emit()

    def complain(self, text: str) -> None:
        self._set_notices([Notice(text, is_error=True), *self.notices])

    def replace_notices(self, old: Collection[Notice], new: Iterable[Notice]) -> None:
        self._set_notices([*(notice for notice in self.notices if notice not in old), *new])

    def dismiss_notices(self) -> None:
        self._set_notices(())

    def _start_opening(self, opening: _Opening, task: OpeningTask) -> None:
        self._opening = opening
        self._set_notices(())
        self.learner.stream_paced("Opening", task, self._take)

    def _set_notices(self, notices: Sequence[Notice]) -> None:
        self.notices = tuple(dict.fromkeys(notices))
        self.notices_changed.emit()

    def _stop_learning(self) -> None:
        self._opening = None
        self.learner.cancel()
        self.origin_changed.emit()

    def _stop_replacing(self) -> None:
        """The present work is being changed, so other photos must not take its place unasked."""
        if self.is_being_replaced:
            self._stop_learning()
            self._set_notices([Notice("Stopped opening, so as to keep the change that you made.")])
            self.resume()

    def _apply(self, choices: Choices) -> None:
        self._stop_replacing()
        self.choices = choices
        self.choices_changed.emit()
        self.relearn()

    def _change_origin(self, label: str, name: str, value: object) -> None:
        def apply(value: Any) -> None:
            self._stop_replacing()
            self.origin = replace(self.origin, **{name: value})
            self.origin_changed.emit()

        self.undo.push(_Change(label, apply, getattr(self.origin, name), value))

    def _fail(self, message: str) -> None:
        self._opening = None
        self.complain(message)
        self.origin_changed.emit()

    def _take(self, update: tasks.Methods | tasks.Update) -> None:
        if isinstance(update, tasks.Methods):
            self.methods = update.by_name
            self.methods_changed.emit()
            return
        result = update.result
        self._finished = result if update.final else None
        if update.origin:
            self._adopt(update, update.origin)
        elif update.sketch:
            self.show(update.sketch)
        elif result.model and result.model is not self.model:
            self._show(update)

    def _adopt(self, update: tasks.Update, origin: Origin) -> None:
        asked, self._opening = self._opening, None
        assert asked
        self.origin = origin
        self.choices = Choices.of(update.result.job, update.unsaved.added if update.unsaved else ())
        self.result = self.snapshot = None
        self.undo.clear()
        if update.unsaved:
            self.undo.resetClean()
        else:
            self._saved = self.choices
        self.probe.follow(None)
        self._show(update)
        self.choices_changed.emit()
        self.origin_changed.emit()
        self.opened.emit(asked.source or origin.source)
        if update.unsaved:
            self.recovered.emit()
            self.choose("Recovered Changes", update.unsaved)
            if not update.final:
                self.relearn()

    def _show(self, update: tasks.Update) -> None:
        before, self.result = self.result, update.result
        self.thumbnails = update.thumbnails
        self.snapshot = self.model.state if self.model else None
        self.probe.hover(None)
        if not before or before.views is not self.result.views:
            self.photos_changed.emit()
            known = _remarks(before) if before else []
            current = _remarks(self.result)
            withdrawn = [Notice(text) for text in known if text not in current]
            self.replace_notices(withdrawn, [Notice(text) for text in current if text not in known])
        if (stale := _warnings(before)) != (now := _warnings(self.result)):
            self.replace_notices([*map(Notice, stale)], map(Notice, now))
        self.probe.follow(self.model or update.first_model)
        self.map_changed.emit()


def _remarks(result: Result) -> list[str]:
    return [*remarks(result), *result.job.loaded.notices]


def _warnings(result: Result | None) -> list[str]:
    """What holds for this model, and is withdrawn when another takes its place."""
    from facesynth.inspection.gaps import unreliable_gaps
    from facesynth.inspection.overruling import ignored

    if not (result and result.model):
        return []
    return [*ignored(result.model.samples, result.job.edits), *unreliable_gaps(result.model.state)]


class _Change(QUndoCommand, Generic[T]):
    def __init__(self, label: str, apply: Callable[[T], None], before: T, after: T) -> None:
        super().__init__(label)
        self._apply, self._before, self._after = apply, before, after

    def redo(self) -> None:
        self._apply(self._after)

    def undo(self) -> None:
        self._apply(self._before)
