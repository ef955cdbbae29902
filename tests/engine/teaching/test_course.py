"""What the steps show, against literal references, and the outcomes that the guide promises."""

import numpy as np
import pytest

from facesynth import bust
from facesynth.base.progress import silent
from facesynth.core.snapshot import Reason
from facesynth.core.transformations.flip import Flip
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source
from facesynth.learning.job import Job
from facesynth.teaching.course import explained_share, run_course, tangent_plane
from facesynth.teaching.failures import Failure, try_examples, try_without
from facesynth.teaching.text import FACTS
from facesynth.teaching.truth import PHOTOGRAPHED, against_truth


@pytest.fixture(scope="module")
def course():
    return run_course(Job(load(Source())), silent)


def test_the_facts_are_those_that_a_text_may_quote(course):
    assert set(course.facts) == FACTS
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


def test_a_tangent_plane_is_the_neighbourhoods_principal_components(course):
    samples, group = course.model.samples, course.model.state.neighbours[5]
    pixels = samples.pixels[group].astype(float)
    sizes = np.linalg.svd(pixels - pixels.mean(axis=0), compute_uv=False)
    places, share = tangent_plane(samples, group)
    assert np.linalg.norm(places, axis=0) == pytest.approx(sizes[:2], rel=1e-3)
    assert share == pytest.approx((sizes[:2] ** 2).sum() / (sizes**2).sum(), rel=1e-3)


def test_the_explained_share_matches_predictions_on_every_pixel(course):
    state, samples = course.model.state, course.model.samples
    total = left = 0.0
    for i in np.flatnonzero(state.kept)[::5]:
        near = state.neighbours[i]
        tangents = state.warp.tangents(samples.picture(i)).reshape(-1, 2)
        differences = samples.pixels[near] - samples.pixels[i]
        predicted = (state.embedding[near] - state.embedding[i]) @ tangents.T
        total += state.weights[i] @ (differences**2).sum(axis=1)
        left += state.weights[i] @ ((differences - predicted) ** 2).sum(axis=1)
    assert explained_share(state) == pytest.approx(1 - left / total, abs=0.02)


def test_more_neighbours_spare_more_flips(course):
    few, usual, many = (course.with_neighbours(k, True, silent) for k in (8, 16, 64))
    assert few.kept.sum() < usual.kept.sum() < many.kept.sum()
    assert (course.model.samples.kinds[~usual.kept] == Flip.kind).all()
    assert course.with_neighbours(16, False, silent).kept.all()


def test_a_threshold_of_one_eats_the_samples_away(course):
    state = course.with_threshold(1, silent).model.state
    assert state.kept.sum() < 50
    assert state.kept[:13].all()


def test_a_trial_really_switches_its_condition_off(course):
    on, off = try_without(Failure.MISSING_ROTATION, course.result, silent).models
    assert (on.state.reasons == Reason.ONLY_FLIPS).any()
    assert not (off.state.reasons == Reason.ONLY_FLIPS).any()


def test_a_condition_that_removes_nothing_shows_no_failure(course):
    trial = try_without(Failure.GHOST, course.with_threshold(100, silent), silent)
    assert trial.means[0] == trial.means[1]
    assert not trial.shows


def test_each_example_shows_its_failure():
    for failure, trial in try_examples(silent).items():
        on, off = (failure.severity(model, trial.worst_position) for model in trial.models)
        assert trial.shows
        assert off > 2 * on


def test_motion_is_closest_to_the_rendered_truth():
    truth = against_truth(silent, height=100)
    assert 10 not in PHOTOGRAPHED
    assert np.array_equal(truth.views[10], bust.render(10, height=100))
    assert truth.attempts["fade"][0].error == 0
    assert 2 * truth.mean_error("motion") < truth.mean_error("fade") < truth.mean_error("paper")
