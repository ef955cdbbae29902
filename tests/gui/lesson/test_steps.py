"""What each step shows, and what its controls do."""

import re

import numpy as np
import pytest
from PyQt6.QtCore import QPoint, Qt

from facesynth.base.imaging import cut
from facesynth.core.faces import Face
from facesynth.teaching.failures import Failure
from facesynth.teaching.playground import curve
from facesynth.teaching.text import read_text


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
    assert state.parameters.method == "paper"
    expected = [
        ("line", course.pca_map_at(0), 3, "These two photos differ by"),
        ("families", course.pca_map, 3, "90 samples: 5 photos, 10 shifts, 30 rotations and 45"),
        ("neighbours", course.pca_map, 2, f"removes {(~history[1].kept).sum()} of 90 samples"),
        ("tangents", first_map, 1, f"each of the {history[2].kept.sum()} samples kept"),
        ("warp", state.embedding, 4, "This step changes the image"),
        ("residuals", first_map, 3, f"and {history[3].kept.sum()} samples remain"),
        ("synthesis", state.embedding, 4, "The samples disagree"),
        ("failures", state.embedding, 4, f"{lesson.materials.trials[Failure.GHOST].means[1]:.1f}"),
        ("truth", None, 8, f"Motion {round(truth.mean_error('motion'))}."),
        ("playground", None, 0, "0% of the curve is missed"),
    ]
    assert f"space of {state.samples.pixels.shape[1]:,} dimensions" in lesson.prose.text
    seen = []
    for index, (key, embedding, pictures, reading) in enumerate(expected):
        title, readout, captions = shown(lesson)
        assert title.endswith(text[key]["title"])
        assert reading in readout
        assert len(captions) == pictures
        assert not pictures or lesson.stage.gallery.height() > lesson.height() / 2
        assert lesson.stage.chart.isVisible() == (embedding is not None)
        assert embedding is None or np.allclose(places(lesson), embedding)
        assert not lesson.prose.equation.isEmpty()
        assert lesson.prose.task == text[key]["try"]
        seen.append(shown(lesson))
        teacher.press("Right" if index % 2 else "PageDown")
    for index in reversed(range(len(expected))):
        assert shown(lesson) == seen[index]
        teacher.press("Left" if index % 2 else "PageUp")
    assert lesson.index == 0


