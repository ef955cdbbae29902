"""The curve in the plane and the Swiss roll, and the answers that the lesson gives for them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from facesynth.teaching import playground
from facesynth.teaching.playground import CURVES, Setup, play
from facesynth.teaching.roll import learn_roll


def error(setup):
    return setup.error(play(setup).synthesized)


def longest_jump(setup):
    return np.linalg.norm(np.diff(play(setup).synthesized, axis=0), axis=1).max()


@pytest.mark.parametrize("curve", CURVES)
def test_the_method_beats_straight_lines_and_needs_condition_1_to(curve):
    setup = Setup(curve)
    assert error(setup) < 0.6 * setup.error(play(setup).faded)
    assert error(Setup(curve, condition_1=False)) > 2 * error(setup)


@pytest.mark.parametrize("curve", CURVES)
def test_the_learned_coordinate_is_the_angle(curve):
    outcome = play(Setup(curve))
    angles = np.unwrap(np.arctan2(*outcome.points[~outcome.is_mirrored].T))
    assert np.corrcoef(angles, outcome.coordinates[~outcome.is_mirrored])[0, 1] > 0.99


@pytest.mark.parametrize("curve", CURVES)
def test_without_condition_2_the_points_jump(curve):
    assert longest_jump(Setup(curve, condition_2=False)) > 1.2 * longest_jump(Setup(curve))


def test_condition_2_leaves_no_sample_isolated():
    assert play(Setup(neighbours=2)).isolated == 0
    assert play(Setup(neighbours=2, condition_2=False)).isolated > 0


def test_learning_sees_the_photos_and_not_the_curve(monkeypatch):
    def wobbling(t):
        radius, angle = CURVES["arch"](t)
        return radius + 0.1 * np.sin(5 * np.pi * t), angle

    monkeypatch.setitem(playground.CURVES, "wobbling", wobbling)
    places = tuple(np.linspace(0, 1, 6))
    smooth, other = (play(Setup(curve, places)) for curve in ("arch", "wobbling"))
    np.testing.assert_allclose(smooth.synthesized, other.synthesized, atol=1e-3)


@pytest.mark.parametrize("t", np.linspace(0.05, 0.95, 10))
def test_dragging_one_photo_anywhere_spoils_little(t):
    places = (*Setup.places[:2], t, *Setup.places[3:])
    assert error(Setup(places=places)) < Setup().error(play(Setup(places=places)).faded)


@given(
    st.builds(
        Setup,
        st.sampled_from(list(CURVES)),
        st.tuples(*6 * [st.floats(0, 1) | st.just(0.5)]),
        st.floats(0, 0.15),
        st.integers(2, 24),
        st.booleans(),
        st.booleans(),
    )
)
def test_any_setup_keeps_its_photos_and_synthesizes_points_in_the_plane(setup):
    outcome = play(setup)
    assert outcome.kept[outcome.photos].all()
    assert np.isfinite(outcome.synthesized).all()


def test_the_roll_unrolls_into_the_learned_map():
    roll = learn_roll(10)
    assert roll.error < 0.01
    assert np.ptp(roll.unrolled(0), axis=0).max() < 0.3
    np.testing.assert_allclose(roll.unrolled(1)[:, :2], roll.learned, atol=0.005)
    np.testing.assert_allclose(roll.unrolled(1)[:, 2], 0, atol=1e-9)


def test_twenty_neighbours_reach_the_next_layer_and_fold_the_map():
    assert not len(learn_roll(14).shortcuts)
    assert len(learn_roll(20).shortcuts)
    assert learn_roll(20).error > 10 * learn_roll(14).error
