"""The `facesynth-gui` command."""

import argparse
import ctypes
import gc
import os
import platform
import shlex
import shutil
import signal
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

from facesynth.inputs.source import Source

_STACK_BYTES = 16 * 2**20
"""The default for a thread on macOS is too small for BLAS."""
_M_ARENA_MAX = -8
_MANY_MODULES = 40
_SWITCH_SECONDS = 0.0005
"""The window waits this long for a busy worker each time that Qt calls back into Python."""


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="facesynth-gui", description="Explore the map of a turning head in a window."
    )
    parser.add_argument(
        "inputs",
        nargs="*",
        type=Path,
        metavar="INPUT",
        help="a folder, photos, a video or a project (default: the built-in sample)",
    )
    parser.add_argument("--lesson", action="store_true", help="start with the guided lesson")
    parser.add_argument(
        "--lesson-text", type=Path, metavar="FILE", help="start with the lesson, in your own words"
    )
    options = parser.parse_args(arguments)
    paths: list[Path] = options.inputs
    if not _has_display():
        beside = Path(sys.executable).with_name("facesynth")
        program = "facesynth" if shutil.which("facesynth") else str(beside)
        command = shlex.join([program, "sweep", *map(str, paths), "--out", "turn.gif"])
        print(f"There is no display for a window. Without one, run: {command}", file=sys.stderr)
        return 1
    prepare_interpreter()
    source = Source(tuple(path.absolute() for path in paths))
    return _run(source, options.lesson or bool(options.lesson_text), options.lesson_text)


def prepare_interpreter() -> None:
    """Set Python up for a window that must stay lively beside busy workers."""
    threading.stack_size(_STACK_BYTES)
    sys.setswitchinterval(_SWITCH_SECONDS)
    _spare_libraries_from_collection()
    share_heaps()


def share_heaps() -> None:
    """glibc gives threads heaps of their own, each of which stays as large as it ever was."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 2)


def _has_display() -> bool:
    signs = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, signs))


def _spare_libraries_from_collection() -> None:
    """A full garbage collection stalls every thread, and most of it goes on imported modules."""
    known = 0

    def freeze_after_imports(phase: str, _: object) -> None:
        nonlocal known
        if phase == "start" and len(sys.modules) > known + _MANY_MODULES:
            known = len(sys.modules)
            gc.freeze()

    gc.callbacks.append(freeze_after_imports)


def _run(source: Source, with_lesson: bool, lesson_text: Path | None) -> int:
    from PyQt6.QtCore import QSettings
    from PyQt6.QtWidgets import QApplication

    from facesynth_gui.window import Window
    from facesynth_gui.worker import explained

    app = QApplication(["FaceSynth"])
    app.setStyle("Fusion")
    window = Window(QSettings("FaceSynth", "FaceSynth"))
    # Without a hook, PyQt aborts the process on an exception in a slot.
    sys.excepthook = lambda kind, error, trace: window.state.complain(explained(error))
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window.show()
    app.processEvents()  # Paint first: the worker's imports would hold that up.
    window.state.open(source)
    if with_lesson:
        window.teach.start(lesson_text)
    return app.exec()
