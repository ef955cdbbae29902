from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import spearmanr

from benchmarks.pointing import sweep
from facesynth.base.photos import Loaded
from facesynth.base.progress import silent
from facesynth.core.parameters import Parameters
from facesynth.core.recipes import ORIGINAL
from facesynth.core.sampling import rigid_samples
from facesynth.core.snapshot import Reason, Stage
from facesynth.core.transformations.flip import Flip
from facesynth.core.transformations.rotation import Rotation
from facesynth.core.transformations.shift import Shift
from facesynth.learning.job import Job, finish
from facesynth.learning.loop import learn
from facesynth.learning.model import Model
from facesynth.methods.paper.fitting import WARP_JUDGE
from tests.engine.methods.paper.blobs import error, line, small, spots, views_of


def history(views, parameters, corrupt=()):
    samples = rigid_samples(views, parameters, silent)
    noise = np.random.default_rng(0).normal(0, 0.2, (len(corrupt), samples.pixels.shape[1]))
    samples.pixels[list(corrupt)] += noise
    return list(learn(samples, parameters))


def lopsided():
    """Photos whose mirror images look like no photo."""
    images = [spots(x) for x in np.linspace(-1, 1, 7)]
    for image in images:
        image[:, :8] = 255
    return views_of(images)


def test_thirteen_photos_give_the_650_samples_of_section_4():
    kinds = rigid_samples(line(13), Parameters(pixels=400), silent).kinds.tolist()
    counts = [kinds.count(k) for k in (ORIGINAL, Shift.kind, Rotation.kind, Flip.kind)]
    assert counts == [13, 52, 260, 325]


def test_samples_of_a_clean_manifold_stay():
    assert history(line(), small())[-1].kept.all()


def test_planted_corrupt_samples_go_with_their_residuals_and_a_place():
    planted = [20, 75, 140]
    state = history(line(), small(), planted)[-1]
    assert np.flatnonzero(~state.kept).tolist() == planted
    assert (state.reasons[planted] == Reason.RESIDUAL).all()
    assert (state.removed_in[planted] == 1).all()
    assert (state.residuals[planted] >= state.parameters.threshold).all()
    assert np.isfinite(state.embedding).all()


def test_flips_that_resemble_no_photo_go_by_condition_2():
    state = history(lopsided(), small())[-1]
    np.testing.assert_array_equal(
        state.reasons == Reason.ONLY_FLIPS, state.samples.kinds == Flip.kind
    )


def test_condition_2_matches_algorithm_1_run_until_nothing_changes():
    parameters = small(neighbours=5, shifts=3, rotations=5, shift_step=1.0, iterations=1)
    state = history(line(5), parameters)[-1]
    pixels, recipes = state.samples.pixels.astype(float), state.samples.recipes

    def fails(i, kept):
        near = sorted(kept - {i}, key=lambda j: ((pixels[i] - pixels[j]) ** 2).sum())[:5]
        family = (j >= 5 and recipes[j].photo == recipes[i].photo for j in near)
        return i >= 5 and (all(recipes[j].flip for j in [i, *near]) or all(family))

    kept = set(range(len(recipes)))
    while failing := {i for i in kept if fails(i, kept)}:
        kept -= failing
    assert 5 < len(kept) < len(recipes)
    assert set(np.flatnonzero(state.kept).tolist()) == kept


def test_residuals_match_equation_9_on_every_pixel():
    state = history(line(), small(pixels=400))[-1]
    pixels, places = state.samples.pixels, state.embedding
    literal = np.empty(len(pixels))
    for i, near in enumerate(state.neighbours):
        f = state.warp.basis.features(state.samples.picture(i)[None])[0]
        delta, e = (pixels[near] - pixels[i]).T, (places[near] - places[i]).T
        left = (delta - f @ state.warp.theta @ e) @ np.diag(np.sqrt(state.weights[i]))
        literal[i] = np.linalg.norm(left) ** 2 / len(left)
    np.testing.assert_allclose(WARP_JUDGE.residuals(state, silent)[0], literal, rtol=0.01)
    assert WARP_JUDGE.residual_map(state, 30).mean() == pytest.approx(literal[30], rel=1e-4)


