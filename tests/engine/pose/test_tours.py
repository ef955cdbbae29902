from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from facesynth.pose.tours import shortest_loop, shortest_path

seeds = st.integers(0, 10**6)


@given(seeds, st.integers(2, 40))
def test_points_on_a_curve_come_back_in_order(seed, count):
    along = np.random.default_rng(seed).uniform(0, 3, count)
    points = np.column_stack([np.cos(along), np.sin(along)])
    steps = np.diff(along[shortest_path(cdist(points, points))])
    assert (steps > 0).all() or (steps < 0).all()


@given(seeds)
def test_a_small_loop_is_as_short_as_any(seed):
    points = np.random.default_rng(seed).uniform(size=(7, 2))
    costs = cdist(points, points)
    loops = np.array([(0, *rest) for rest in permutations(range(1, 7))] + [shortest_loop(costs)])
    lengths = costs[loops, np.roll(loops, 1, axis=1)].sum(axis=1)
    assert sorted(loops[-1]) == list(range(7))
    assert lengths[-1] == pytest.approx(lengths[:-1].min())
