"""Each baseline on data where its answer is known."""

import numpy as np
import pytest
from scipy.linalg import subspace_angles
from sklearn.manifold import LocallyLinearEmbedding

from facesynth.maths.neighbours import nearest, squared_distances
from facesynth.maths.warp import FeatureGrid, moments
from facesynth.methods.common.lsml import alternating_least_squares
from facesynth.methods.flow import backward_flows
from facesynth.methods.lgga import unit_weights
from facesynth.methods.lle import lle, rebuilding_weights


def plane(count=60):
    """Coordinates, and a function from coordinates to points of a plane in 30 dimensions."""
    rng = np.random.default_rng(0)
    axes, origin = rng.normal(size=(2, 30)), rng.normal(size=30)
    return rng.random((count, 2)), lambda places: origin + places @ axes


def test_lle_matches_scikit_learn():
    places, _ = plane(90)
    points = np.column_stack([np.cos(3 * places[:, 0]), np.sin(3 * places[:, 0]), places[:, 1]])
    distances = squared_distances(points)
    near = nearest(distances, np.arange(90), np.ones(90, bool), 10)
    found = lle(distances, np.column_stack([np.arange(90), near]))
    expected = LocallyLinearEmbedding(n_neighbors=10, eigen_solver="dense").fit_transform(points)
    assert subspace_angles(found, expected).max() < 1e-4


def test_lle_in_reverse_is_exact_on_a_plane():
    (places, image), point = plane(8), np.array([0.3, 0.6])
    weights = rebuilding_weights(point - places, ridge=1e-10)
    np.testing.assert_allclose(weights @ image(places), image(point), atol=1e-6)


def test_an_lgga_unit_is_exact_on_a_plane_and_drops_noise_off_it():
    (places, image), point, unit = plane(), np.array([1.2, -0.1]), np.arange(5, 45)
    weights = unit_weights(squared_distances(image(places)), places, unit, point, ridge=0)
    np.testing.assert_allclose(weights @ image(places[unit]), image(point), atol=1e-6)

    noisy = image(places) + np.random.default_rng(1).normal(0, 0.05, (60, 30))
    weights = unit_weights(squared_distances(noisy), places, unit, places[9], ridge=0)
    assert np.std(weights @ noisy[unit] - image(places[9])) < 0.025


def test_lsml_finds_a_planted_theta_from_poor_steps():
    rng = np.random.default_rng(0)
    features, theta = rng.normal(size=(30, 6)), rng.normal(size=(6, 2))
    places = rng.normal(size=(40, 2))
    near = nearest(squared_distances(places), np.arange(40), np.ones(40, bool), 6)
    steps = places[near] - places[:, None]
    poor, everyone = steps + rng.normal(0, 0.5, steps.shape), np.ones(40, bool)
    # Features that differ a little between samples make wrong steps give a wrong Θ.
    varied = features + rng.normal(0, 0.3, (40, 30, 6))
    grid = FeatureGrid(None, places @ (features @ theta).T, varied, varied.mT @ varied, 1.0)

    def loss(found):
        differences = (grid.pixels[near] - grid.pixels[:, None]).mT
        pairs = zip(varied @ found, differences, strict=True)
        return sum(np.linalg.lstsq(tangents, deltas)[1].sum() for tangents, deltas in pairs)

    once = moments(grid, near, np.full(near.shape, 1 / 6), poor).best_theta(everyone)
    found = alternating_least_squares(grid, near, poor, everyone)
    assert subspace_angles(found, theta).max() < 0.1
    assert loss(found) < min(loss(once), 1.01 * loss(theta))


@pytest.mark.parametrize("shares", [(1, 0, 0), (0.3, 0.7, 0), (0.2, 0.3, 0.5)])
def test_flow_pulls_are_exact_for_translations(shares):
    offsets, shares = np.array([[0.0, 0], [4, 1], [-1, 3]]), np.array(shares, float)
    flows = offsets[None, :] - offsets[:, None]
    np.testing.assert_allclose(
        backward_flows(flows, shares), offsets - shares @ offsets, atol=1e-12
    )
