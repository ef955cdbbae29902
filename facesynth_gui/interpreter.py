"""Setting Python up for a window that must stay lively beside busy workers.

All of it holds for the whole process, so only a program's `main` calls it.
"""

import ctypes
import gc
import platform
import sys
import threading
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from facesynth_gui.state import State

_STACK_BYTES = 16 * 2**20
"""The default for a thread on macOS is too small for BLAS."""
_M_ARENA_MAX = -8
"""From glibc's malloc.h."""
_HEAPS = 2
_SWITCH_SECONDS = 0.0005
"""The window waits this long for a busy worker each time that Qt calls back into Python."""


def prepare_interpreter() -> None:
    threading.stack_size(_STACK_BYTES)
    sys.setswitchinterval(_SWITCH_SECONDS)
    share_heaps()


def freeze_libraries(state: "State") -> None:
    """Spare the window's and the engine's modules from garbage collection.

    A full collection stops every thread, and most of it goes on modules, which never die. This
    freezes them now and again once the engine is imported, both before there is any work to free.
    """

    def freeze_engine() -> None:
        state.methods_changed.disconnect(freeze_engine)
        gc.freeze()

    gc.freeze()
    state.methods_changed.connect(freeze_engine)


def share_heaps() -> None:
    """glibc gives threads heaps of their own, each of which stays as large as it ever was."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, _HEAPS)
