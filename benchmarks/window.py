"""Time the window: launch, first map, dragging, stalls, Cancel and large photos.

Each measurement has a fresh process. It needs no display.
"""

import argparse
import compileall
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import numpy as np
from PyQt6.QtCore import QEventLoop, QPoint, QSettings, Qt, QTimer
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication

import facesynth
import facesynth_gui
from facesynth.inputs.source import Source
from facesynth_gui import dialogs
from facesynth_gui.interpreter import freeze_libraries, prepare_interpreter
from facesynth_gui.window import Window
from facesynth_gui.workspaces import Workspace

METHODS = "motion", "paper"
PEOPLE = 2, 4, 6, 8, 10, 12, 14
LAUNCHES = 9
FRAMES = 240
CANCEL_AFTER = {0: (0.02, 0.05, 0.1, 0.2, 0.4), None: (0.5, 1.5, 2, 2.5, 3.5, 5, 6.5)}
"""Seconds, for one turn and for the whole grid."""
USER: Any = QTest
"""Its stubs take these static functions for methods."""
LEFT = Qt.MouseButton.LeftButton

LEAVE_ONCE_VISIBLE = """
import os
from PyQt6.QtWidgets import QApplication
def leave(app):
    while not any(window.isExposed() for window in app.topLevelWindows()):
        app.processEvents()
    os._exit(0)
QApplication.exec = leave
"""
OURS = "from facesynth_gui.app import main; main([])"
BARE = """
import pyqtgraph
app = QApplication([])
plot = pyqtgraph.PlotWidget()
plot.resize(1366, 740)
plot.show()
app.exec()
"""

Row = tuple[str, str, str, str]
Figures = dict[str, float]


@contextmanager
def shown_window(width: int = 1366, height: int = 740) -> Iterator[Window]:
    """An empty window, as `facesynth-gui` makes it, with settings of its own."""
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    prepare_interpreter()
    app = QApplication(["FaceSynth"])
    app.setStyle("Fusion")
    with TemporaryDirectory() as scratch:
        settings = QSettings(f"{scratch}/settings.ini", QSettings.Format.IniFormat)
        window = Window(settings)
        freeze_libraries()
        window.resize(width, height)
        window.show()
        repaint()
        try:
            yield window
        finally:
            window.state.undo.setClean()
            window.close()
            settings.sync()


def repaint() -> None:
    for _ in range(3):  # The scene, its view and the window each defer their repaint.
        QApplication.processEvents()


def wait_until(is_done: Callable[[], object]) -> tuple[float, float]:
    """The seconds that it took, and the longest of them in which the window did not answer."""
    loop, pulse, beats = QEventLoop(), QTimer(), [time.perf_counter()]

    def beat() -> None:
        beats.append(time.perf_counter())
        if is_done():
            loop.quit()

    pulse.setTimerType(Qt.TimerType.PreciseTimer)
    pulse.timeout.connect(beat)
    pulse.start(2)
    loop.exec()
    pulse.stop()
    return beats[-1] - beats[0], float(np.diff(beats).max())


def settle(window: Window, act: Callable[[], object] = lambda: None) -> float:
    """Act, wait until all work has been done and drawn, and give the longest stall."""
    idle: list[bool] = []

    def is_settled() -> bool:
        idle.append(not any(worker.busy for worker in window.state.workers))
        return idle[-3:] == [True] * 3

    QTimer.singleShot(0, act)
    stall = wait_until(is_settled)[1]
    if errors := [notice.text for notice in window.state.notices if notice.is_error]:
        raise SystemExit(errors[0])
    return stall


def _open(window: Window, method: str, *paths: str) -> None:
    state = window.state
    state.choices = replace(
        state.choices, parameters=replace(state.choices.parameters, method=method)
    )
    state.open(Source(tuple(map(Path, paths))))


def _wait_for_face(window: Window) -> None:
    wait_until(lambda: window.state.probe.face or not window.state.learner.busy)
    assert window.state.probe.face, window.state.notices
    repaint()


def _first_maps(method: str, folder: str) -> Figures:
    """From the end of loading to a painted face and map: in a fresh window, and as usual."""
    from facesynth.project import opening

    load, loaded_at, waits = opening.open_source, [], {"face": {}, "map": {}}

    def timed_load(*arguments: Any) -> object:
        opened = load(*arguments)
        loaded_at.append(time.perf_counter())
        return opened

    with shown_window() as window, patch.object(opening, "open_source", timed_load):
        state = window.state
        settle(window, partial(state.set_parameters, "", method=method))

        def note_news(person: int) -> bool:
            for name, shown in ("face", state.probe.face), ("map", state.snapshot):
                if state.origin.source.person == person and shown and person not in waits[name]:
                    repaint()
                    waits[name][person] = time.perf_counter() - loaded_at[-1]
            return all(person in each for each in waits.values())

        for person in PEOPLE:
            state.open(Source((Path(folder),), person=person))
            wait_until(partial(note_news, person))
            settle(window)
    figures = {}
    for name, each in waits.items():
        cold, *warm = each.values()
        figures |= {f"cold {name}": cold, f"warm {name}": median(warm)}
    return figures