@pytest.mark.parametrize("sources", [2, 5])
def test_a_face_matches_equations_10_and_11(sources):
    state = history(line(), small(pixels=48 * 48, sources=sources))[-1]
    samples, places = state.samples, state.embedding
    point = 0.9 * places[2] + 0.1 * places[state.neighbours[2, -1]]
    near = sorted(np.flatnonzero(state.kept), key=lambda j: np.linalg.norm(point - places[j]))
    sigma, size = np.sqrt(samples.distances().max()) / 3, samples.pixels.shape[1]
    b, terms = [], []
    for j in near[:sources]:
        step = point - places[j]
        b.append(np.exp(-(size**2) * (step @ step) / (2 * 2**2 * sigma**2)))
        f = state.warp.basis.features(samples.picture(j)[None])[0]
        terms.append(samples.pixels[j] + f @ state.warp.theta @ step)
    face = Model(state).face(point)
    np.testing.assert_allclose([p.weight for p in face.ingredients], b / np.sum(b), atol=1e-6)
    expected = 255 * (b / np.sum(b)) @ terms
    np.testing.assert_allclose(
        face.image.reshape(-1, 3) @ [0.299, 0.587, 0.114], expected, atol=1.5
    )


def test_the_warp_brings_a_face_closer_to_the_truth():
    model = Model(history(line(), small(shifts=1, rotations=1, flips=False, sources=1))[-1])
    face = model.face(model.point_at(3.4))
    truth = spots(0.4 / 3)
    assert error(face.image, truth) < error(spots(0), truth)


def test_the_warp_does_not_grow_without_bound_far_from_the_samples():
    model = Model(history(line(), small())[-1])
    assert np.abs(model.face([50, 50]).correction).max() < 0.5


def test_the_same_seed_gives_the_same_result_and_another_gives_other_centres():
    first, again, other = (history(line(), small(seed=s), [20])[-1] for s in (1, 1, 2))
    np.testing.assert_array_equal(first.embedding, again.embedding)
    np.testing.assert_array_equal(first.warp.theta, again.warp.theta)
    assert not np.array_equal(first.warp.basis.centres, other.warp.basis.centres)


def test_the_map_does_not_flip_between_iterations():
    maps = [s for s in history(line(), small(threshold=0.07)) if s.stage is Stage.MAP]
    assert len(maps) > 2
    for later in maps[1:]:
        for axis in (0, 1):
            pair = maps[0].embedding[later.kept, axis], later.embedding[later.kept, axis]
            assert np.corrcoef(*pair)[0, 1] > 0.5


def test_a_disconnected_graph_still_gives_the_order_whatever_the_seed():
    parameters = small(shift_step=0.25, neighbours=6, condition_1=False, condition_2=False)
    first, second = (history(lopsided(), replace(parameters, seed=s))[-1] for s in (0, 1))
    np.testing.assert_array_equal(first.embedding, second.embedding)
    assert max(abs(spearmanr(axis, range(7))[0]) for axis in first.embedding[:7].T) > 0.99


@pytest.mark.parametrize("photos", [2, 3])
@pytest.mark.parametrize("moves", [{}, {"shifts": 1, "rotations": 1, "flips": False}])
def test_few_photos_and_more_neighbours_than_samples(photos, moves):
    model = Model(history(line(photos), small(neighbours=64, **moves))[-1])
    assert np.isfinite(model.state.embedding).all()
    assert error(model.face(model.path[0]).image, spots(-1)) < 0.1 * error(spots(1), spots(-1))


def test_each_condition_is_at_work_on_real_photos(pointing04):
    _, model = finish(Job(Loaded(sweep(pointing04, 11)), Parameters(method="paper")))
    assert {"condition 1", "condition 2"} <= {Reason(r).label for r in model.state.reasons}
