import os
from contextlib import ExitStack
from functools import partial

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from facesynth.base.processes import process_map
from facesynth.base.progress import silent
from facesynth.base.threads import serial_blas
from facesynth.learning.job import Job, run
from tests.engine.project.small import small_photos


def blas_threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


@pytest.fixture
def two_blas_threads():
    with threadpool_limits(2, "blas"):
        if not (found := blas_threads()):
            pytest.skip("This BLAS has no threads that can be set.")
        yield found


def test_blas_is_restored_by_the_last_to_leave_whoever_came_first(two_blas_threads):
    first, second = ExitStack(), ExitStack()
    first.enter_context(serial_blas())
    second.enter_context(serial_blas())
    first.close()
    assert blas_threads() == {1}
    second.close()
    assert blas_threads() == two_blas_threads


def test_a_caller_has_its_blas_threads_between_results(two_blas_threads):
    assert all(blas_threads() >= two_blas_threads for _ in run(Job(small_photos())))


@pytest.mark.parametrize("many", [20, 21])
def test_shared_out_calls_keep_their_order(many):
    calls = [partial(pow, n, 2) for n in range(20)]
    assert process_map(calls, "", silent, many) == [n**2 for n in range(20)]


def test_few_calls_start_no_process():
    assert process_map(3 * [os.getpid], "", silent, many=4) == 3 * [os.getpid()]


def test_a_large_array_reaches_a_process_without_a_file():
    assert process_map([partial(type, np.zeros(10**6))], "", silent, many=1) == [np.ndarray]
