"""The method `refined`, on spots that move and on real turns."""

from dataclasses import replace

import numpy as np
import pytest

from facesynth.base.progress import silent
from facesynth.core.edits import Edits
from facesynth.core.parameters import Parameters
from facesynth.evaluation.hiding import hide, inner_photos, learn_places
from facesynth.evaluation.models import Learner
from facesynth.evaluation.protocol import Protocol
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source
from facesynth.inspection.heat import heat_map
from facesynth.learning.job import Job
from facesynth.learning.loop import learn
from facesynth.learning.model import Model
from facesynth.methods.refined.neighbours import families, flipped
from tests.engine.methods.paper.blobs import error, line, small, spots, views_of


def learned(views, edits=Edits(), **changes):
    return Learner(views, small(**changes), edits).learned("refined", silent)


def amounts(state, name):
    return np.array([getattr(recipe, name) for recipe in state.samples.recipes])


def test_the_map_is_a_sheet_of_pose_by_rotation():
    state = learned(line(7), flips=False, condition_1=False)
    poses = np.linspace(-1, 1, 7)[state.samples.photo_of] + amounts(state, "shift") / 6
    truth = np.column_stack([poses, amounts(state, "angle")])
    for photo in range(7):
        own = state.samples.photo_of == photo
        known = np.column_stack([state.embedding[own], np.ones(own.sum())])
        left = np.linalg.lstsq(known, truth[own])[1]
        assert (left < 0.02 * own.sum() * truth[own].var(axis=0)).all()
    assert np.corrcoef(poses, state.embedding[:, 0])[0, 1] > 0.99


def test_every_sample_has_neighbours_in_another_photos_unflipped_family():
    state = learned(line(5), condition_1=False)
    family, near = families(state.samples), state.neighbours
    assert ((family[near] != family[:, None]) & ~flipped(state.samples)[near]).any(axis=1).all()
    assert (family[near] == family[:, None]).sum(axis=1).min() >= near.shape[1] // 2
    assert state.kept.all()


def test_condition_1_keeps_flips_only_of_a_subject_that_is_symmetric():
    mark = np.zeros((48, 48, 1), np.uint8)
    mark[8:24, 6:14] = 120
    marked = [np.maximum(spots(x), mark) for x in np.linspace(-1, 1, 7)]
    plain, lopsided = learned(line(7)), learned(views_of(marked))
    flips = flipped(plain.samples)
    assert plain.kept[flips].mean() > 0.8
    assert not lopsided.kept[flips].any()
    assert lopsided.kept[~flips].mean() > 0.8
    heat = heat_map(lopsided, int(np.flatnonzero(flips)[100]))
    assert heat[:12].sum() > 3 * heat[12:].sum()


def test_removed_samples_do_not_shape_the_map():
    state = learned(views_of([spots(x, x**2) for x in (-1, -0.4, 0.1, 0.5, 0.9)]), flips=False)
    samples, out = state.samples, (state.samples.kinds == "rotate") & (state.samples.photo_of == 2)
    edits = Edits(forced_out=frozenset(samples.recipes[i] for i in np.flatnonzero(out)))
    spoiled = replace(samples, pixels=np.where(out[:, None], samples.pixels[::-1], samples.pixels))
    parameters = replace(state.parameters, iterations=1)
    a, b = ([*learn(each, parameters, edits)][-1].embedding[~out] for each in (samples, spoiled))
    np.testing.assert_allclose(a, b, atol=1e-3 * np.ptp(a))


def test_auxiliary_samples_make_the_face_between_two_photos():
    def midway(**changes):
        model = Model(learned(line(4), **changes))
        return error(model.face(model.point_at(1.5)).image, spots(0))

    sparse = midway(shifts=1, rotations=1, flips=False)
    assert midway(shift_step=1) < 0.5 * sparse


def test_photos_that_no_shift_explains_stay_in_order_and_are_exact():
    views = views_of([(spots(0) * light).astype(np.uint8) for light in (0.4, 0.6, 0.8, 1)])
    model = Model(learned(views))
    assert (np.diff(model.path[:, 0]) > 0).all()
    for place, photo in zip(model.path, views.photos.photos, strict=True):
        np.testing.assert_array_equal(model.face(place).image, photo.pixels)


@pytest.mark.parametrize("person", [2, 4])
def test_it_beats_a_cross_fade_on_the_face_crop(pointing04, person):
    job = Job(load(Source((pointing04,), person=person, face_crop=True)), Parameters())
    known = learn_places(job, ["refined", "fade"], [Protocol.PAPER])
    trials = [hide(known, name)[Protocol.PAPER] for name in list(inner_photos(known.views))[::2]]
    refined, fade = (sum(t.guesses[m].mse for t in trials) for m in known.methods)
    assert refined < 0.85 * fade
