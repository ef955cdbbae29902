"""The curve in the plane."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from facesynth.core.snapshot import Reason
from facesynth.teaching.playground import Setup, play


def test_both_conditions_together_recover_the_curve():
    outcome = play(Setup())
    assert outcome.largest_error < 0.05
    assert outcome.missed == 0
    assert (outcome.reasons == Reason.RESIDUAL).any()
    neighbours_all_in_own_group = outcome.reasons == Reason.ONLY_FLIPS
    assert neighbours_all_in_own_group.any()
    assert outcome.is_mirrored[outcome.neighbours[neighbours_all_in_own_group]].all()


def test_without_condition_1_ghosts_appear_where_the_mirror_image_crosses():
    outcome = play(Setup(condition_1=False))
    assert len(outcome.ghosts) > len(play(Setup()).ghosts) == 0
    assert np.abs(outcome.ghosts[:, 0]).max() < 0.25
    assert not (outcome.reasons == Reason.RESIDUAL).any()


def test_without_condition_2_part_of_the_curve_is_missed():
    assert play(Setup(condition_2=False)).missed > 0.1


def test_without_either_condition_the_two_branches_are_averaged():
    outcome = play(Setup(condition_1=False, condition_2=False))
    assert not outcome.reasons.any()
    assert np.abs(outcome.synthesized[:, 1]).max() < 0.05


def test_arcs_that_do_not_meet_leave_gaps():
    assert play(Setup(reach=0.05)).missed > 0.5


@given(
    st.tuples(*6 * [st.floats(-1, 1) | st.just(0.0)]),
    st.floats(0.05, 0.45),
    st.booleans(),
    st.booleans(),
)
def test_any_setup_keeps_its_samples_and_synthesizes_points_in_the_plane(places, reach, one, two):
    outcome = play(Setup(places, reach, one, two))
    assert not outcome.reasons[outcome.is_sample].any()
    assert np.isfinite(outcome.synthesized).all()
