"""Setting Python up for a window that must stay lively beside busy workers.

All of it holds for the whole process, so only a program's `main` calls it.
"""

import ctypes
import gc
import platform
import sys
import threading

_STACK_BYTES = 16 * 2**20
"""The default for a thread on macOS is too small for BLAS."""
_M_ARENA_MAX = -8
"""From glibc's malloc.h."""
_HEAPS = 2
_MODULES_AT_ONCE = 25
_SWITCH_SECONDS = 0.0005
"""The window waits this long for a busy worker each time that Qt calls back into Python."""


def prepare_interpreter() -> None:
    threading.stack_size(_STACK_BYTES)
    sys.setswitchinterval(_SWITCH_SECONDS)
    share_heaps()


def freeze_libraries() -> None:
    """Spare modules from garbage collection, as they are imported.

    A full collection stops every thread, and most of it goes on modules, which never die. Work that
    is frozen with them is still freed as usual, unless it is in a cycle of references.
    """
    frozen = 0

    def freeze_if_grown(phase: str, _: object) -> None:
        nonlocal frozen
        if phase == "stop" and len(sys.modules) > frozen + _MODULES_AT_ONCE:
            frozen = len(sys.modules)
            gc.freeze()

    gc.callbacks.append(freeze_if_grown)


def share_heaps() -> None:
    """glibc gives threads heaps of their own, each of which stays as large as it ever was."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, _HEAPS)
