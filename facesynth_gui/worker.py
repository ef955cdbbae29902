"""Long work on a thread of its own, where only the newest job counts."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Semaphore
from typing import TypeVar

from PyQt6.QtCore import QObject, Qt, QTimer, pyqtSignal

from facesynth.base.errors import FaceSynthError
from facesynth.base.progress import Report

T = TypeVar("T")

_PROGRESS_SECONDS = 0.08
"""Progress that came any faster would flood the event loop."""


class _Superseded(BaseException):
    """Unwinds a job that is no longer wanted, past any `except Exception` on the way."""


def explained(error: BaseException) -> str:
    """One line for the user. Anything but a refusal is a fault, so its traceback is logged."""
    if isinstance(error, FaceSynthError):
        return str(error)
    logging.getLogger(__package__).error("Unexpected error", exc_info=error)
    return f"Something went wrong inside FaceSynth ({type(error).__name__}: {error})."


def throttled(call: Callable[..., object]) -> Callable[..., None]:
    """The same function, but calls that follow the last one too soon are dropped."""
    due = 0.0

    def call_if_due(*arguments: object) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _PROGRESS_SECONDS
            call(*arguments)

    return call_if_due


class Worker(QObject):
    """Jobs are numbered, so whatever a cancelled or replaced one still sends is dropped."""

    changed = pyqtSignal()
    """`busy`, `doing` or `fraction` has a new value."""
    failed = pyqtSignal(str)
    _sent = pyqtSignal(int, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.busy = False
        self.doing = ""
        self.fraction = 0.0
        self._number = 0
        self._go_on = Semaphore(0)
        """What the current job waits on, if it is paced."""
        self._thread = ThreadPoolExecutor(1, "facesynth")
        self._sent.connect(self._receive, Qt.ConnectionType.QueuedConnection)

    def stream(
        self,
        doing: str,
        task: Callable[[Report], Iterable[T]],
        take: Callable[[T], object],
    ) -> None:
        """Replace the current job. `take` gets each item, on the window's thread."""
        self._supersede()
        self._start(doing, task, take, lambda: None)

    def stream_paced(
        self,
        doing: str,
        task: Callable[[Report], Iterable[T]],
        take: Callable[[T], object],
    ) -> None:
        """`stream`, but each item is begun only once the window has drawn all that came before.

        Painting in Python and computing share one interpreter lock, so each slows the other.
        """
        self._supersede()
        go_on = self._go_on

        def paced(report: Report) -> Iterator[T]:
            def wait_for_window() -> None:
                go_on.acquire()
                report(doing, 0.0)

            wait_for_window()
            for item in task(report):
                yield item
                wait_for_window()

        def go_on_when_idle() -> None:
            QTimer.singleShot(0, lambda: go_on.release())

        def take_and_go_on(item: T) -> None:
            go_on_when_idle()
            take(item)

        go_on_when_idle()
        self._start(doing, paced, take_and_go_on, lambda: None)

    def call(self, doing: str, task: Callable[[Report], T], take: Callable[[T], object]) -> None:
        """The same for a task with one outcome. The worker is free again when `take` gets it."""
        outcome: list[T] = []
        self._supersede()
        self._start(doing, lambda report: [task(report)], outcome.append, lambda: take(*outcome))

    def cancel(self) -> None:
        self._supersede()
        self._show(False)

    def close(self) -> None:
        """Cancel, and wait for the thread to end."""
        self.cancel()
        self._thread.shutdown(cancel_futures=True)

    def _supersede(self) -> None:
        self._number += 1
        self._go_on.release()  # A job that is waiting must wake to find that it is not wanted.
        self._go_on = Semaphore(0)

    def _start(
        self,
        doing: str,
        task: Callable[[Report], Iterable[T]],
        take: Callable[[T], object],
        then: Callable[[], object],
    ) -> None:
        self._thread.submit(self._run, self._number, task, take, then)
        self._show(True, doing)

    def _run(
        self,
        number: int,
        task: Callable[[Report], Iterable[T]],
        take: Callable[[T], object],
        then: Callable[[], object],
    ) -> None:
        send = throttled(partial(self._sent.emit, number))

        def check() -> None:
            if number != self._number:
                raise _Superseded

        def report(doing: str, fraction: float) -> None:
            check()
            send(partial(self._show, True, doing, fraction))

        try:
            check()
            for item in task(report):
                check()
                self._sent.emit(number, partial(take, item))
        except _Superseded:
            return
        except Exception as error:
            then = partial(self.failed.emit, explained(error))
        self._sent.emit(number, partial(self._end, then))

    def _receive(self, number: int, call: Callable[[], object]) -> None:
        if number == self._number:
            call()

    def _end(self, then: Callable[[], object]) -> None:
        self._show(False)
        then()

    def _show(self, busy: bool, doing: str = "", fraction: float = 0.0) -> None:
        self.busy, self.doing, self.fraction = busy, doing, fraction
        self.changed.emit()


class QueuedWorker(Worker):
    """Here a new job waits its turn, and cancelling stops only the one that is running."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._waiting: deque[Callable[[], None]] = deque()
        self.changed.connect(self._take_next)

    def call(self, doing: str, task: Callable[[Report], T], take: Callable[[T], object]) -> None:
        self._waiting.append(partial(super().call, doing, task, take))
        self._take_next()

    def close(self) -> None:
        self._waiting.clear()
        super().close()

    def _take_next(self) -> None:
        if self._waiting and not self.busy:
            self._waiting.popleft()()
