"""Entering, presenting and leaving the lesson, and giving it in one's own words."""

import shutil
import threading
from pathlib import Path
from unittest.mock import Mock, call

import numpy as np
import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QApplication

from facesynth.teaching import materials
from facesynth_gui import app
from facesynth_gui.recovery import keeper


@pytest.mark.parametrize(
    ("arguments", "with_lesson", "text"),
    [
        ([], False, None),
        (["--lesson"], True, None),
        (["--lesson-text", "de.toml"], True, "de.toml"),
    ],
)
def test_the_flags_start_the_lesson_and_leave_the_input_alone(
    monkeypatch, arguments, with_lesson, text
):
    window = Mock()
    with monkeypatch.context() as patch:  # No second application, and no setting of the process.
        patch.setattr("facesynth_gui.window.Window", lambda settings: window)
        patch.setattr(keeper, "Keeper", lambda *_: Mock(offer=lambda window: False))
        patch.setattr(app, "freeze_libraries", Mock())
        for name in "PyQt6.QtWidgets.QApplication", "signal.signal", "sys.excepthook":
            patch.setattr(name, Mock())
        patch.setattr(app, "prepare_interpreter", Mock())
        app.main([*arguments, "photos"])
    [source] = window.state.open.call_args.args
    assert [path.name for path in source.paths] == ["photos"]
    assert window.teach.start.call_args_list == with_lesson * [call(text and Path(text))]


def test_leaving_finds_the_work_as_it_was(user, state, teach, teacher):
    state.set_parameters("Change", neighbours=9)
    user.wait()
    result, choices, point = state.result, state.choices, state.probe.point.copy()
    user.click(teach.button)
    lesson = teacher.start()
    assert lesson.materials.course.facts["neighbours"] == 9
    for key in ("3", "Up", "6", "Down", "7", "Up", "Escape"):
        teacher.press(key)
    assert teach.lesson is None
    assert (state.result, state.choices, state.undo.count()) == (result, choices, 1)
    assert np.array_equal(state.probe.point, point)


@pytest.mark.parametrize("closes_all", [False, True])
def test_leaving_or_closing_stops_the_computation(user, teach, qtbot, monkeypatch, closes_all):
    ended = threading.Event()

    def endless(report):
        try:
            while not ended.wait(0.005):
                report("Rendering", 0.5)
        finally:
            ended.set()

    monkeypatch.setattr(materials, "against_truth", endless)
    teach.start()
    teach.lesson.go_to(8)
    qtbot.waitUntil(lambda: "Rendering" in teach.lesson.notice.text(), timeout=60_000)
    assert teach.lesson.notice.isVisible()
    (user.window if closes_all else teach.lesson).close()
    qtbot.waitUntil(ended.is_set)
    assert teach.lesson is None
    assert not user.window.state.notices


def test_the_lesson_waits_for_photos_that_are_still_opening(newcomer, photos, teach, qtbot):
    newcomer.window.documents.open_paths([photos])
    teach.start()
    teach.lesson.go_to(2)
    assert teach.lesson.step is None
    qtbot.waitUntil(lambda: teach.lesson.step is not None, timeout=60_000)
    assert "only 5 points" in teach.lesson.prose.script.text


def test_photos_that_cannot_be_opened_are_reported_in_the_lesson(newcomer, teach, tmp_path):
    newcomer.window.documents.open_paths([tmp_path / "gone"])
    teach.start()
    newcomer.wait()
    assert "gone" in teach.lesson.notice.text()


@pytest.mark.parametrize("changes", [{}, {"shifts": 1, "rotations": 1, "flips": False}])
def test_two_photos_are_enough_for_every_step(newcomer, photos, teacher, tmp_path, changes):
    newcomer.window.state.set_parameters("Change", **changes)
    newcomer.open(*(shutil.copy(photos / f"{n}.png", tmp_path / f"{n}.png") for n in (0, 1)))
    lesson = teacher.start()
    for _ in range(9):
        lesson.grab()
        assert "nan" not in lesson.stage.readout.text.split()
        teacher.press("PageDown")
    assert lesson.step.key == "truth"


