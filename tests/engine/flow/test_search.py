from itertools import pairwise, product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from facesynth.flow.costs import Lines, Pair
from facesynth.flow.descriptors import CHANNEL_WEIGHTS, STRENGTH, describe
from facesynth.flow.search import messages
from tests.engine.flow.scenes import texture

seeds = st.integers(0, 10**6)


@given(seeds)
def test_messages_give_the_cost_of_the_best_line_through_each_level(seed):
    costs = np.random.default_rng(seed).uniform(0, 3, (4, 5, 1)).astype(np.float32)
    price = {0: 0, 1: 0.4, 2: 1.0}
    best = np.full((4, 5), np.inf)
    for line in product(range(5), repeat=4):
        changes = sum(price.get(abs(a - b), np.inf) for a, b in pairwise(line))
        total = costs[range(4), line, 0].sum() + changes
        best[range(4), line] = np.minimum(best[range(4), line], total)
    np.testing.assert_allclose((costs + messages(costs, 0.4))[..., 0], best, rtol=1e-5)


@given(seeds)
def test_a_cost_is_the_weighted_difference_of_its_two_ends_less_their_strength(seed):
    rng, levels = np.random.default_rng(seed), range(-3, 4)
    first, second = (describe(texture(i), (6, 7), 1.3) for i in (0, 1))
    start = rng.integers(-20, 20, (6, 7, 2)).astype(np.float32) / 10
    direction = np.float32([0.6, -0.8])
    costs, outside = Pair(first, second).costs(Lines(start, direction), levels)
    for y, level, x in product(range(6), range(len(levels)), range(7)):
        centre = 2 * np.array([x, y]) + [[1, 5], [7, 3]][y % 2][x % 2] / 8
        move = 2 * start[y, x] + levels[level] * direction
        ends = np.rint([centre - move, centre + move]).astype(int)
        within = ends.clip(0, (13, 11))
        a, b = (
            each.channels[row + 1, column + 1] - 128.0
            for each, (column, row) in zip((first, second), within, strict=True)
        )
        b[STRENGTH] *= -1
        unit = (first.typical + second.typical) / 2
        assert np.isclose(costs[y, level, x], CHANNEL_WEIGHTS @ abs(a - b) / unit, atol=1e-4)
        assert outside[y, level, x] == (ends != within).any()
