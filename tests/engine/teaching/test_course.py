"""What the steps show, against literal references, and the answers that the lesson gives."""

import numpy as np
import pytest

from facesynth import bust
from facesynth.base.progress import silent
from facesynth.core.transformations.flip import Flip
from facesynth.core.transformations.rotation import Rotation
from facesynth.core.transformations.shift import Shift
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source
from facesynth.learning.job import Job
from facesynth.methods.refined.fitting import smoothed
from facesynth.teaching.course import run_course
from facesynth.teaching.text import FACTS
from facesynth.teaching.truth import Run, against_truth


@pytest.fixture(scope="module")
def course():
    return run_course(Job(load(Source())), silent)


def test_the_facts_are_those_that_a_text_may_quote(course):
    assert {*course.facts, "shape"} == FACTS
    assert (course.facts["photos"], course.facts["samples"]) == (13, 650)


def test_the_shadow_is_the_photos_principal_components(course):
    pixels = course.model.samples.pixels.astype(float)
    centred = pixels - pixels[:13].mean(axis=0)
    expected = centred @ np.linalg.svd(centred[:13], full_matrices=False)[2][:2].T
    for axis in range(2):
        assert abs(np.corrcoef(expected[:, axis], course.pca_map[:, axis])[0, 1]) > 0.9999


def test_a_family_grows_from_its_photo_through_its_own_members(course):
    samples = course.model.samples
    assert np.array_equal(course.pca_map_at(0), course.pca_map[samples.photo_of])
    assert np.allclose(course.pca_map_at(3), course.pca_map)
    flip = int(np.flatnonzero(samples.kinds == Flip.kind)[0])
    unflipped = samples.index[samples.recipes[flip].replacing(Flip(False))]
    assert np.array_equal(course.pca_map_at(2)[flip], course.pca_map[unflipped])


def test_the_rounds_run_from_ltsa_to_the_first_map_and_explain_ever_more(course):
    first, *_, last = course.rounds
    np.testing.assert_allclose(last.state.embedding, course.result.history[2].embedding)
    assert first.explained < 0.1 < 0.4 < last.explained


def test_a_step_across_is_a_shift_and_a_step_up_is_a_rotation(course):
    samples = course.model.samples
    tangents = course.rounds[-1].tangents(6)
    for axis, steps in enumerate([(Shift(2), Shift(-2)), (Rotation(2), Rotation(-2))]):
        a, b = (samples.picture(samples.index[samples.recipes[6].replacing(s)]) for s in steps)
        assert abs(np.corrcoef(smoothed(a - b).ravel(), tangents[..., axis].ravel())[0, 1]) > 0.7


def test_condition_1_removes_the_flips_and_the_furthest_shifts(course):
    samples, kept = course.model.samples, course.model.state.kept
    flips, shifts = samples.kinds == Flip.kind, np.abs([r.shift for r in samples.recipes])
    assert not kept[flips].any()
    assert kept[~flips & (shifts <= 2)].mean() > 0.9 > 0.3 > kept[~flips & (shifts == 4)].mean()


def test_the_lowest_threshold_leaves_little_but_the_photos(course):
    state = course.with_threshold(0.25, silent).model.state
    assert state.kept.sum() < 100
    assert state.kept[:13].all()


@pytest.fixture(scope="module")
def truth():
    return against_truth(silent, height=200)


def test_the_truth_is_the_rendered_view_and_a_photo_has_no_error(truth):
    assert np.array_equal(truth.attempts[Run.HEAD][10].truth, bust.render(10, height=200))
    assert truth.attempts[Run.FACE][15].error < 0.1


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (Run.FACE, Run.FACE_WITHOUT_AUXILIARY),
        (Run.HEAD, Run.HEAD_WITHOUT_CONDITION_1),
        (Run.HEAD_BY_MOTION, Run.HEAD),
    ],
)
def test_what_the_last_steps_claim_is_at_least_twofold(truth, better, worse):
    assert 2 * truth.mean_error(better) < truth.mean_error(worse)


def test_without_condition_2_the_face_sticks_at_a_photo(truth):
    on, off = (truth.attempts[run][5] for run in (Run.FACE, Run.FACE_WITHOUT_CONDITION_2))
    assert (on.pan_of_sources, off.pan_of_sources) == pytest.approx((5, 0), abs=0.1)
    assert off.error > on.error
