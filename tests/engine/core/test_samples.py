from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from facesynth.base.errors import FaceSynthError
from facesynth.base.imaging import blurred, cut, grey, resized, thumbnail
from facesynth.base.progress import silent
from facesynth.core import sampling
from facesynth.core.parameters import Parameters
from facesynth.inputs.source import Source
from facesynth.learning.job import Job, finish
from facesynth.project.opening import open_source
from tests.engine.project.small import QUICK, learned, small_photos

sides = st.integers(4, 40)


@given(sides, sides, st.floats(1, 12))
def test_a_thumbnail_averages_over_the_right_area(height, width, factor):
    noise = np.random.default_rng(0).random((int(factor * height), int(factor * width)), np.float32)
    picture = blurred(noise, 1)
    averaged = cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)
    np.testing.assert_allclose(thumbnail(picture, (height, width)), averaged, atol=0.04)


def test_shrinking_along_one_axis_leaves_the_other_alone():
    stripes = np.tile(np.float32([0, 1]), (40, 8))
    np.testing.assert_allclose(thumbnail(stripes, (5, 16)), stripes[:5], atol=1e-6)


@pytest.mark.parametrize("method", ["paper", "motion"])
def test_the_pixels_that_are_learned_from_are_those_that_are_shown(method):
    samples = learned(method)[1].samples
    for recipe, picture in zip(samples.recipes, samples.pictures, strict=True):
        shown = resized(
            grey(cut(samples.render(recipe), samples.views.photos.focus)), samples.shape
        )
        assert np.abs(shown - picture).mean() < 0.012, recipe


@pytest.mark.parametrize("method", ["paper", "motion"])
def test_distances_are_those_between_the_pixels(method):
    samples = learned(method)[1].samples
    expected = cdist(samples.pixels, samples.pixels, "sqeuclidean")
    np.testing.assert_allclose(samples.distances(), expected, rtol=1e-3, atol=1e-4)


def test_too_many_samples_are_refused_before_any_motion_is_estimated(monkeypatch):
    monkeypatch.setattr(sampling, "MOST_SAMPLES", 50)
    monkeypatch.setattr("facesynth.methods.motion.turns.estimate_motion", None)
    with pytest.raises(FaceSynthError, match="the limit at this learning size is 50"):
        finish(Job(small_photos(), replace(QUICK, turns=15)))


def test_far_too_many_samples_are_refused_before_any_photo_is_read(tmp_path):
    for number in range(300):
        (tmp_path / f"{number}.jpg").write_bytes(b"unreadable")
    with pytest.raises(FaceSynthError, match="3,280 samples or more"):
        open_source(Source((tmp_path,)), Parameters(turns=15, pixels=40_000), silent)


def test_rigid_samples_make_room_for_turns_and_nods(monkeypatch):
    whole = finish(Job(small_photos()))[1].samples
    monkeypatch.setattr(sampling, "MOST_SAMPLES", 222)
    samples = finish(Job(small_photos(), Parameters(turns=15)))[1].samples
    assert len(samples) <= 222
    assert (samples.kinds == "nod").sum() == (whole.kinds == "nod").sum() > 0
