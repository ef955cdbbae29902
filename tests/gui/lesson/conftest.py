"""A teacher with the lesson open on the small photos."""

from functools import cache

import pytest
from PyQt6.QtCore import Qt, QVariantAnimation
from PyQt6.QtWidgets import QApplication

from facesynth.progress import silent
from facesynth.teaching import materials
from facesynth.teaching.failures import try_examples
from facesynth.teaching.truth import against_truth
from facesynth_gui.lesson.teach import install

PATIENCE_MS = 120_000

examples = cache(lambda: try_examples(silent))
small_truth = cache(lambda: against_truth(silent, height=72))


@pytest.fixture
def teach(newcomer, monkeypatch):
    """What does not depend on the photos is computed once for all tests."""
    monkeypatch.setattr(materials, "try_examples", lambda report: examples())
    monkeypatch.setattr(materials, "against_truth", lambda report: small_truth())
    return install(newcomer.window)


class Teacher:
    def __init__(self, qtbot, teach):
        self.qtbot, self.teach = qtbot, teach

    def wait(self):
        """Until all is computed, with every animation at its end."""
        lesson = self.teach.lesson
        self.qtbot.waitUntil(
            lambda: not (lesson.worker.busy or lesson.stage.worker.busy), timeout=PATIENCE_MS
        )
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
