"""Make docs/images/window.png from the built-in sample. It needs no display."""

import argparse
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from PyQt6.QtCore import QEventLoop, QSettings, QTimer
from PyQt6.QtWidgets import QApplication

from facesynth.inputs.source import Source
from facesynth_gui.theme import Theme
from facesynth_gui.window import Window

DESTINATION = Path(__file__).parents[1] / "docs" / "images" / "window.png"
POSITION = 7.6


def wait(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", nargs="?", type=Path, default=DESTINATION)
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
        window.state.open(Source())
        while window.state.learner.busy:
            wait(50)
        window.state.probe.turn_to(POSITION)
        wait(500)
        is_saved = window.state.is_final and window.grab().save(str(args.out))
        window.close()
        settings.sync()
    if not is_saved:
        raise SystemExit(f"Could not make {args.out}.")


if __name__ == "__main__":
    main()
