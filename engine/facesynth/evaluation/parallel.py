"""Work in other processes that can be watched and cancelled from any thread."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, wait
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from facesynth.evaluation.models import holding
from facesynth.progress import Report

T = TypeVar("T")

Task = Callable[..., T]
"""Takes only `report`."""
Runner = Callable[[Sequence[Task[Any]], str, Report], list[Any]]
"""Runs tasks, saying what is being done, and returns their results in order."""

_REPORT_SECONDS = 0.05
_MOST_WORKERS = 8
"""Unless more are asked for. Each holds a few hundred megabytes."""
_ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "OPENCV_FOR_THREADS_NUM"],
    "1",
)


@contextmanager
def runner(workers: int | None) -> Iterator[Runner]:
    """That many processes, by default one per core, which end with the block. One means this one.

    It uses joblib's pool directly, since `joblib.Parallel` blocks until a task is done.
    """
    if workers == 1:
        yield _run_here
        return
    from joblib import cpu_count
    from joblib.externals.loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers or min(cpu_count(), _MOST_WORKERS), env=_ONE_THREAD)
    try:
        yield partial(_run_in, pool.submit)
    except BaseException:
        pool.shutdown(kill_workers=True)
        raise
    pool.shutdown()


def _run_here(tasks: Sequence[Task[T]], doing: str, report: Report) -> list[T]:
    return [task(report=holding(report, doing, i / len(tasks))) for i, task in enumerate(tasks)]


def _run_in(
    submit: Callable[..., Any], tasks: Sequence[Task[T]], doing: str, report: Report
) -> list[T]:
    futures = [submit(task) for task in tasks]
    pending = set(futures)
    while pending:
        report(doing, 1 - len(pending) / len(futures))
        done, pending = wait(pending, _REPORT_SECONDS, FIRST_EXCEPTION)
        for future in done:
            future.result()
    return [future.result() for future in futures]
