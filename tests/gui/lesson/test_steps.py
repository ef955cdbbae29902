"""What each step shows, and what its controls do."""

import numpy as np
import pytest
from PyQt6.QtCore import QPoint, Qt

from facesynth.base.imaging import cut
from facesynth.teaching.text import read_text
from facesynth.teaching.truth import Run


def shown(lesson):
    stage = lesson.stage
    captions = [tile.caption for tile in stage.gallery.tiles] if stage.gallery.isVisible() else []
    return lesson.title.text, stage.readout.text, captions


def places(lesson):
    return lesson.stage.chart.frame_shown.embedding


def first_picture(lesson):
    return lesson.stage.gallery.tiles[0].content.image.astype(float)


def click_sample(user, lesson, sample):
    chart = lesson.stage.chart
    user.click(chart.viewport(), chart.pixel_of(places(lesson)[sample]).toPoint())


def test_the_keyboard_walks_forward_and_back_through_what_the_run_gave(teacher, lesson):
    course, truth = lesson.materials.course, lesson.materials.truth
    state, history = course.model.state, course.result.history
    first_map, text = history[2].embedding, read_text()
    assert state.parameters.method == "refined"

    def map_of(run):
        return truth.attempts[run][5].model.state.embedding

    def mean(run):
        return round(truth.mean_error(run))

    expected = [
        ("playground", None, 0, "Straight lines between the photos"),
        ("roll", None, 0, "660 points"),
        ("line", course.pca_map_at(0), 3, "These two photos differ by"),
        ("families", course.pca_map, 2, "90 samples: 5 photos, 10 shifts, 30 rotations and 45"),
        ("unrolling", first_map, 3, f"Round {len(course.rounds) - 1}"),
        ("residuals", first_map, 3, f"and {history[3].kept.sum()} remain"),
        ("synthesis", map_of(Run.FACE), 3, f"{mean(Run.FACE)} with auxiliary samples"),
        ("failures", map_of(Run.HEAD_WITHOUT_CONDITION_1), 3, f"{mean(Run.HEAD)} with Condition"),
        ("truth", map_of(Run.HEAD), 3, f"{mean(Run.HEAD_BY_MOTION)} by Motion"),
    ]
    seen = []
    for index, (key, embedding, pictures, reading) in enumerate(expected):
        title, readout, captions = shown(lesson)
        assert title.endswith(text[key]["title"])
        assert reading in readout
        assert len(captions) == pictures
        assert not pictures or lesson.stage.gallery.height() > lesson.height() / 4
        assert lesson.stage.chart.isVisible() == (embedding is not None)
        assert embedding is None or np.allclose(places(lesson), embedding)
        assert not lesson.prose.equation.isEmpty()
        assert lesson.prose.script.task[:20] == text[key]["try"][:20]
        seen.append(shown(lesson))
        teacher.press("Right" if index % 2 else "PageDown")
    for index in reversed(range(len(expected))):
        assert shown(lesson) == seen[index]
        teacher.press("Left" if index % 2 else "PageUp")
    assert lesson.index == 0


def test_an_exercise_comes_on_request_and_its_answer_only_after_it(user, teacher, lesson):
    words = read_text()["playground"]
    assert words["exercise"] not in lesson.prose.accessibleName()
    user.click(lesson.ask)
    assert words["exercise"] in lesson.prose.accessibleName()
    assert words["answer"] not in lesson.prose.accessibleName()
    teacher.press("E")
    assert words["answer"] in lesson.prose.accessibleName()
    teacher.press("Right")
    assert (lesson.prose.prompt, lesson.ask.text()) == ("try", "Exercise")