def test_presenting_is_full_screen_with_larger_type_and_only_the_steps_controls(teacher, lesson):
    lesson.resize(lesson.screen().size())
    QApplication.processEvents()
    type_size, markers = lesson.prose.font().pixelSize(), lesson.stage.chart.magnification
    teacher.press("F5")
    assert lesson.isFullScreen()
    assert lesson.prose.font().pixelSize() > type_size
    assert lesson.stage.chart.magnification > markers
    assert lesson.prose.palette().text().color().name() == "#000000"
    assert not lesson.next.isVisible()
    assert lesson.step.slider.isVisible()
    teacher.press("Escape")
    assert lesson.next.isVisible()
    assert not lesson.isFullScreen()


def test_a_focused_slider_has_the_arrows_and_the_clicker_still_turns_the_page(teacher, lesson):
    teacher.press("3")
    slider = lesson.step.slider
    slider.bar.setFocus(Qt.FocusReason.TabFocusReason)
    teacher.press("Right")
    assert (lesson.index, slider.value) == (2, 0.52)
    teacher.press("PageDown")
    assert (lesson.index, slider.value) == (3, 0.52)


def test_a_teacher_saves_the_text_edits_it_and_teaches_from_it(user, teach, teacher, tmp_path):
    own = user.destination = tmp_path / "mine.toml"
    teach.copy_text()
    user.wait()
    edited = own.read_text("utf-8").replace("The whole idea, on a curve", "<b>Die Idee")
    own.write_text(edited, "utf-8")
    assert teacher.start(own).title.text == "1  <b>Die Idee"


def test_mistakes_in_a_teachers_text_are_explained(user, state, teach, teacher, tmp_path):
    own = tmp_path / "mine.toml"
    own.write_text('[line]\ntitel = "x"')
    teach.start(own)
    assert teach.lesson is None
    assert "titel in [line]" in state.notices[0].text
    own.write_text("[roll]\nequation = '\\oops'")
    assert "equation in [roll]" in teacher.start(own).notice.text()


def test_the_lesson_follows_the_parameters_and_step_9_may_quote_them(
    user, state, teacher, tmp_path
):
    own = tmp_path / "mine.toml"
    own.write_text('[truth]\ntitle = "{neighbours} neighbours"')
    lesson = teacher.start(own)
    lesson.go_to(8)
    state.set_parameters("Change", neighbours=9)
    user.wait()
    assert lesson.title.text == "9  9 neighbours"
    course = lesson.materials.course
    state.set_parameters("Change", method="fade")
    user.wait()
    assert lesson.materials.course is course


def test_the_playground_keeps_its_state_when_the_work_is_relearned(user, state, teacher, lesson):
    teacher.press("Up")
    state.set_parameters("Change", neighbours=9)
    user.wait()
    assert lesson.step.slider.value == 1


def test_in_front_of_a_class_tab_reaches_the_controls_first_and_esc_last(teacher, lesson):
    teacher.press("F5")
    assert lesson.hints.isVisible()
    teacher.press("4")
    teacher.press("3")
    step = lesson.step
    for stop in step.slider.bar, step.apart.bar, lesson.stage.chart, lesson.stop_presenting:
        teacher.press("Tab")
        assert lesson.focusWidget() is stop


def test_home_and_end_move_a_focused_slider_which_shows_its_value(teacher, lesson):
    teacher.press("3")
    slider = lesson.step.apart
    assert lesson.step.slider.reading.text() == "0.50"
    slider.bar.setFocus(Qt.FocusReason.TabFocusReason)
    for key, value in ("End", "4"), ("Home", "1"):
        teacher.press(key)
        assert (lesson.index, slider.reading.text()) == (2, value)