def test_samples_glide_from_one_step_to_the_next(teacher, lesson):
    teacher.press("3")
    start, glide = places(lesson), lesson.stage.chart.glide
    lesson.go_to(4)
    assert np.allclose(places(lesson), start)
    glide.setCurrentTime(glide.duration() // 2)
    end = lesson.materials.course.model.state.embedding
    assert np.allclose(places(lesson), (start + end) / 2)


def test_the_ghost_is_the_mean_of_two_photos_and_dragging_ends_on_one(user, lesson):
    views = lesson.materials.course.model.views
    a, b = (cut(views.photos.photos[i].pixels, views.photos.focus) for i in lesson.step.ends)
    assert np.abs(first_picture(lesson) - (a / 2 + b / 2)).max() <= 1
    click_sample(user, lesson, lesson.step.ends[1])
    assert np.abs(first_picture(lesson) - b).max() <= 2


def test_neighbours_follow_the_click_the_slider_and_the_switch(user, teacher, lesson):
    teacher.press("3")
    click_sample(user, lesson, lesson.step.order[0])
    assert "photos always stay" in shown(lesson)[1]
    teacher.press("Down")
    assert lesson.stage.chart.frame_shown.neighbours.shape[1] == 15
    assert shown(lesson)[2][0].startswith("Its 15 neighbours")
    user.click(lesson.step.condition, QPoint(8, lesson.step.condition.height() // 2))
    teacher.wait()
    assert lesson.stage.chart.frame_shown.kept.all()
    assert "Condition 2 is off" in shown(lesson)[1]


def test_no_step_along_the_map_leaves_the_photo_as_it_was(user, teacher, lesson):
    teacher.press("5")
    warped, photo = first_picture(lesson), lesson.step.picture(lesson.step.chosen)
    lesson.step.across.bar.setValue(0)
    assert np.array_equal(first_picture(lesson), photo)
    assert not np.array_equal(warped, photo)


def test_a_lower_threshold_relearns_and_its_iterations_can_be_stepped(teacher, lesson):
    teacher.press("6")
    lesson.step.threshold.bar.setValue(0)
    teacher.wait()
    after_one = lesson.stage.chart.frame_shown.kept.sum()
    lesson.step.iteration.bar.setValue(99)
    last = lesson.stage.chart.frame_shown
    assert last.parameters.threshold == 1
    assert last.kept.sum() <= after_one < lesson.materials.course.model.state.kept.sum()
    assert f"Iteration {last.iteration} of {last.iteration}," in shown(lesson)[1]
    beyond = (last.residuals[last.samples.is_original] >= 1).sum()
    assert f"Photos always stay, even the {beyond} beyond λ" in shown(lesson)[1]


def test_the_new_face_is_the_sum_of_the_terms_beside_it(user, teacher, lesson):
    teacher.press("7")
    user.click(lesson.stage.chart.viewport())
    assert np.allclose(lesson.step.point, lesson.stage.chart.pointer)
    lesson.step.warp.click()
    terms = lesson.stage.gallery.tiles[1:3]
    total = sum(float(tile.caption.split()[0]) * tile.content.image for tile in terms)
    assert np.abs(first_picture(lesson) - total).max() < 3


def test_where_the_photos_show_no_failure_the_step_says_so_and_offers_one(user, teacher, lesson):
    teacher.press("8")
    step, stage = lesson.step, lesson.stage
    assert not step.trial.shows
    assert step.trial.runs_are_identical
    assert "The two runs are the same" in shown(lesson)[1]
    user.click(step.choices[Failure.MISSING_ROTATION])
    assert "only the faces along the path" in shown(lesson)[1]
    step.example.click()
    user.click(step.choices[Failure.MISSING_ROTATION])
    on, off = stage.chart.frame_shown, stage.second_chart.frame_shown
    assert (on.parameters.condition_2, off.parameters.condition_2) == (True, False)
    assert step.trial.shows
    assert "built-in sample" in shown(lesson)[1]
    (asked, with_it), (_, without) = (
        map(int, re.search(r"Asked (\d+)%, shows (-?\d+)%", caption).groups())
        for caption in shown(lesson)[2][:2]
    )
    assert abs(with_it - asked) < abs(without - asked)
    assert stage.chart.height() == pytest.approx(stage.second_chart.height(), abs=1)


def test_the_truth_follows_the_slider(teacher, lesson):
    teacher.press("9")
    teacher.press("Down")
    truth = lesson.stage.gallery.tiles[3]
    assert truth.caption == "The truth at 5°"
    assert isinstance(truth.content, Face)
    assert truth.content.image is lesson.materials.truth.views[5]


def test_a_sample_of_the_playground_moves_by_mouse_and_by_keys(user, teacher, lesson):
    teacher.press("P")
    plane, before = lesson.stage.plane, shown(lesson)
    path = plane.to_pixels(curve(np.array([lesson.step.places[2], -0.3, -0.45])))
    user.drag(plane, [QPoint(*map(round, pixel)) for pixel in path])
    assert lesson.step.places[2] == pytest.approx(-0.45, abs=0.01)
    assert shown(lesson) != before
    plane.setFocus(Qt.FocusReason.TabFocusReason)
    teacher.press("Left")
    assert lesson.step.places[2] == pytest.approx(-0.47, abs=0.01)
    user.click(lesson.step.reset)
    assert shown(lesson) == before


def test_plus_and_minus_zoom_about_the_new_face(teacher, lesson):
    teacher.press("7")
    chart = lesson.stage.chart
    width, at = chart.box.viewRect().width(), chart.pixel_of(lesson.step.point)
    teacher.press("Plus")
    assert chart.box.viewRect().width() == pytest.approx(width / 1.4)
    assert (chart.pixel_of(lesson.step.point) - at).manhattanLength() < 1
    teacher.press("Minus")
    assert chart.box.viewRect().width() == pytest.approx(width)


def test_the_growth_is_read_out_in_words(teacher, lesson):
    teacher.press("2")
    for growth, reading in (0, "Shifts 0%"), (1.5, "Rotations 50%"), (3, "Flips 100%"):
        lesson.step.grow.put(growth)
        assert lesson.step.grow.reading.text() == reading


def test_a_removed_sample_offers_no_plane(user, teacher, lesson):
    teacher.press("4")
    kept = lesson.stage.chart.frame_shown.kept
    click_sample(user, lesson, np.flatnonzero(~kept)[0])
    assert kept[lesson.step.chosen]
