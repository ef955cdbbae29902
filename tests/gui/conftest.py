"""A window on a few small photos, a user to work it and a teacher to give the lesson."""

import gc
import sys
import threading
from dataclasses import replace
from functools import cache
from importlib import resources

import PIL.Image
import pytest
from PyQt6.QtCore import QEvent, QSettings, Qt, QVariantAnimation
from PyQt6.QtWidgets import QApplication

from facesynth.base.progress import silent
from facesynth.inputs.source import Source
from facesynth.teaching import materials
from facesynth.teaching.truth import against_truth
from facesynth_gui import dialogs, tasks
from facesynth_gui.interpreter import share_heaps
from facesynth_gui.window import Window
from facesynth_gui.workspaces import Workspace

PATIENCE_MS = 120_000

share_heaps()


@pytest.fixture(autouse=True)
def no_dangling_thread():
    before = set(threading.enumerate())
    yield
    assert set(threading.enumerate()) <= before


@pytest.fixture(autouse=True)
def interpreter_left_alone():
    def settings():
        ours = [each for each in gc.callbacks if each.__module__.startswith("facesynth")]
        return sys.getswitchinterval(), gc.get_freeze_count() > 1000, ours

    before = settings()
    yield
    assert settings() == before


@pytest.fixture(scope="session")
def photos(tmp_path_factory):
    """Five small views of the built-in sample, 0.png to 4.png in pose order."""
    folder = tmp_path_factory.mktemp("turn")
    sample = sorted((resources.files("facesynth_resources") / "sample").iterdir(), key=str)
    for number, path in enumerate(sample[4:9]):
        with PIL.Image.open(path) as photo:
            photo.resize((115, 128)).save(folder / f"{number}.png")
    return folder


@pytest.fixture
def database(photos, tmp_path):
    """Two people, under the names that Pointing'04 uses."""
    for person in (1, 2):
        folder = tmp_path / "database" / f"Person0{person}"
        folder.mkdir(parents=True)
        for i in range(2 + person):
            with PIL.Image.open(photos / f"{i}.png") as photo:
                photo.save(folder / f"person0{person}1{i:02}+0{15 * i:+}.jpg")
    return tmp_path / "database"


@pytest.fixture
def settings(tmp_path):
    return QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)


class User:
    """Clicks, waits, and answers the dialogs that would block a test."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.questions = []
        self.answer = dialogs.Button.Discard
        self.destination = None

    def wait(self):
        state = self.window.state

        def is_idle():
            QApplication.processEvents()
            return not any(worker.busy for worker in state.workers)

        self.qtbot.waitUntil(is_idle, timeout=PATIENCE_MS)
        QApplication.processEvents()

    def open(self, *paths, **options):
        self.window.documents.open(Source(paths, **options))
        self.wait()

    def click(self, widget, at=None):
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=at or widget.rect().center())
        QApplication.processEvents()

    def drag(self, widget, pixels):
        self.qtbot.mousePress(widget, Qt.MouseButton.LeftButton, pos=pixels[0])
        for pixel in pixels[1:]:
            self.qtbot.mouseMove(widget, pixel)
        self.qtbot.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=pixels[-1])
        QApplication.processEvents()

    def pixel(self, point):
        return self.window.map.canvas.pixel_of(point).toPoint()

    def see_every_workspace(self):
        for space in reversed(Workspace):
            self.window.workspaces.go_to(space)
            self.window.repaint()

    def click_map(self, point):
        self.click(self.window.map.canvas.viewport(), self.pixel(point))

    def click_photo(self, row):
        strip = self.window.filmstrip
        self.click(strip.viewport(), strip.visualItemRect(strip.item(row)).center())

    def press(self, widget, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.keyClick(widget, key, modifier)
        QApplication.processEvents()

    def next_dialog(self, monkeypatch, fill_in):
        """Have `fill_in` work the next dialog, and accept it."""

        def accepted(dialog):
            dialog.show()
            fill_in(dialog)
            dialog.accept()
            return True

        monkeypatch.setattr(dialogs, "accepted", accepted)

    def reply(self, parent, question, detail, buttons):
        self.questions.append(f"{question} {detail}")
        return self.answer


@pytest.fixture
def newcomer(qtbot, settings, monkeypatch, no_dangling_thread):
    """A user with an empty window, set to learn at a small size."""
    QApplication.setStyle("Fusion")
    window = Window(settings)
    user = User(qtbot, window)
    monkeypatch.setattr(dialogs, "ask", user.reply)
    monkeypatch.setattr(dialogs, "ask_destination", lambda *_: user.destination)
    small = replace(window.state.choices.parameters, pixels=900, shifts=3, rotations=3, patch=5)
    window.state.choices = replace(window.state.choices, parameters=small)
    window.resize(1366, 740)
    with qtbot.waitActive(window):
        window.show()
    yield user
    user.answer = dialogs.Button.Discard
    window.state.task_queue.cancel()
    window.close()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture(scope="session")
def replay_opening():
    """`tasks.opening` for one set of photos. Its updates are immutable, so they are made once."""
    updates, opening = [], tasks.opening

    def replay(*arguments):
        updates[:] = updates or list(opening(*arguments))
        return updates

    return replay


@pytest.fixture
def user(newcomer, photos, replay_opening):
    """The same once the photos are learned."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tasks, "opening", replay_opening)
        newcomer.open(photos)
    assert newcomer.window.state.model, newcomer.window.state.notices
    return newcomer


@pytest.fixture
def window(user):
    return user.window


@pytest.fixture
def state(window):
    return window.state


small_truth = cache(lambda: against_truth(silent, height=120))


@pytest.fixture
def teach(newcomer, monkeypatch):
    """What does not depend on the photos is computed once for all tests."""
    monkeypatch.setattr(materials, "against_truth", lambda report: small_truth())
    return newcomer.window.teach


class Teacher:
    def __init__(self, qtbot, teach):
        self.qtbot, self.teach = qtbot, teach

    def wait(self):
        """Until all is computed, with every animation at its end."""
        lesson = self.teach.lesson
        workers = lesson.worker, lesson.stage.relearner
        self.qtbot.waitUntil(lambda: not any(each.busy for each in workers), timeout=PATIENCE_MS)
        for animation in lesson.findChildren(QVariantAnimation):
            if animation.state() is QVariantAnimation.State.Running:
                animation.setCurrentTime(animation.duration())
        QApplication.processEvents()

    def start(self, own_text=None):
        self.teach.start(own_text)
        self.qtbot.waitUntil(lambda: QApplication.activeWindow() is self.teach.lesson)
        self.wait()
        return self.teach.lesson

    def press(self, key):
        self.qtbot.keyClick(QApplication.focusWidget(), getattr(Qt.Key, f"Key_{key}"))
        if self.teach.lesson:
            self.wait()


@pytest.fixture
def teacher(qtbot, teach):
    return Teacher(qtbot, teach)


@pytest.fixture
def lesson(user, teacher):
    return teacher.start()