def test_samples_glide_from_one_step_to_the_next(teacher, lesson):
    teacher.press("4")
    start, glide = places(lesson), lesson.stage.chart.glide
    lesson.go_to(5)
    assert np.allclose(places(lesson), start)
    glide.setCurrentTime(glide.duration() // 2)
    end = lesson.materials.course.result.history[2].embedding
    assert np.allclose(places(lesson), (start + end) / 2)


def test_the_ghost_is_the_mean_of_two_photos_and_dragging_ends_on_one(user, teacher, lesson):
    teacher.press("3")
    views = lesson.materials.course.model.views
    a, b = (cut(views.photos.photos[i].pixels, views.photos.focus) for i in lesson.step.ends)
    assert np.abs(first_picture(lesson) - (a / 2 + b / 2)).max() <= 1
    click_sample(user, lesson, lesson.step.ends[1])
    assert np.abs(first_picture(lesson) - b).max() <= 2


def test_the_map_unrolls_from_ltsas_start(user, teacher, lesson):
    teacher.press("5")
    lesson.step.slider.bar.setValue(0)
    assert np.allclose(places(lesson), lesson.materials.course.rounds[0].state.embedding)
    assert shown(lesson)[1].startswith("Round 0")


def test_a_higher_threshold_relearns_and_its_iterations_can_be_stepped(teacher, lesson):
    teacher.press("6")
    lesson.step.slider.bar.setValue(240)
    teacher.wait()
    after_one = lesson.stage.chart.frame_shown.kept.sum()
    lesson.step.iteration.bar.setValue(99)
    last = lesson.stage.chart.frame_shown
    assert last.parameters.threshold == 12
    assert after_one >= last.kept.sum() > lesson.materials.course.model.state.kept.sum()
    assert f"Iteration {last.iteration} of {last.iteration}," in shown(lesson)[1]


def test_the_truth_follows_the_slider_and_errors_replace_the_faces(user, teacher, lesson):
    teacher.press("7")
    teacher.press("Up")
    attempt, tiles = lesson.materials.truth.attempts[Run.FACE][10], lesson.stage.gallery.tiles
    assert tiles[1].content.image is attempt.face.image
    assert np.array_equal(tiles[2].content.image, attempt.truth)
    assert tiles[2].caption.startswith("The truth at 10°")
    lesson.step.errors.click()
    assert lesson.stage.gallery.tiles[1].content.image.mean() > attempt.face.image.mean()


def test_each_failure_is_shown_beside_the_run_with_its_condition(user, teacher, lesson):
    teacher.press("8")
    assert not lesson.stage.chart.frame_shown.parameters.condition_1
    user.click(lesson.step.failure.buttons["missing_rotation"])
    assert not lesson.stage.chart.frame_shown.parameters.condition_2
    assert "5° with Condition 2, and 0° without" in shown(lesson)[1]


def test_the_playground_steps_through_its_stages_on_every_curve(user, teacher, lesson):
    readings = set()
    for _ in range(6):
        lesson.grab()
        readings.add(shown(lesson)[1])
        teacher.press("Up")
    for curve in "wave", "spiral":
        user.click(lesson.step.curve.buttons[curve])
        readings.add(shown(lesson)[1])
    lesson.step.noise.bar.setValue(5)
    assert len({*readings, shown(lesson)[1]}) == 9


def test_a_photo_of_the_playground_moves_by_mouse_and_by_keys(user, teacher, lesson):
    plane, step, before = lesson.stage.plane, lesson.step, shown(lesson)
    path = plane.to_pixels(step.setup.on_curve(np.array([step.places[2], 0.3, 0.25])))
    user.drag(plane, [QPoint(*map(round, pixel)) for pixel in path])
    assert step.places[2] == pytest.approx(0.25, abs=0.006)
    assert shown(lesson) != before
    plane.setFocus(Qt.FocusReason.TabFocusReason)
    teacher.press("Left")
    assert step.places[2] == pytest.approx(0.24, abs=0.006)
    user.click(step.reset)
    assert shown(lesson) == before


def test_the_roll_is_turned_by_dragging_and_faces_the_viewer_once_unrolled(user, teacher, lesson):
    teacher.press("2")
    space = lesson.stage.space
    before = space.grab().toImage()
    user.drag(space, [QPoint(100, 100), QPoint(160, 130)])
    assert space.grab().toImage() != before
    lesson.step.slider.bar.setValue(200)
    assert np.allclose(space.view, 0)


def test_plus_and_minus_zoom_about_the_new_face(teacher, lesson):
    teacher.press("7")
    chart = lesson.stage.chart
    width, at = chart.box.viewRect().width(), chart.pixel_of(chart.pointer)
    teacher.press("Plus")
    assert chart.box.viewRect().width() == pytest.approx(width / 1.4)
    assert (chart.pixel_of(chart.pointer) - at).manhattanLength() < 1
    teacher.press("Minus")
    assert chart.box.viewRect().width() == pytest.approx(width)


def test_the_growth_is_read_out_in_words(teacher, lesson):
    teacher.press("4")
    for growth, reading in (0, "Shifts 0%"), (1.5, "Rotations 50%"), (3, "Flips 100%"):
        lesson.step.slider.put(growth)
        assert lesson.step.slider.reading.text() == reading
