"""Work in other processes that can be watched and cancelled from any thread.

A job has a pool of processes to itself, so cancelling it disturbs no other. The pool is loky's,
which unlike Python's own does not run the caller's script again in every process.
"""

import os
import signal
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import (
    FIRST_EXCEPTION,
    BrokenExecutor,
    CancelledError,
    ThreadPoolExecutor,
    wait,
)
from functools import partial
from itertools import chain
from multiprocessing import resource_tracker
from multiprocessing.synchronize import Event
from threading import Lock, Thread
from typing import TypeVar

from facesynth.base.errors import FaceSynthError
from facesynth.base.progress import Report, counted, fixed_progress
from facesynth.base.threads import even_slices, thread_map

T = TypeVar("T")

_REPORT_SECONDS = 0.05
_IDLE_SECONDS = 30
"""A process waits this long for the next job, which saves it half a second of imports."""
_BATCH = 8
"""Calls that travel to a process together."""
_MOST_WORKERS = 8
"""Unless more are asked for. Each holds a few hundred megabytes."""
_SERIAL_LIBRARIES = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
"""The workers fill the cores already."""

_idle_pools: dict[int, "_Pool"] = {}
"""By their number of workers."""
_cancelled: Event | None = None
"""In a worker, its pool's signal to stop. In the main process, None."""


def process_map(calls: Sequence[Callable[[], T]], doing: str, report: Report, many: int) -> list[T]:
    """Make calls that gain only a little from threads, since they keep coming back to Python.

    `many` of them take long enough to repay starting processes. Fewer are made on threads.
    """
    if len(calls) < many:
        return thread_map(lambda call: call(), calls, doing, report)
    tasks = [partial(_each, calls[batch], doing) for batch in even_slices(len(calls), _BATCH)]
    return list(chain.from_iterable(run_all(tasks, doing, report)))


def _each(calls: Sequence[Callable[[], T]], doing: str, report: Report) -> list[T]:
    return [call() for call in counted(calls, doing, report)]


def run_all(
    tasks: Sequence[Callable[..., T]], doing: str, report: Report, workers: int | None = None
) -> list[T]:
    """Call each task with a `report`, by default in one process per core. Results keep the order.

    If a task or `report` raises, so does this, at once, and each task stops at its next report.
    """
    from joblib import cpu_count

    workers = workers or min(cpu_count(), _MOST_WORKERS)
    if workers == 1 or _cancelled is not None:  # A worker starts no workers of its own.
        return [
            task(report=fixed_progress(report, doing, i / len(tasks)))
            for i, task in enumerate(tasks)
        ]
    pool = _idle_pools.pop(workers, None) or _Pool(workers)
    try:
        results = pool.run(tasks, doing, report)
    except BaseException:
        pool.close()
        raise
    if _idle_pools.setdefault(workers, pool) is not pool:
        pool.close()
    return results


class _Pool:
    """Worker processes, and the event that tells their tasks to stop."""

    def __init__(self, workers: int) -> None:
        from joblib.externals.loky import ProcessPoolExecutor
        from joblib.externals.loky.backend import get_context

        _open_missing_streams()
        self._workers = workers
        self._cancelled = get_context().Event()
        self._submitting = Lock()
        self._executor = ProcessPoolExecutor(
            workers,
            timeout=_IDLE_SECONDS,
            initializer=_start_worker,
            initargs=(self._cancelled,),
            env=_SERIAL_LIBRARIES,
        )

    def run(self, tasks: Sequence[Callable[..., T]], doing: str, report: Report) -> list[T]:
        """Threads hand the tasks over, two to a worker at most, while the caller reports."""
        threads = ThreadPoolExecutor(2 * self._workers, initializer=_block_ctrl_c)
        try:
            futures = [threads.submit(self._call, task) for task in tasks]
            pending = set(futures)
            while pending:
                report(doing, 1 - len(pending) / len(futures))
                done, pending = wait(pending, _REPORT_SECONDS, FIRST_EXCEPTION)
                for future in done:
                    future.result()
            return [future.result() for future in futures]
        except BrokenExecutor as error:
            raise FaceSynthError(
                "A process that shared the work has died, perhaps for lack of memory."
            ) from error
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def close(self) -> None:
        """Stop the tasks, and let the processes end in the background."""
        with self._submitting:  # Python may be about to exit, and must not meet a half-made pool.
            self._cancelled.set()
        Thread(target=self._executor.shutdown, name="closing a pool").start()

    def _call(self, task: Callable[..., T]) -> T:
        with self._submitting:
            if self._cancelled.is_set():
                raise CancelledError
            future = self._executor.submit(task, report=_stop_if_cancelled)
        result: T = future.result()
        return result


def _block_ctrl_c() -> None:
    """Processes that this thread starts inherit the block, from before their first import."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # Starting it would lift the block.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])


def _start_worker(cancelled: Event) -> None:
    global _cancelled
    _cancelled = cancelled
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows has no block to inherit.
    _open_missing_streams()


def _stop_if_cancelled(doing: str, fraction: float) -> None:
    """The `Report` of a task in a worker."""
    if _cancelled is not None and _cancelled.is_set():
        raise CancelledError


def _open_missing_streams() -> None:
    """Without a console, as under pythonw, Python leaves them None, and loky dies of that."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
