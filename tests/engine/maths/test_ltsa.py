import numpy as np
import pytest
from scipy.linalg import subspace_angles
from sklearn.manifold import LocallyLinearEmbedding

from facesynth.base.progress import silent
from facesynth.maths.ltsa import ltsa
from facesynth.maths.neighbourhood_cache import NeighbourhoodCache
from facesynth.maths.neighbours import nearest, squared_distances
from facesynth.maths.placement import extend_out_of_sample, procrustes_aligned, standard_orientation


def rolled_sheet(count, k=10):
    """True coordinates, their points on a half cylinder, distances and nearest neighbours."""
    truth = np.random.default_rng(0).random((count, 2)) * (3, 1.5)
    points = np.column_stack([np.cos(truth[:, 0]), np.sin(truth[:, 0]), truth[:, 1]])
    distances = squared_distances(points)
    near = nearest(distances, np.arange(count), np.ones(count, bool), k)
    return truth - truth.mean(axis=0), points, distances, near


def with_own(near):
    return np.column_stack([np.arange(len(near)), near])


def literal_ltsa(points, groups, weights, stiffness):
    alignment = np.zeros((len(points), len(points)))
    for group, weight in zip(groups, weights, strict=True):
        k = len(group)
        tangents = np.linalg.svd(points[group] - points[group].mean(axis=0))[0][:, :2]
        g = np.column_stack([np.full(k, k**-0.5), tangents])
        block = np.eye(k) - g @ g.T + stiffness * (np.eye(k) - 1 / k)
        alignment[np.ix_(group, group)] += weight * block
    return np.linalg.eigh(alignment)[1][:, 1:3]


@pytest.mark.parametrize("count", [60, 250])
@pytest.mark.parametrize("stiffness", [0, 0.02])
def test_ltsa_matches_the_literal_algorithm(count, stiffness):
    _, points, distances, near = rolled_sheet(count)
    weights = np.random.default_rng(1).uniform(1, 3, count)
    found = ltsa(distances, with_own(near), weights, stiffness)
    expected = literal_ltsa(points, with_own(near), weights, stiffness)
    np.testing.assert_allclose(np.abs(found.T @ expected), np.eye(2), atol=1e-5)


def test_ltsa_matches_scikit_learn_on_its_neighbourhoods():
    _, points, distances, near = rolled_sheet(200)
    reference = LocallyLinearEmbedding(n_neighbors=10, method="ltsa", eigen_solver="dense")
    assert subspace_angles(ltsa(distances, near), reference.fit_transform(points)).max() < 1e-4


def test_ltsa_unrolls_the_sheet_into_centred_orthonormal_axes():
    truth, _, distances, near = rolled_sheet(250)
    found = ltsa(distances, with_own(near))
    assert subspace_angles(found, truth).max() < 0.02
    np.testing.assert_allclose(found.T @ found, np.eye(2), atol=1e-9)
    np.testing.assert_allclose(found.mean(axis=0), 0, atol=1e-9)


def test_recalled_tangent_spaces_give_the_map_that_fresh_ones_do():
    _, _, distances, near = rolled_sheet(250)
    cache = NeighbourhoodCache()
    ltsa(distances, with_own(near), cache=cache)
    kept = np.arange(250) >= 20
    fewer = with_own(nearest(distances, np.arange(250), kept, 10))[kept]
    np.testing.assert_array_equal(ltsa(distances, fewer, cache=cache), ltsa(distances, fewer))


def test_no_group_is_worked_out_twice():
    asked, cache = [], NeighbourhoodCache()

    def sums(groups):
        asked.extend(groups.tolist())
        return groups.sum(axis=1)

    cache(sums, np.array([[0, 1], [1, 2]]), "", silent)
    assert cache(sums, np.array([[2, 5], [0, 1]]), "", silent).tolist() == [7, 1]
    assert asked == [[0, 1], [1, 2], [2, 5]]


def test_a_sample_in_no_group_gets_no_place():
    _, _, distances, near = rolled_sheet(60)
    found = ltsa(np.pad(distances, (0, 1)), with_own(near))
    assert np.flatnonzero(np.isnan(found[:, 0])).tolist() == [60]


def test_a_mirrored_and_rotated_map_is_turned_back():
    truth, *_ = rolled_sheet(30)
    turned = truth @ np.array([[0.6, 0.8], [0.8, -0.6]])
    np.testing.assert_allclose(
        procrustes_aligned(turned, truth, np.arange(30) < 20), truth, atol=1e-9
    )


@pytest.mark.parametrize("signs", [(1, 1), (-1, 1), (1, -1), (-1, -1)])
def test_a_horseshoe_is_stood_upright(signs):
    x = np.linspace(-1, 1, 9)
    arch = np.column_stack([x, 1 - x**2])
    np.testing.assert_allclose(standard_orientation(arch * signs, arch * signs), arch)


def test_unplaced_samples_are_estimated_near_their_true_places():
    truth, _, distances, _ = rolled_sheet(250)
    placed = np.arange(250) >= 20
    estimated = extend_out_of_sample(np.where(placed[:, None], truth, np.nan), distances, placed)
    np.testing.assert_allclose(estimated, truth, atol=0.05)
