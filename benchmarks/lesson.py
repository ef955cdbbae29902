"""Time the lesson: its preparation, and each step from the key press until it is painted.

It needs no display. Without INPUT it uses the built-in sample.
"""

import argparse
import time
from pathlib import Path

from PyQt6.QtCore import Qt
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication

from benchmarks.window import shown_window, wait_until
from facesynth.inputs.source import Source
from facesynth_gui.lesson.window import LessonWindow
from facesynth_gui.window import Window


def milliseconds_for(lesson: LessonWindow, key: Qt.Key) -> float:
    start = time.perf_counter()
    QTest.keyClick(lesson, key)
    QApplication.processEvents()
    return 1000 * (time.perf_counter() - start)


def measure(window: Window, source: Source) -> None:
    teach = window.teach
    window.state.open(source)
    wait_until(lambda: not window.state.learner.busy)
    if not window.state.result:
        raise SystemExit(window.state.notices[0].text)
    teach.start()
    lesson = teach.lesson
    assert lesson
    first, stall = wait_until(lambda: lesson.step or not lesson.worker.busy)
    rest, later_stall = wait_until(lambda: not lesson.worker.busy)
    if not lesson.materials.truth:
        raise SystemExit(lesson.notice.text())

    count = len(lesson.dots)
    forward = {i: milliseconds_for(lesson, Qt.Key.Key_PageDown) for i in range(1, count)}
    back = {i: milliseconds_for(lesson, Qt.Key.Key_PageUp) for i in reversed(range(count - 1))}
    print("| Step | First visit (ms) | Going back (ms) |\n|---|---|---|")
    for i, dot in enumerate(lesson.dots):
        cells = (f"{times[i]:.0f}" if i in times else "" for times in (forward, back))
        print(f"| {dot.text()} | {' | '.join(cells)} |")
    print(
        f"\nStep 1 is ready after {first:.1f} s and every step after {first + rest:.1f} s. "
        f"Meanwhile the window's longest pause was {1000 * max(stall, later_stall):.0f} ms."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="*", type=Path, metavar="INPUT")
    source = Source(tuple(parser.parse_args().inputs))
    with shown_window(1920, 1080) as window:
        measure(window, source)


if __name__ == "__main__":
    main()
