"""Using the cores: by spreading pieces of array work over them, and not through BLAS.

BLAS's own threads wait for one another at every small product, and spin for a while after it. That
takes a core from the window, and is many times slower whenever something else wants one.
"""

import math
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Lock
from typing import TypeVar

from threadpoolctl import ThreadpoolController

from facesynth.base.progress import Report, counted

T = TypeVar("T")
R = TypeVar("R")

_THREADS = min(os.cpu_count() or 1, 4)
"""Each holds a piece's arrays, and more would mostly wait for the GIL."""

_lock, _limit, _holders = Lock(), ExitStack(), 0
_limited: set[ThreadpoolController] = set()


def even_slices(count: int, most: int) -> list[slice]:
    """That many rows, cut into even pieces of at most `most`."""
    pieces = math.ceil(count / most)
    return [slice(count * i // pieces, count * (i + 1) // pieces) for i in range(pieces)]


def thread_map(work: Callable[[T], R], pieces: Sequence[T], doing: str, report: Report) -> list[R]:
    """`work` on each piece, in order, reporting and cancelling between pieces."""
    with serial_blas():
        if len(pieces) < 2:
            return [work(piece) for piece in counted(pieces, doing, report)]
        pool = ThreadPoolExecutor(_THREADS)
        try:
            futures = [pool.submit(work, piece) for piece in pieces]
            return [future.result() for future in counted(futures, doing, report)]
        finally:
            pool.shutdown(cancel_futures=True)


@contextmanager
def serial_blas() -> Iterator[None]:
    """Hold BLAS to one thread. The setting is the process's, so the last to leave restores it."""
    global _holders
    with _lock:
        if (libraries := _libraries("scipy.linalg" in sys.modules)) not in _limited:
            _limit.enter_context(libraries.limit(limits=1, user_api="blas"))
            _limited.add(libraries)
        _holders += 1
    try:
        yield
    finally:
        with _lock:
            _holders -= 1
            if not _holders:
                _limit.close()
                _limited.clear()


@cache
def _libraries(with_scipy: bool) -> ThreadpoolController:
    """NumPy's BLAS and OpenCV's, and SciPy's once it is loaded.

    Looking takes milliseconds, so it is done once for each value of `with_scipy`.
    """
    import cv2  # noqa: F401

    return ThreadpoolController()
