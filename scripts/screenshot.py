"""Make the pictures of the window in docs/images from the built-in sample. It needs no display."""

import argparse
import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import PIL.Image
import PIL.ImageDraw
from PyQt6.QtCore import QEventLoop, QSettings, QTimer
from PyQt6.QtWidgets import QApplication

from facesynth.base.photos import Loaded
from facesynth.inputs.source import Source
from facesynth_gui.theme import Theme
from facesynth_gui.window import Window
from facesynth_gui.workspaces import Workspace

DESTINATION = Path(__file__).parents[1] / "docs" / "images"
POSE = 24, 10
"""Pan and tilt, in degrees."""
SPOILED, MUG = "bust_07.jpg", "#7d7a76"


def settle(window: Window) -> None:
    loop = QEventLoop()
    while True:
        QTimer.singleShot(400, loop.quit)
        loop.exec()
        if not any(worker.busy for worker in window.state.workers):
            return


def save_with_a_mug(loaded: Loaded, folder: Path) -> None:
    """The photos, one of them with something in the way."""
    folder.mkdir()
    for photo in loaded.photos:
        picture = PIL.Image.fromarray(photo.pixels)
        if photo.name == SPOILED:
            pen, unit = PIL.ImageDraw.Draw(picture), np.tile(picture.size, 2)
            pen.ellipse(
                list(unit * (0.54, 0.58, 0.7, 0.72)), outline=MUG, width=picture.width // 40
            )
            pen.rounded_rectangle(list(unit * (0.38, 0.54, 0.61, 0.77)), picture.width // 40, MUG)
        picture.save(folder / photo.name, quality=95)


def scenes(window: Window, scratch: Path) -> Iterator[str]:
    """Set the window up for each picture, and yield its name."""
    state, workspaces = window.state, window.workspaces
    state.open(Source())
    settle(window)
    if not state.snapshot:
        raise SystemExit(f"The built-in sample did not open: {state.notices}")
    assert state.model
    assert state.model.axes
    state.probe.move_to(state.model.axes.point_at(*POSE))
    yield "window.png"
    workspaces.go_to(Workspace.COMPARE)
    yield "comparison.png"
    assert state.choices.loaded
    save_with_a_mug(state.choices.loaded, scratch)
    state.open(Source((scratch,)))
    settle(window)
    state.dismiss_notices()
    workspaces.go_to(Workspace.INSPECT)
    yield "inspection.png"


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
        for name in scenes(window, Path(scratch, "photos")):
            settle(window)
            if not window.grab().save(str(args.folder / name)):
                raise SystemExit(f"Could not write {args.folder / name}.")
        window.close()
        settings.sync()


if __name__ == "__main__":
    main()
