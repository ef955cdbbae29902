"""Spreading pieces of array work over the cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

from facesynth.progress import Report, counted

T = TypeVar("T")
R = TypeVar("R")

_THREADS = min(os.cpu_count() or 1, 4)


def spread(work: Callable[[T], R], pieces: Sequence[T], doing: str, report: Report) -> list[R]:
    """`work` on each piece, in order, reporting and cancelling between pieces.

    BLAS gets one thread for each piece. Its own threads wait for one another at every small
    product, which makes it many times slower whenever something else wants a core.
    """
    with _libraries().limit(limits=1, user_api="blas"):
        pool = ThreadPoolExecutor(_THREADS)
        try:
            futures = [pool.submit(work, piece) for piece in pieces]
            return [future.result() for future in counted(futures, doing, report)]
        finally:
            pool.shutdown(cancel_futures=True)


@cache
def _libraries() -> ThreadpoolController:
    """Looking for them is slow, and numpy's BLAS is loaded before any work is spread."""
    return ThreadpoolController()
