import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from facesynth.base.errors import FaceSynthError
from facesynth.base.processes import process_map, run_all
from facesynth.base.progress import silent
from facesynth.base.threads import serial_blas
from facesynth.learning.job import Job, run
from tests.engine.project.small import small_photos


def blas_threads():
    return {pool["num_threads"] for pool in threadpool_info() if "numpy" in pool["filepath"]}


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


def test_a_worker_starts_no_workers():
    def outer(report):
        return run_all([lambda report: os.getpid()], "", report, 2) == [os.getpid()]

    assert run_all([outer], "", silent, 2) == [True]


def test_the_next_job_finds_the_workers_waiting():
    seen = {run_all([lambda report: os.getpid()], "", silent, 2)[0] for _ in range(4)}
    assert len(seen) <= 2
    assert os.getpid() not in seen


def test_a_worker_that_dies_is_explained_and_replaced():
    with pytest.raises(FaceSynthError, match="has died"):
        run_all([lambda report: os._exit(1)], "", silent, 2)
    assert run_all([lambda report: 7], "", silent, 2) == [7]


def test_cancelling_one_job_leaves_another_running(tmp_path):
    def until_released(name, report):
        (tmp_path / name).touch()
        while not (tmp_path / "release").exists():
            report("", 0)
            time.sleep(0.01)
        report("", 1)
        return name

    def cancel(doing, fraction):
        if (tmp_path / "kept").exists() and (tmp_path / "cancelled").exists():
            raise InterruptedError

    with ThreadPoolExecutor(1) as thread:
        kept = thread.submit(run_all, [partial(until_released, "kept")], "", silent, 2)
        with pytest.raises(InterruptedError):
            run_all([partial(until_released, "cancelled")], "", cancel, 2)
        (tmp_path / "release").touch()
        assert kept.result() == ["kept"]


def test_processes_work_without_a_console_as_under_pythonw(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.stdout = sys.stderr = None")
    script = (
        "import sys; from facesynth.base.processes import run_all; assert sys.stderr is None;"
        "sys.exit(run_all([lambda report: 7], '', lambda *_: None, 2)[0])"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    assert subprocess.run([sys.executable, "-c", script], env=environment).returncode == 7


ENDLESS_JOB = """
import signal, sys, time
from facesynth.base.processes import run_all

def endless(report):
    print("running", flush=True)
    while True:
        report("", 0)
        time.sleep(0.01)

signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background jobs ignore it.
try:
    run_all([endless] * 20, "", lambda *_: print("starting", flush=True), 2)
except KeyboardInterrupt:
    sys.exit(130)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
@pytest.mark.parametrize("moment", ["starting", "running"])
def test_ctrl_c_ends_every_process_quietly(moment):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", ENDLESS_JOB], process_group=0, **pipes) as job:
        assert any(moment in line for line in job.stdout)
        os.killpg(job.pid, signal.SIGINT)
        _, complaints = job.communicate(timeout=20)  # The workers hold the pipes open too.
    assert (job.returncode, complaints) == (130, "")
