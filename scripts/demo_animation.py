"""Make docs/images/demo.gif from the built-in sample. It needs no display."""

import argparse
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageDraw, ImageQt
from PyQt6.QtCore import QPoint, QPointF, QSettings, Qt, QVariantAnimation
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication, QWidget

from facesynth.inputs.source import Source
from facesynth_gui.lesson.window import LessonWindow
from facesynth_gui.theme import Theme
from facesynth_gui.window import Window

DESTINATION = Path(__file__).parents[1] / "docs" / "images" / "demo.gif"
WINDOW = 1280, 720
SIZE = 896, 504
FRAME_MS, HOLD_MS = 80, 1300
MOST_BYTES = 2_500_000
DRAG_FRAMES = 60
DRAG_REACH = 0.24, 0.075
"""How far the pointer goes across and down, in widths of the face."""
POINTER = (0, 0), (0, 19), (5, 15), (8, 22), (11, 21), (8, 14), (14, 14)

Scene = list[Image.Image]


def wait_while(is_busy: Callable[[], bool]) -> None:
    while is_busy():
        QTest.qWait(50)


def photograph(widget: QWidget) -> Image.Image:
    QTest.qWait(20)
    return ImageQt.fromqpixmap(widget.grab()).convert("RGB").resize(SIZE, Image.Resampling.HAMMING)


def eased(start: float, end: float, frames: int) -> list[float]:
    way = (1 - np.cos(np.linspace(0, np.pi, frames))) / 2
    return [float(start + part * (end - start)) for part in way]


def dragging(window: Window) -> Iterator[Image.Image]:
    """A pointer takes the face by its nose and leads it round, to poses that no photo shows."""
    view, model = window.face.view, window.state.model
    assert model
    assert model.axes
    window.state.probe.move_to(model.axes.point_at(0, 0))
    QTest.qWait(50)
    box, button = view.picture_box, Qt.MouseButton.LeftButton
    QTest.mousePress(view, button, pos=box.center().toPoint())
    for phase in eased(0, 2 * np.pi, DRAG_FRAMES):
        across, down = np.multiply(DRAG_REACH, (np.sin(phase), -np.sin(2 * phase))) * box.width()
        at = (box.center() + QPointF(across, down)).toPoint()
        QTest.mouseMove(view, at)
        yield with_pointer(photograph(window), view.mapTo(window, at))
    QTest.mouseRelease(view, button, pos=at)


def with_pointer(frame: Image.Image, at: QPoint) -> Image.Image:
    corners = np.add(POINTER, np.multiply((at.x(), at.y()), SIZE[0] / WINDOW[0]))
    ImageDraw.Draw(frame).polygon(corners.ravel().tolist(), fill="white", outline="black")
    return frame


def showing_depth(window: Window) -> Iterator[Image.Image]:
    model = window.state.model
    assert model
    assert model.axes
    window.face.depth_view.trigger()
    for pan in eased(0, -40, 10):
        window.state.probe.move_to(model.axes.point_at(pan, 0))
        yield photograph(window)
    window.face.depth_view.trigger()


def teaching(lesson: LessonWindow, step: int, end: float, frames: int) -> Iterator[Image.Image]:
    """Move a step's slider from its left end over this share of its length."""
    lesson.go_to(step - 1)
    for animation in lesson.findChildren(QVariantAnimation):
        animation.setCurrentTime(animation.duration())
    assert lesson.step
    bar = lesson.step.slider.bar
    for value in eased(
        bar.minimum(), bar.minimum() + end * (bar.maximum() - bar.minimum()), frames
    ):
        bar.setValue(round(value))
        yield photograph(lesson)


def film(window: Window) -> list[Scene]:
    teach = window.teach
    window.set_theme(Theme.LIGHT)
    window.resize(*WINDOW)
    window.show()
    window.state.open(Source())
    wait_while(lambda: window.state.learner.busy)
    scenes = [list(dragging(window)), list(showing_depth(window))]
    teach.start()
    lesson = teach.lesson
    assert lesson
    wait_while(lambda: lesson.worker.busy)
    for step, end, frames in ((4, 1, 12),):
        scenes.append(list(teaching(lesson, step, end, frames)))
    return scenes


def in_one_palette(scene: Scene) -> Scene:
    """Pixels that stay the same then keep their index, and cost the GIF nothing."""
    some = Image.fromarray(np.vstack([scene[0], scene[len(scene) // 2], scene[-1]]))
    palette = some.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2000)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in scene]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", nargs="?", type=Path, default=DESTINATION)
    out = parser.parse_args().out
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    app = QApplication(["FaceSynth"])
    app.setStyle("Fusion")
    with TemporaryDirectory() as scratch:
        settings = QSettings(f"{scratch}/settings.ini", QSettings.Format.IniFormat)
        window = Window(settings)
        scenes = film(window)
        window.close()
        settings.sync()
    first, *rest = (frame for scene in scenes for frame in in_one_palette(scene))
    durations = [ms for scene in scenes for ms in [FRAME_MS] * (len(scene) - 1) + [HOLD_MS]]
    first.save(out, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
    if (size := out.stat().st_size) > MOST_BYTES:
        raise SystemExit(f"{out} has {size:,} bytes, over the limit of {MOST_BYTES:,}.")


if __name__ == "__main__":
    main()
