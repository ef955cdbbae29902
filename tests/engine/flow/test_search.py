from itertools import pairwise, product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from facesynth.flow.search import messages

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
