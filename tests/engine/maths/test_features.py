import numpy as np
import pytest

from facesynth.maths.features import Basis, fit_basis


def patch_at(picture, y, x, side):
    rows, columns = (
        np.clip(np.arange(side) + at - side // 2, 0, size - 1)
        for at, size in zip((y, x), picture.shape, strict=True)
    )
    return picture[np.ix_(rows, columns)]


@pytest.mark.parametrize(("side", "stride"), [(3, 1), (4, 1), (5, 3), (15, 2)])
def test_features_match_the_formula_patch_by_patch(side, stride):
    rng = np.random.default_rng(0)
    picture, basis = rng.random((9, 11)), Basis(rng.random((4, side, side)), width=side / 3)
    expected = [
        [
            np.exp(-((patch_at(picture, y, x, side) - centre) ** 2).sum() / (2 * basis.width**2))
            for centre in basis.centres
        ]
        for y in range(stride // 2, 9, stride)
        for x in range(stride // 2, 11, stride)
    ]
    np.testing.assert_allclose(basis.features(picture[None], stride)[0], expected)


def test_centres_find_the_kinds_of_patch_and_h_is_a_third_of_the_largest_distance():
    noise = np.random.default_rng(0).normal(0, 0.01, (2, 30, 30))
    pictures = noise + np.array([0.2, 0.8])[:, None, None]
    basis = fit_basis(pictures, side=5, count=2, seed=0)
    np.testing.assert_allclose(np.sort(basis.centres.mean(axis=(1, 2))), [0.2, 0.8], atol=0.01)
    assert basis.width == pytest.approx(0.6 * 5 / 3, rel=0.03)


def test_a_blank_picture_gives_finite_features():
    blank = np.full((2, 16, 16), 0.5, np.float32)
    np.testing.assert_allclose(fit_basis(blank, 5, 50, 0).features(blank), 1, atol=0.05)