def _drag(method: str) -> Figures:
    """Each frame is a move of the mouse, a new face and a repaint."""
    with shown_window(1720, 900) as window:
        settle(window, partial(_open, window, method))
        canvas, probe, model = window.map.canvas, window.state.probe, window.state.model
        assert model
        places = np.linspace(0.1, model.gaps - 0.1, FRAMES)
        pixels = [canvas.pixel_of(model.point_at(at)).toPoint() + QPoint(0, 9) for at in places]
        heights = []
        probe.moved.connect(lambda: heights.append(probe.face and len(probe.face.image)))
        USER.mousePress(canvas.viewport(), LEFT, pos=pixels[0])
        start = time.perf_counter()
        for pixel in pixels[1:]:
            USER.mouseMove(canvas.viewport(), pixel)
            repaint()
        assert set(heights) == {512}
        return {"rate": len(heights) / (time.perf_counter() - start)}


def _drag_large(folder: str) -> Figures:
    """To and fro over the whole map, so that nearly every face is nodded too."""
    with shown_window(3400, 1500) as window:
        settle(window, partial(_open, window, "motion", folder))
        canvas, probe, model = window.map.canvas, window.state.probe, window.state.model
        assert model
        kept = model.state.embedding[model.state.kept]
        waves = np.sin(np.outer(np.linspace(0, 2 * np.pi, FRAMES), (1, 5)))
        points = kept.min(axis=0) + np.ptp(kept, axis=0) * (0.5 + 0.45 * waves)
        heights = []
        probe.moved.connect(lambda: heights.append(probe.face and len(probe.face.image)))
        USER.mousePress(canvas.viewport(), LEFT, pos=canvas.pixel_of(points[0]).toPoint())
        start = time.perf_counter()
        for point in points[1:]:
            USER.mouseMove(canvas.viewport(), canvas.pixel_of(point).toPoint())
            repaint()
        assert set(heights) == {1024}
        return {"rate": len(heights) / (time.perf_counter() - start)}


def _stalls(folder: str) -> Figures:
    with shown_window() as window, TemporaryDirectory() as scratch:
        state, exports, teach = window.state, window.exports, window.teach
        jobs: dict[str, Callable[[], object]] = {
            "opening the built-in sample": partial(_open, window, "motion"),
            "opening Inspect": partial(window.workspaces.go_to, Workspace.INSPECT),
            "relearning in Inspect": partial(state.set_parameters, "", threshold=1.5),
            "comparing methods": partial(window.workspaces.go_to, Workspace.COMPARE),
            "returning to Explore": partial(window.workspaces.go_to, Workspace.EXPLORE),
            "switching to `paper`": partial(state.set_parameters, "", method="paper"),
            "opening Pointing'04": partial(_open, window, "motion", folder),
            "exporting a GIF": exports.animation,
            "exporting the map": exports.map,
            "saving": window.saving.save,
            "preparing the lesson": teach.start,
            "leaving it": lambda: teach.lesson and teach.lesson.close(),
            "opening a grid": partial(state.open, Source((Path(folder),), tilt=None)),
            "relearning it by `paper`": partial(state.set_parameters, "", method="paper"),
        }
        with patch.multiple(
            dialogs,
            accepted=lambda _: True,
            ask_destination=lambda *asked: Path(scratch, "out" + next(iter(asked[-1]))),
        ):
            return {name: settle(window, job) for name, job in jobs.items()}


def _cancel(method: str, folder: str) -> Figures:
    """From Cancel until the thread takes new work, at several moments of opening and learning."""
    with shown_window() as window:
        settle(window, partial(_open, window, method))
        learner, waits = window.state.learner, []
        for tilt, delay in ((tilt, at) for tilt, delays in CANCEL_AFTER.items() for at in delays):
            window.state.open(Source((Path(folder),), tilt=tilt))
            USER.qWait(round(1000 * delay))
            window.status.cancel.trigger()
            learner.call("Idling", lambda report: None, lambda _: None)
            waits.append(wait_until(lambda: not learner.busy)[0])
        return {"seconds": max(waits)}


def _drop(folder: str) -> Figures:
    import resource

    with shown_window() as window:
        settle(window, partial(_open, window, "motion"))
        start = time.perf_counter()
        window.documents.open_paths(sorted(Path(folder).iterdir()))
        wait_until(lambda: window.state.origin.source.paths or not window.state.learner.busy)
        _wait_for_face(window)
        seconds = time.perf_counter() - start
        settle(window)
    unit = 1 if sys.platform == "darwin" else 1024
    return {"seconds": seconds, "bytes": unit * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss}


