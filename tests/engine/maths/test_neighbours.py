import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from facesynth.maths.neighbours import (
    bandwidth,
    barycentric_weights,
    distances_with_mirrors,
    gaussian_weights,
    nearest,
    neighbours_all_in_own_group,
    squared_distances,
)


@pytest.mark.parametrize("count", [1, 7, 1100])
def test_distances_match_pairwise_differences(count):
    points = np.random.default_rng(0).random((count, 20), np.float32)
    expected = cdist(points, points, "sqeuclidean")
    np.testing.assert_allclose(squared_distances(points), expected, atol=1e-5)


@given(seed=st.integers(0, 999), width=st.integers(1, 6), count=st.sampled_from([1, 9, 150]))
def test_distances_with_mirrors_match_those_of_the_mirrored_pictures(seed, width, count):
    rng = np.random.default_rng(seed)
    pictures = rng.random((5, 3, width), np.float32)
    source, mirrored = rng.integers(0, 5, count), rng.random(count) < 0.5
    taken = np.where(mirrored[:, None, None], pictures[source, :, ::-1], pictures[source])
    expected = cdist(*2 * [taken.reshape(count, -1)], "sqeuclidean")
    found = distances_with_mirrors(pictures, source, mirrored)
    np.testing.assert_allclose(found, expected, atol=1e-5)


def test_small_distances_survive_a_large_common_offset():
    points = (100 + np.random.default_rng(0).normal(0, 0.01, (9, 500))).astype(np.float32)
    expected = cdist(points, points, "sqeuclidean")
    np.testing.assert_allclose(squared_distances(points), expected, rtol=1e-3)


@given(seed=st.integers(0, 999), count=st.sampled_from([8, 30, 600]), k=st.integers(1, 5))
def test_nearest_matches_sorting(seed, count, k):
    rng = np.random.default_rng(seed)
    distances = squared_distances(rng.random((count, 3)))
    among = rng.permutation(count) < 0.75 * count
    found = nearest(distances, np.arange(count), among, k)
    for i in (0, count // 2, count - 1):
        others = [j for j in range(count) if among[j] and j != i]
        assert found[i].tolist() == sorted(others, key=lambda j: distances[i, j])[:k]


def test_weights_match_equation_3():
    points = np.random.default_rng(0).random((12, 5))
    sigma = max(math.dist(a, b) for a in points for b in points) / 3
    raw = [math.exp(-(math.dist(points[0], x) ** 2) / (2 * sigma**2)) for x in points[1:6]]
    distances = squared_distances(points)
    weights = gaussian_weights(distances[0, 1:6], bandwidth(distances))
    np.testing.assert_allclose(weights, np.divide(raw, sum(raw)))


@given(st.lists(st.floats(0, 1e12), min_size=1, max_size=8), st.sampled_from([0, 1e-6, 1, 1e6]))
def test_weights_sum_to_one_whatever_the_units(squared, sigma):
    weights = gaussian_weights(np.array(squared), sigma)
    assert weights.sum() == pytest.approx(1)
    assert weights[np.argmin(squared)] == weights.max()


@given(st.integers(0, 999))
def test_shut_in_matches_algorithm_1(seed):
    rng = np.random.default_rng(seed)
    groups, neighbours = rng.integers(-1, 2, 40), rng.integers(0, 40, (40, 2))
    expected = [
        own >= 0 and all(groups[j] == own for j in near)
        for own, near in zip(groups, neighbours, strict=True)
    ]
    assert neighbours_all_in_own_group(groups, neighbours).tolist() == expected


def test_barycentric_weights_recover_a_known_mixture():
    corners, mixture = np.random.default_rng(0).random((4, 9)), np.array([0.5, -0.2, 0.3, 0.4])
    to_target = ((corners - mixture @ corners) ** 2).sum(axis=1)
    weights = barycentric_weights(squared_distances(corners), to_target, ridge=1e-9)
    np.testing.assert_allclose(weights, mixture, atol=1e-6)
