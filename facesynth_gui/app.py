"""The `facesynth-gui` command."""

import argparse
import os
import shlex
import shutil
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from facesynth.inputs.source import Source
from facesynth_gui.interpreter import freeze_libraries, prepare_interpreter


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


def _has_display() -> bool:
    signs = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, signs))


def _run(source: Source, with_lesson: bool, lesson_text: Path | None) -> int:
    from PyQt6.QtCore import QSettings
    from PyQt6.QtWidgets import QApplication

    from facesynth_gui.recovery.copies import default_folder
    from facesynth_gui.recovery.keeper import Keeper
    from facesynth_gui.window import Window
    from facesynth_gui.worker import explained

    app = QApplication(["FaceSynth"])
    app.setStyle("Fusion")
    window = Window(QSettings("FaceSynth", "FaceSynth"))
    # Without a hook, PyQt aborts the process on an exception in a slot.
    sys.excepthook = lambda kind, error, trace: window.state.complain(explained(error))
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    freeze_libraries()
    window.show()
    app.processEvents()  # Paint first: the worker's imports would hold that up.
    if not Keeper(window.state, default_folder()).offer(window):
        window.state.open(source)
    if with_lesson:
        window.teach.start(lesson_text)
    return app.exec()
