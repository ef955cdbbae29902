"""Make the pictures of the window in docs/images from the built-in sample. It needs no display."""

import argparse
import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PyQt6.QtCore import QEventLoop, QSettings, QTimer
from PyQt6.QtWidgets import QApplication

from facesynth.inputs.source import Source
from facesynth_gui.theme import Theme
from facesynth_gui.window import Window
from facesynth_gui.workspaces import Workspace

DESTINATION = Path(__file__).parents[1] / "docs" / "images"
POSITION = 7.6


def settle(window: Window) -> None:
    loop = QEventLoop()
    while True:
        QTimer.singleShot(400, loop.quit)
        loop.exec()
        if not any(worker.busy for worker in window.state.workers):
            return


def scenes(window: Window) -> Iterator[str]:
    """Set the window up for each picture, and yield its name."""
    state, workspaces = window.state, window.workspaces
    state.open(Source())
    settle(window)
    if not state.snapshot:
        raise SystemExit(f"The built-in sample did not open: {state.notices}")
    state.probe.turn_to(POSITION)
    yield "window.png"
    workspaces.go_to(Workspace.INSPECT)
    workspaces.inspect.inspector.select(np.argmax(state.snapshot.residuals, keepdims=True))
    yield "inspection.png"
    workspaces.go_to(Workspace.COMPARE)
    yield "comparison.png"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=DESTINATION)
    parser.add_argument("--dark", action="store_true")
    args = parser.parse_args()
    os.environ.update(QT_QPA_PLATFORM="offscreen", QT_SCALE_FACTOR="1.5")
    app = QApplication(["FaceSynth"])
    app.setStyle("Fusion")
    with TemporaryDirectory() as scratch:
        settings = QSettings(f"{scratch}/settings.ini", QSettings.Format.IniFormat)
        window = Window(settings)
        window.set_theme(Theme.DARK if args.dark else Theme.LIGHT)
        window.resize(1366, 740)
        window.show()
        for name in scenes(window):
            settle(window)
            if not window.grab().save(str(args.folder / name)):
                raise SystemExit(f"Could not write {args.folder / name}.")
        window.close()
        settings.sync()


if __name__ == "__main__":
    main()
