from itertools import pairwise, permutations, product

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from facesynth.base.imaging import as_bytes, blurred, resized
from facesynth.base.photos import Box
from facesynth.flow.fields import pixel_grid, warped
from facesynth.flow.morph import Motion
from facesynth.flow.pair import moves_between, reduced
from facesynth.flow.search import messages
from facesynth.pose.tours import shortest_loop, shortest_path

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


def texture(seed=0):
    noise = np.random.default_rng(seed).normal(size=(100, 90, 3)).astype(np.float32)
    return as_bytes(128 + 200 * blurred(noise[..., :1].repeat(3, axis=2), 1.5))


def dome(height, heading):
    reach = ((pixel_grid(100, 90) - (44.5, 49.5)) ** 2).sum(axis=2) / 18**2
    way = np.cos(heading), -np.sin(heading)
    return (height * np.exp(-reach / 2)[..., None] * way).astype(np.float32)


@pytest.mark.parametrize("wide", [False, True])
@pytest.mark.parametrize(("height", "heading"), [(1, 0), (7, 0), (-7, 0), (5, 0.8), (5, np.pi / 2)])
def test_a_planted_motion_is_found(height, heading, wide):
    truth, halfway = dome(height, heading), texture()
    ends = []
    for side in (-1, 1):
        back = -side * truth
        for _ in range(10):
            back = -side * warped(truth, back)
        ends.append(warped(halfway, back, cv2.INTER_CUBIC))
    miss = np.linalg.norm(moves_between(*ends, heading, wide) - truth, axis=2)
    assert miss[20:80, 20:70].mean() < 0.35


def test_a_large_photo_is_matched_to_a_fraction_of_its_pixels():
    picture = resized(texture(), (600, 540))
    moves = moves_between(*(reduced(np.roll(picture, by, axis=1)) for by in (-8, 8)))
    assert np.abs(6 * moves[20:80, 20:70] - (8, 0)).mean() < 0.3


def test_nothing_moves_between_equal_or_blank_pictures():
    assert np.abs(moves_between(texture(), texture())).max() < 0.2
    blank = np.full((100, 90, 3), 90, np.uint8)
    assert np.isfinite(moves_between(blank, blank)).all()


def test_paths_bend_as_those_of_a_rotating_cylinder_do():
    across = pixel_grid(60, 200)[..., 0] - 99.5
    depth, half = np.sqrt(np.maximum(90**2 - across**2, 0)), np.radians(15)
    move = np.dstack([np.tan(half) * depth, 0 * depth]).astype(np.float32)
    motion = Motion({(i, i + 1): move for i in range(3)}, Box())
    backward_flows = motion.backward_flows({1: 0.5, 2: 0.5})
    middle = np.s_[30, 60:140]
    chord = (backward_flows[1] + backward_flows[2])[..., 0][middle] / 2
    np.testing.assert_allclose(chord, across[middle] * (np.cos(half) - 1), rtol=0.25, atol=0.05)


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
