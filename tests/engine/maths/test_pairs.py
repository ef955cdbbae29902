"""Eq. 4 over pairs, against its literal sum over pixels."""

import cv2
import numpy as np
import pytest

from facesynth.maths.gradient_features import gradient_features
from facesynth.maths.pairs import Pairs
from tests.engine.methods.paper.blobs import spots

rng = np.random.default_rng(0)
PIXELS, FEATURES = rng.normal(size=(7, 20)), rng.normal(size=(7, 20, 3))
STARTS, ENDS = np.nonzero(~np.eye(7, dtype=bool))
PLACES, THETA, WEIGHTS = rng.normal(size=(7, 2)), rng.normal(size=(3, 2)), rng.random(42)
PAIRS = Pairs.measure(PIXELS, FEATURES, STARTS, ENDS)


def literal_residuals(places, theta):
    def one(i, j):
        return np.mean((PIXELS[j] - PIXELS[i] - FEATURES[i] @ theta @ (places[j] - places[i])) ** 2)

    return np.array([(one(i, j) + one(j, i)) / 2 for i, j in zip(STARTS, ENDS, strict=True)])


def slopes(loss, at):
    nudges = 1e-5 * np.eye(at.size).reshape(-1, *at.shape)
    return np.reshape([(loss(at + d) - loss(at - d)) / 2e-5 for d in nudges], at.shape)


def test_residuals_match_equation_4():
    np.testing.assert_allclose(PAIRS.residuals(PLACES, THETA), literal_residuals(PLACES, THETA))


def test_theta_is_the_minimum_of_equation_4():
    theta = PAIRS.best_theta(PLACES, WEIGHTS)
    assert abs(slopes(lambda t: WEIGHTS @ literal_residuals(PLACES, t), theta)).max() < 1e-5


@pytest.mark.parametrize("pinned", [0, 3])
def test_the_map_is_the_minimum_of_equation_4(pinned):
    places = PAIRS.best_embedding(PLACES, THETA, WEIGHTS, np.arange(7) >= pinned)
    np.testing.assert_array_equal(places[:pinned], PLACES[:pinned])
    found = slopes(lambda y: WEIGHTS @ literal_residuals(y, THETA), places)
    assert abs(found[pinned:]).max() < 1e-5


def test_gradient_features_explain_a_small_affine_move():
    picture = spots(0.2)[..., 0].astype(np.float32)
    matrix = cv2.getRotationMatrix2D((23.5, 23.5), 1, 1.01) + np.array([[0, 0, 0.3], [0, 0, 0]])
    moved = cv2.warpAffine(picture, matrix, (48, 48), borderMode=cv2.BORDER_REPLICATE)
    change = (moved - picture).ravel()
    left = np.linalg.lstsq(gradient_features(picture[None]).reshape(-1, 6), change)[1]
    assert left < 0.03 * change @ change
