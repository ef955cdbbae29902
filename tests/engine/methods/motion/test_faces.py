"""The motion method as a whole, against the rendered head's exact truth."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.pointing import sweep
from facesynth.base.imaging import blurred
from facesynth.base.photos import Loaded, Photo, PhotoSet
from facesynth.base.progress import silent
from facesynth.bust import mark_position
from facesynth.core.edits import Edits
from facesynth.core.parameters import Parameters
from facesynth.core.recipes import Recipe
from facesynth.core.snapshot import Reason
from facesynth.core.transformations.flip import Flip
from facesynth.core.transformations.nod import Nod
from facesynth.core.transformations.rotation import Rotation
from facesynth.core.transformations.shift import Shift
from facesynth.core.transformations.turn import Turn
from facesynth.inspection.gaps import unreliable_gaps
from facesynth.learning.job import Job, Result, finish, first_model
from facesynth.learning.loop import learn
from facesynth.learning.model import FAR, MIRRORED
from facesynth.methods import method_named
from facesynth.methods.motion.synthesis import UNRELIABLE
from facesynth.pose.graph import link_views
from facesynth.pose.mirroring import completed
from facesynth.pose.ordering import find_layout
from facesynth.pose.posed_photos import PosedPhotos
from tests.engine.heads import CIRCLE, GRID, TURN, error, learned, view

LAYOUTS = pytest.mark.parametrize("poses", [TURN, CIRCLE, GRID], ids=["line", "ring", "sheet"])


def hidden_view_error(method):
    model, _ = learned(method=method)
    faces = [model.face(model.point_at(gap + 0.5)).image for gap in range(6)]
    return np.mean([error(face, view(pan + 15)) for face, pan in zip(faces, TURN, strict=False)])


def test_hidden_views_are_far_closer_than_by_flow_or_fade():
    motion, flow, fade = map(hidden_view_error, ("motion", "flow", "fade"))
    assert motion < 0.6 * flow < 0.6 * fade


def test_a_view_inside_a_grid_beats_the_blend_of_its_corners():
    model, truth = learned(GRID)
    corners = [(0, 0), (20, 0), (0, 20), (20, 20)]
    point = model.state.embedding[[truth.index(pose) for pose in corners]].mean(axis=0)
    blend = np.mean([view(pose) for pose in corners], axis=0)
    assert error(model.face(point).image, view((10, 10))) < 0.6 * error(blend, view((10, 10)))


def test_a_nod_is_followed_too():
    model, _ = learned(((0, -24), (0, -8), (0, 8), (0, 24)))
    blend = np.mean([view((0, -8)), view((0, 8))], axis=0)
    assert error(model.face(model.point_at(1.5)).image, view(0)) < 0.5 * error(blend, view(0))


@LAYOUTS
def test_the_face_at_a_photo_is_that_photo(poses):
    model, _ = learned(poses)
    for point, photo in zip(model.state.embedding, model.views.photos.photos, strict=False):
        np.testing.assert_array_equal(model.face(point).image, photo.pixels)


@LAYOUTS
@given(seed=st.integers(0, 10**6))
def test_the_face_never_pops(poses, seed):
    """Step over a photo, a link, or any point, in any direction."""
    model, _ = learned(poses)
    rng, places = np.random.default_rng(seed), model.state.embedding
    a, b = places[list(rng.choice(model.views.layout.links))]
    span = np.ptp(places, axis=0).max()
    point = rng.choice([a, a + rng.uniform() * (b - a), rng.normal(size=2) * span / 2, 0 * a])
    step = rng.normal(size=2) * span * 1e-5
    assert error(model.face(point - step).image, model.face(point + step).image) < 0.5


def test_a_ring_loops_without_repeating_a_frame():
    model, _ = learned(CIRCLE)
    frames = list(model.sweep(2))
    assert len(frames) == 2 * len(CIRCLE)
    changes = [error(a, b) for a, b in zip(frames, np.roll(frames, -1, axis=0), strict=True)]
    assert 0.3 < changes[-1] / np.median(changes) < 3


def test_pan_runs_along_x_and_a_shift_stays_beside_its_photo():
    model, truth = learned()
    x, y = model.state.embedding.T
    assert np.corrcoef(x[: len(truth)], truth)[0, 1] > 0.99
    shifted = np.flatnonzero(model.samples.kinds == Shift.kind)
    shifts = [model.samples.recipes[i].shift for i in shifted]
    aside = x[shifted] - x[model.samples.photo_of[shifted]]
    assert np.corrcoef(aside, shifts)[0, 1] > 0.9
    assert abs(y[shifted]).max() < 0.1 * y.max()
    assert FAR in model.face((0, 20 * y.max())).notes


def test_the_map_follows_the_pixels_and_not_the_recipes():
    model, _ = learned()
    samples = model.samples
    i, j = np.flatnonzero(samples.kinds == Shift.kind)[[0, -1]]
    pixels = samples.pixels.copy()
    pixels[i] = pixels[j]
    *_, state = learn(replace(samples, pixels=pixels), model.state.parameters)
    np.testing.assert_allclose(state.embedding[i], state.embedding[j], atol=0.01)
    assert state.reasons[i] != Reason.KEPT


@pytest.mark.parametrize("kind", [Shift.kind, Rotation.kind])
def test_condition_1_removes_a_corrupt_sample_and_no_sound_one(kind):
    model, _ = learned()
    samples, pixels = model.samples, model.samples.pixels.copy()
    i = np.flatnonzero(samples.kinds == kind)[7]
    pixels[i].reshape(samples.shape)[35:60:2, 30:60] = 1
    *_, state = learn(replace(samples, pixels=pixels), model.state.parameters)
    failed = (state.reasons == Reason.RESIDUAL) & ~np.isin(samples.kinds, [Flip.kind, Nod.kind])
    assert np.flatnonzero(failed).tolist() == [i]


def test_in_a_gap_whose_turn_was_removed_the_nearer_photo_moves_alone():
    plain, _ = learned()
    i = np.flatnonzero(plain.samples.kinds == Turn.kind)[12]
    edits = Edits(forced_out=frozenset([plain.samples.recipes[i]]))
    model, _ = learned(edits=edits)
    assert UNRELIABLE in model.face(model.point_at(2.5)).notes
    assert not model.face(model.point_at(4.5)).notes

    weights = [model.face(model.point_at(p)).ingredients[0].weight for p in (2.4, 2.5, 4.4)]
    assert weights == pytest.approx([1, 0.5, 0.6], abs=0.05)
    (advice,) = unreliable_gaps(model.state)
    assert all(name in advice for name in plain.samples.recipes[i].photos)


def test_real_gaps_of_60_degrees_across_the_front_are_unreliable_and_those_of_30_are_not(
    pointing04,
):
    turn = sweep(pointing04, 4)
    photos = tuple(turn[i] for i in (0, 2, 4, 8, 10, 12))
    _, model = finish(Job(Loaded(photos), Parameters(shifts=1, rotations=1)))
    assert [set(link) for link in model.state.doubted_links] == [{2, 3}]


def test_a_large_gap_is_shown_as_unreliable():
    model, truth = learned((-90, -75, -60, -45, 45, 60, 75, 90))
    assert [(truth[a], truth[b]) for a, b in model.state.doubted_links] == [(-45, 45)]


def test_mirrors_complete_a_one_sided_turn_only_on_request_and_only_beyond_it():
    side = (0, 20, 40, 60)
    assert learned(side)[0].gaps == 3
    model, _ = learned(side, mirror=True)
    assert model.gaps == 6
    mirrored = [MIRRORED in model.face(model.point_at(gap + 0.5)).notes for gap in range(6)]
    assert mirrored == 3 * [True] + 3 * [False]
    assert error(model.face(model.point_at(0)).image, view(60)[:, ::-1]) < 60
    assert learned(mirror=True)[0].gaps == 6


def test_the_strip_that_an_off_centre_mirror_leaves_bare_is_not_smeared():
    pans = (0, -30, -60, -90)
    photo_set = PhotoSet(tuple(Photo(str(pan), view(pan)[:, 26:]) for pan in pans))
    views = completed(PosedPhotos(photo_set, find_layout(link_views(photo_set.focused))), silent)
    profile = views.photo("-90 (mirrored)").pixels
    np.testing.assert_array_equal(profile[:, -20:], view(0)[:, -20:])
    assert error(profile[:, :45], view(-90)[:, ::-1][:, 26:71]) < 150


def darkness(image, place):
    y, x = round(place[1] * image.shape[0]), round(place[0] * image.shape[1])
    return 255 - image[y - 1 : y + 2, x - 1 : x + 2].mean()


def test_a_mark_on_one_cheek_is_found_in_the_flips_and_stays_on_its_side():
    (plain, _), (marked, truth) = learned(), learned(mark=True)
    front = Recipe(marked.views.photos.names[truth.index(0)], Flip(True))
    i = marked.samples.index[front]
    judge = method_named("motion").judge
    raw = [judge.residuals(model.state, silent)[0][i] for model in (plain, marked)]
    assert raw[1] > 1.03 * raw[0]

    x, y = mark_position(0)
    extra = blurred(judge.residual_map(marked.state, i) - judge.residual_map(plain.state, i), 1)
    row, column = np.unravel_index(extra.argmax(), extra.shape) / np.array(extra.shape)
    assert abs(row - y) < 0.04
    assert min(abs(column - x), abs(column - (1 - x))) < 0.04

    for position in np.linspace(2.1, 3.9, 7):
        x, y = mark_position(-30 * (position - 3))
        with_mark, without = (m.face(m.point_at(position)).image for m in (marked, plain))
        assert darkness(with_mark, (1 - x, y)) < darkness(without, (1 - x, y)) + 8


@LAYOUTS
def test_the_first_model_turns_the_head_before_any_sample_is_made(poses):
    model, _ = learned(poses)
    rough = first_model(Result(Job(Loaded(())), model.views))
    assert len(rough.samples) == len(poses)
    truth, guess = (each.face(each.point_at(2.5)).image for each in (model, rough))
    fade = np.mean([rough.face(rough.point_at(at)).image for at in (2, 3)], axis=0)
    assert error(guess, truth) < 0.8 * error(fade, truth)


def test_a_quick_face_keeps_its_size_only_if_the_method_can_afford_it():
    for method, height in ("motion", 700), ("paper", 512):
        model, _ = learned(method=method)
        point = model.point_at(2.3) + np.array([0, 12])
        quick = model.face(point, 700, quick=True).image
        assert len(quick) == height
        assert error(quick, model.face(point, height).image) < 4
        small = [model.face(point, 100, quick=each).image for each in (True, False)]
        np.testing.assert_array_equal(*small)