def _decode_and_learn(folder: str) -> Figures:
    """The learn is of the built-in sample, of which the large photos are enlargements."""
    import PIL.Image

    from facesynth.inputs.loading import load
    from facesynth.learning.job import Job, finish

    job = Job(load(Source()))
    finish(job)
    start = time.perf_counter()
    for path in Path(folder).iterdir():
        with PIL.Image.open(path) as photo:
            photo.load()
    decoded = time.perf_counter()
    finish(Job(job.loaded))
    return {"decode": decoded - start, "learn": time.perf_counter() - decoded}


def _write_large_photos(folder: str) -> Figures:
    """3000 × 4000, with a sensor's noise so that they take as long to decode as a phone's."""
    import cv2

    from facesynth.inputs.loading import load

    noise = np.random.default_rng(0).integers(0, 9, (4000, 3000, 3), np.uint8)
    for number, photo in enumerate(load(Source()).photos):
        large = cv2.add(cv2.resize(photo.pixels[..., ::-1], (3000, 4000)), noise)
        cv2.imwrite(f"{folder}/IMG_{number:04}.jpg", large, [cv2.IMWRITE_JPEG_QUALITY, 92])
    return {}


def _python(*arguments: object) -> str:
    with TemporaryDirectory() as settings:
        folders = {"XDG_CONFIG_HOME": settings, "XDG_DATA_HOME": settings}
        env = os.environ | folders | {"QT_QPA_PLATFORM": "offscreen"}
        return subprocess.check_output([sys.executable, *map(str, arguments)], env=env, text=True)


def _afresh(measure: Callable[..., Figures], *arguments: object) -> Figures:
    figures: Figures = json.loads(_python(__file__, "--measure", measure.__name__, *arguments))
    return figures


def _launch(code: str) -> float:
    start = time.perf_counter()
    _python("-c", LEAVE_ONCE_VISIBLE + code)
    return time.perf_counter() - start


def _ms(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms"


def first_maps(method: str, pointing04: Path) -> Figures:
    return _afresh(_first_maps, method, pointing04)


def _rows(pointing04: Path) -> Iterator[Row]:
    for package in (facesynth, facesynth_gui):  # As installing does, and has done for the peer.
        compileall.compile_dir(package.__path__[0], quiet=1)
    launches = [(_launch(OURS), _launch(BARE)) for _ in range(LAUNCHES)]
    ours, bare = map(median, zip(*launches, strict=True))
    measured, peer = f"{ours:.2f} s, {ours / bare:.2f} times", f"Bare window: {bare:.2f} s"
    yield "Launch to a visible window", measured, peer, "1.5 times"
    for method in METHODS:
        rate = f"{_afresh(_drag, method)['rate']:.0f} frames a second"
        yield f"Dragging the probe, face 512 px, `{method}`", rate, "", "60 frames a second"
    stalls = _afresh(_stalls, pointing04)
    worst = max(stalls, key=stalls.__getitem__)
    measured = f"{_ms(stalls[worst])}, {worst}; median {_ms(median(stalls.values()))}"
    yield f"Longest stall of the event loop in {len(stalls)} jobs", measured, "", "33 ms"
    cancel = max(_afresh(_cancel, method, pointing04)["seconds"] for method in METHODS)
    yield "Cancel, until the work has stopped", _ms(cancel), "", "250 ms"
    with TemporaryDirectory() as folder:
        _afresh(_write_large_photos, folder)
        drop, plain = _afresh(_drop, folder), _afresh(_decode_and_learn, folder)
        rate = f"{_afresh(_drag_large, folder)['rate']:.0f} frames a second"
    yield "Dragging anywhere, face 1,024 px", rate, "", "60 frames a second"
    measured = f"{drop['seconds']:.2f} s, {drop['seconds'] / sum(plain.values()):.2f} times"
    peer = f"Pillow's decode: {plain['decode']:.2f} s; a learn: {plain['learn']:.2f} s"
    yield "Thirteen 12-megapixel JPEGs, drop to first face", measured, peer, "2 times their sum"
    yield "The same, peak memory", f"{drop['bytes'] / 1e6:.0f} MB", "", "1 GB"


def rows(pointing04: Path) -> list[Row]:
    """The work, what was measured, the peer or reference, and the target."""
    return list(_rows(pointing04))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument("pointing04", nargs="?", type=Path, help="the folder of Pointing'04")
    which.add_argument("--measure", nargs="+", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.measure:
        name, *arguments = options.measure
        print(json.dumps(globals()[name](*arguments)))
        return
    from facesynth.evaluation.results import markdown

    print(markdown(("Work", "Measured", "Peer or reference", "Target"), rows(options.pointing04)))


if __name__ == "__main__":
    main()
