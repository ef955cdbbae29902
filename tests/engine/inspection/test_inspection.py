"""What is said about a sample agrees with what the pipeline did."""

from dataclasses import replace
from functools import cache
from importlib import resources

import numpy as np
import PIL.Image
import pytest

from facesynth.base.photos import Loaded, Photo
from facesynth.core.edits import Edits, Force
from facesynth.core.parameters import Parameters
from facesynth.core.recipes import Recipe
from facesynth.core.snapshot import Reason
from facesynth.core.transformations.flip import Flip
from facesynth.core.transformations.shift import Shift
from facesynth.inspection.distortion import distortion
from facesynth.inspection.heat import HOTTEST, heat_map, heated, portrait
from facesynth.inspection.history import iterations, judged_in, rounds
from facesynth.inspection.overruling import preview
from facesynth.inspection.summary import by_photo, by_transformation
from facesynth.inspection.words import explain, recentred, unsettled
from facesynth.learning.job import Job, finish

SMALL = Parameters(pixels=900, shifts=3, rotations=3, patch=5, neighbours=6, threshold=1.2)
LOW = {"motion": 0.2, "paper": 0.7}
"""Thresholds at which Condition 1 removes some of these samples."""
judging = pytest.mark.parametrize("method", ["motion", "paper"])


@cache
def loaded():
    sample = sorted((resources.files("facesynth_resources") / "sample").iterdir(), key=str)
    photos = []
    for number, path in enumerate(sample[4:9]):
        with PIL.Image.open(path) as photo:
            photos.append(Photo(f"{number}.png", np.asarray(photo.resize((115, 128)))))
    return Loaded(tuple(photos))


@cache
def learned(method, edits=Edits(), **changes):
    return finish(Job(loaded(), replace(SMALL, method=method, **changes), edits))[0]


@judging
def test_each_sentence_is_true_of_its_sample(method):
    state = learned(method).model.state
    samples = state.samples
    assert not state.kept.all()
    for i, reason in enumerate(state.reasons):
        sentence, near = explain(state, i), state.neighbours[i]
        assert sentence.startswith("Kept" if state.kept[i] else "Removed in iteration")
        if "neighbours are flips" in sentence:
            assert (samples.kinds[near] == Flip.kind).all()
        if "are auxiliary samples of" in sentence:
            assert (samples.family_of[near] == samples.family_of[i]).all()
        assert ("over the limit of 1.2" in sentence) == (reason == Reason.RESIDUAL)
        assert ("is a photo" in sentence or "predict it well" in sentence) == samples.is_original[i]


def test_a_sample_over_the_limit_says_why_it_stays():
    for change, words in (({"iterations": 1}, "iteration cap"), ({"condition_1": False}, "is off")):
        state = learned("motion", threshold=0.05, **change).model.state
        assert words in explain(
            state, (state.residuals * state.kept * ~state.samples.is_original).argmax()
        )


def test_only_a_learn_that_the_cap_ended_is_unsettled():
    capped = learned("motion", threshold=0.05, iterations=1).model.state
    assert "without settling" in unsettled(capped)
    assert not unsettled(capped, Edits().forcing(capped.samples.recipes, Force.IN))
    assert not unsettled(learned("motion", threshold=0.05, condition_1=False).model.state)
    assert not unsettled(learned("motion").model.state)


def test_a_recentred_flip_says_by_how_much():
    samples = learned("paper").model.samples
    flip = np.flatnonzero(samples.kinds == Flip.kind)[0]
    assert not recentred(samples, flip)
    recipes = tuple(r.replacing(Shift(r.shift + 11 * r.flip)) for r in samples.recipes)
    assert "+11 px" in recentred(replace(samples, recipes=recipes), flip)
    assert not recentred(replace(samples, recipes=recipes), 0)


def test_forcing_is_honoured_explained_and_released():
    before = learned("motion").model.state
    back, out = np.flatnonzero(~before.kept)[0], np.flatnonzero(before.kept)[-1]
    recipes = before.samples.recipes
    edits = Edits().forcing([recipes[back], recipes[out], Recipe("0.png")], Force.IN)
    edits = edits.forcing([recipes[out]], Force.OUT)
    assert edits.forced_in == {recipes[back]}
    result = learned("motion", edits)
    state = result.model.state
    assert explain(state, back, edits).startswith("Kept: you forced it in")
    assert "you forced it out" in explain(state, out, edits)
    assert judged_in(result.history, state, out).iteration == 1
    assert not preview(state, 0.05, edits)[0][back]
    assert edits.forcing(recipes, Force.RELEASE) == Edits()


@judging
def test_a_heat_map_comes_from_the_iteration_that_judged_its_sample(method):
    result = learned(method, threshold=LOW[method])
    state = result.model.state
    i = np.flatnonzero(~state.kept)[0]
    judged = judged_in(result.history, state, i)
    assert judged.iteration == state.removed_in[i] < state.iteration
    heat = heat_map(judged, i)
    assert heat.shape == state.samples.shape
    assert heat.mean() == pytest.approx(state.residuals[i], rel=1e-4)


def test_heat_glows_only_where_it_is():
    state = learned("motion").model.state
    heat = np.zeros(state.samples.shape)
    heat[:8, :8] = HOTTEST
    colourfulness = np.ptp(heated(portrait(state, 0, 90), heat), axis=2)
    assert colourfulness[:5, :5].min() > 60
    assert colourfulness[-30:].max() == 0


def test_a_method_without_a_judge_says_so():
    state = learned("lle").model.state
    assert heat_map(state, 9) is None
    assert "tests no sample" in explain(state, 9)
    assert not np.any(preview(state, 0.05))


@judging
def test_a_preview_is_what_the_first_iteration_then_removes(method):
    untested = learned(method, condition_1=False).model.state
    first = iterations(learned(method, threshold=LOW[method]).history)[0]
    going, spared = preview(untested, LOW[method])
    assert going.any()
    assert not spared.any()
    assert np.array_equal(going, first.reasons == Reason.RESIDUAL)
    assert np.array_equal(preview(first, 100)[1], going)


def test_counts_add_up():
    result = learned("motion")
    state = result.model.state
    assert rounds(result.history)[-1] == (
        state.iteration,
        state.kept.sum(),
        (~state.kept).sum(),
        state.loss,
    )
    assert sum(tally.kept for tally in by_photo(state)) == state.kept.sum() - 5
    totals = {tally.label: tally.total for tally in by_transformation(state)}
    assert (totals["Shifts"], totals["Flips"], totals["Shifted ±2 px"]) == (10, 45, 30)


def test_distortion_is_zero_for_a_true_map_at_any_scale():
    state = learned("paper").model.state
    plane = np.random.default_rng(0).normal(size=(len(state.kept), 2))
    samples = replace(state.samples, shape=(1, 2), pixels=plane)
    flat = replace(state, samples=samples, embedding=7 * plane)
    assert distortion(flat).max() < 1e-5
    assert np.median(distortion(replace(flat, embedding=plane * (1, 0)))) > 0.2
