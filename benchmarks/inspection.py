"""How quickly the Inspect workspace answers at 6,500 samples. It needs no display.

Each time runs from the user's action until the window has repainted.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import PIL.Image
from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtWidgets import QWidget

from benchmarks.window import LEFT, USER, repaint, settle, shown_window
from facesynth.core.parameters import Parameters
from facesynth.evaluation.results import markdown
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source
from facesynth.inspection.colouring import By
from facesynth.learning.job import Job, finish
from facesynth_gui.inspection.browser import Page
from facesynth_gui.inspection.map import Tool
from facesynth_gui.inspection.rows import Column
from facesynth_gui.window import Window
from facesynth_gui.workspaces import Workspace

PHOTOS = 40
MANY = Parameters(shifts=9, shift_step=1, rotations=9, rotation_step=1, turns=1, keep_all=True)
"""162 samples of each photo."""
REPEATS = 12

Step = Callable[[int], object]


def write_photos(folder: Path) -> None:
    """Views between those of the built-in sample."""
    model = finish(Job(load(Source())))[1]
    for number, position in enumerate(np.linspace(0, model.gaps, PHOTOS)):
        face = model.face(model.point_at(position))
        PIL.Image.fromarray(face.image).save(folder / f"view_{number:02}.jpg", quality=95)


def drag(widget: QWidget, points: list[QPoint]) -> None:
    USER.mousePress(widget, LEFT, pos=points[0])
    for point in points[1:]:
        USER.mouseMove(widget, point)
    USER.mouseRelease(widget, LEFT, pos=points[-1])


def steps(window: Window) -> Iterator[tuple[str, Step]]:
    """Each action, which takes the number of its repeat."""
    space = window.workspaces.inspect
    canvas, browser, inspector = space.map.canvas, space.browser, space.inspector
    assert inspector.snapshot
    places, view = inspector.snapshot.embedding, canvas.viewport()
    orders = Qt.SortOrder.AscendingOrder, Qt.SortOrder.DescendingOrder

    def click(n: int) -> None:
        drag(view, [canvas.pixel_of(places[500 * n + 7]).toPoint()])

    def open_finding(n: int) -> None:
        assert inspector.findings
        finding = inspector.findings[-1 - n % len(inspector.findings)]
        inspector.choose(finding.recipes, finding)

    def lasso(n: int) -> None:
        ring = (120 + 8 * n) * np.exp(2j * np.pi * np.arange(24) / 24)
        drag(view, [view.rect().center() + QPoint(int(z.real), int(z.imag)) for z in ring])

    browser.tabs.setCurrentIndex(Page.TABLE)
    yield "Click a sample", click
    yield "Box-select", lambda n: drag(view, [QPoint(2, 2), QPoint(700 - 20 * n, 370)])
    canvas.use(Tool.LASSO)
    yield "Lasso-select", lasso
    yield "Arrow key in the table", lambda n: USER.keyClick(browser.table, Qt.Key.Key_Down)
    yield "Filter by status", lambda n: browser.filters.status.setCurrentIndex((n + 1) % 6)
    yield "Filter by kind", lambda n: browser.filters.kind.setCurrentIndex((n + 1) % 6)
    yield "Search", lambda n: browser.filters.search.setText("view_1 flip"[: (n + 1) % REPEATS])
    yield "Sort", lambda n: browser.table.sortByColumn(n % len(Column), orders[n % 2])
    yield "Recolour", lambda n: space.map.colour.setCurrentIndex((n + 1) % len(By))
    yield "Try a threshold", lambda n: inspector.try_threshold(0.2 * (n + 1))
    inspector.try_threshold(None)
    yield "Scrub the iterations", lambda n: space.timeline.slider.setValue(1 + n % 2)
    yield (
        "Findings, table, gallery, summary",
        lambda n: browser.tabs.setCurrentIndex((n + 1) % len(Page)),
    )
    browser.tabs.setCurrentIndex(Page.FINDINGS)
    yield "Open a finding", open_finding
    yield "Thumbnails on and off", lambda n: space.map.tiles.trigger()


def measure(window: Window, step: Step) -> list[str]:
    waits, works = [], []
    for repeat in range(REPEATS):
        settle(window)
        clock, cpu = time.perf_counter(), time.thread_time()
        step(repeat)
        repaint()
        waits.append(time.perf_counter() - clock)
        works.append(time.thread_time() - cpu)
    return [f"{1000 * seconds:.0f}" for seconds in (median(waits), max(waits), max(works))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--method", default="motion", choices=("motion", "paper"))
    method = parser.parse_args().method
    with TemporaryDirectory() as photos, shown_window() as window:
        write_photos(Path(photos))
        state = window.state
        state.choices = replace(state.choices, parameters=replace(MANY, method=method))
        state.open(Source((Path(photos),)))
        settle(window)
        assert state.snapshot, state.notices
        worst = float(np.quantile(state.snapshot.residuals[state.snapshot.kept], 0.9))
        state.set_parameters("Remove a tenth, to have iterations", threshold=round(worst, 2))
        settle(window)
        window.workspaces.go_to(Workspace.INSPECT)
        rows = [[name, *measure(window, step)] for name, step in steps(window)]
        print(f"{len(state.snapshot.kept):,} samples, method `{method}`, {REPEATS} repeats.\n")
        print(markdown(("Action", "Median (ms)", "Slowest (ms)", "Most CPU (ms)"), rows))


if __name__ == "__main__":
    main()
