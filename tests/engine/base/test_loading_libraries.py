"""Looking for BLAS takes the loader's lock, and a thread that imports takes it under the GIL."""

import subprocess
import sys

import pytest

LOAD_AT_EVERY_CALL = """
import _ctypes, ctypes, pathlib, sys
from concurrent.futures import ThreadPoolExecutor
import cv2, scipy
from facesynth.base.threads import serial_blas

library = min(pathlib.Path(scipy.__file__).parent.rglob("*.so"), key=lambda f: f.stat().st_size)

def load():
    _ctypes.dlclose(ctypes.CDLL(library)._handle)

def interrupt(frame, event, argument):
    if event == "call" and frame.f_globals["__name__"] == "threadpoolctl":
        other_thread.submit(load).result()

with ThreadPoolExecutor(1) as other_thread:
    other_thread.submit(load).result()
    sys.setprofile(interrupt)
    with serial_blas():
        sys.setprofile(None)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="The lock is that of Linux's loader.")
def test_another_thread_may_load_a_library_while_blas_is_looked_for():
    subprocess.run([sys.executable, "-c", LOAD_AT_EVERY_CALL], check=True, timeout=60)
