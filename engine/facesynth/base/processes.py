"""Work in other processes that can be watched and cancelled from any thread."""

import signal
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future, wait
from contextlib import ExitStack
from functools import partial
from itertools import chain
from multiprocessing import resource_tracker
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import TypeVar

from facesynth.base.progress import Report, counted
from facesynth.base.threads import even_slices

T = TypeVar("T")

_REPORT_SECONDS = 0.05
_WIND_DOWN_SECONDS = 0.15
"""For stopped tasks to come back, in case Python is about to exit."""
_IDLE_SECONDS = 30
_RUN = 8
"""Calls that travel to a process together."""
_MOST_WORKERS = 8
"""Unless more are asked for. Each holds a few hundred megabytes."""


def process_map(calls: Sequence[Callable[[], T]], doing: str, report: Report, many: int) -> list[T]:
    """Make calls that would gain nothing from threads, since they keep coming back to Python.

    `many` of them take long enough to repay starting processes. Fewer are made right here.
    """
    if len(calls) < many:
        return _each(calls, doing, report)
    tasks = [partial(_each, calls[run], doing) for run in even_slices(len(calls), _RUN)]
    return list(chain.from_iterable(run_all(tasks, doing, report)))


def _each(calls: Sequence[Callable[[], T]], doing: str, report: Report) -> list[T]:
    return [call() for call in counted(calls, doing, report)]


def run_all(
    tasks: Sequence[Callable[..., T]], doing: str, report: Report, workers: int | None = None
) -> list[T]:
    """Call each task with a `report`, by default in one process per core. Results keep the order.

    joblib blocks until a task is done, so a thread waits for it while this one reports. However
    this call ends, it takes a temporary folder with it, and that tells the tasks to stop.
    """
    from joblib import Parallel, cpu_count, delayed

    pool = Parallel(
        workers or min(cpu_count(), _MOST_WORKERS),
        return_as="generator",
        batch_size=1,
        max_nbytes=None,  # Otherwise large photos would travel through files.
        idle_worker_timeout=_IDLE_SECONDS,
    )
    results: list[T] = []
    work: Future[None] = Future()

    def collect(sign: Path) -> None:
        try:
            _ignore_ctrl_c()
            calls = (delayed(_while_wanted)(task, sign) for task in tasks if sign.exists())
            results.extend(pool(calls))
            work.set_result(None)
        except Exception as error:
            work.set_exception(error)

    with ExitStack() as ending:
        ending.callback(wait, [work], _WIND_DOWN_SECONDS)
        folder = ending.enter_context(TemporaryDirectory(prefix="facesynth-"))
        # A daemon, since joblib waits for ever on a pool that Python's exit has shut down.
        Thread(target=collect, name="collector", args=[Path(folder)], daemon=True).start()
        while not work.done():
            report(doing, len(results) / len(tasks))
            wait([work], _REPORT_SECONDS)
        work.result()
    return results


def _ignore_ctrl_c() -> None:
    """The processes that this thread starts inherit it, and so leave Ctrl-C to the caller."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # Starting it would lift the block.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])


def _while_wanted(task: Callable[..., T], sign: Path) -> T | None:
    def report(doing: str, fraction: float) -> None:
        if not sign.exists():
            raise CancelledError

    try:
        return task(report=report)
    except CancelledError:
        return None
