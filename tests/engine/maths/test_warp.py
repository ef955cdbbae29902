import numpy as np
import pytest

from facesynth.maths.features import Basis
from facesynth.maths.warp import feature_grid, moments

COUNT, K = 9, 4


@pytest.fixture
def problem():
    """Pictures, a basis, neighbours, their weights and the steps to them."""
    rng = np.random.default_rng(0)
    pictures, basis = rng.random((COUNT, 8, 6)), Basis(rng.random((5, 3, 3)), 0.7)
    neighbours = (np.arange(COUNT)[:, None] + rng.permutation(COUNT - 1)[:K] + 1) % COUNT
    places = rng.normal(size=(COUNT, 2))
    steps = places[neighbours] - places[:, None]
    return pictures, basis, neighbours, rng.dirichlet(np.ones(K), COUNT), steps


def matrices(problem, i):
    """Eq. 6's Δ, F, E and A."""
    pictures, basis, neighbours, weights, steps = problem
    delta = (pictures[neighbours[i]] - pictures[i]).reshape(K, -1).T
    return delta, basis.features(pictures[i : i + 1])[0], steps[i].T, np.diag(np.sqrt(weights[i]))


def residual(problem, i, theta):
    delta, f, e, a = matrices(problem, i)
    return np.linalg.norm((delta - f @ theta @ e) @ a) ** 2


def sums(problem):
    pictures, basis, *rest = problem
    return moments(feature_grid(pictures, basis, stride=1), *rest)


def test_theta_matches_equations_7_and_8_with_kronecker_products(problem):
    kept = np.arange(COUNT) != 3
    z, right = 0, 0
    for i in np.flatnonzero(kept):
        delta, f, e, a = matrices(problem, i)
        for j in range(K):
            z_ij = np.kron((e @ a)[:, j], f)
            z = z + z_ij.T @ z_ij
            right = right + a[j, j] * z_ij.T @ delta[:, j]
    expected = (np.linalg.pinv(z) @ right).reshape(5, 2, order="F")
    np.testing.assert_allclose(sums(problem).best_theta(kept, ridge=0), expected, rtol=1e-8)
    np.testing.assert_allclose(sums(problem).best_theta(kept), expected, atol=1e-3)


def test_no_nearby_theta_has_a_lower_loss(problem):
    theta = sums(problem).best_theta(np.ones(COUNT, bool))
    nudges = [0, *np.random.default_rng(1).normal(0, 0.01, (20, 5, 2))]
    losses = [sum(residual(problem, i, theta + nudge) for i in range(COUNT)) for nudge in nudges]
    assert np.argmin(losses) == 0


def test_what_theta_explains_matches_equation_9(problem):
    theta = np.random.default_rng(1).normal(size=(5, 2))
    expected = [residual(problem, i, 0 * theta) - residual(problem, i, theta) for i in range(COUNT)]
    np.testing.assert_allclose(sums(problem).explained(theta), expected)
