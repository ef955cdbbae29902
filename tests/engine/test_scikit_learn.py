"""`FaceManifold` among scikit-learn's own tools."""

import pickle
from dataclasses import asdict

import numpy as np
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.utils import estimator_checks
from sklearn.utils.validation import check_is_fitted

from facesynth import FaceManifold, Parameters
from facesynth.base.imaging import grey, resized
from facesynth.methods import method_names
from tests.engine.heads import TURN, view

QUICK = {"pixels": 900, "shifts": 3, "rotations": 1, "patch": 5, "iterations": 2}
IMAGES = [view(pan) for pan in TURN]
BETWEEN = [view(pan + 15) for pan in TURN[:-1]]


def heads(table):
    """A head for each row, turned by its first number."""
    return [view(15 * round(4 * np.sin(3 * float(row[0])))) for row in np.asarray(table)]


class OnAnyTable(FaceManifold):
    """The checks bring tables of a few random numbers, which are no images."""

    def fit(self, X, y=None):
        return super().fit(heads(X))

    def fit_transform(self, X, y=None):
        return self.fit(X).transform(X)

    def transform(self, X):
        return super().transform(heads(X))

    def score_samples(self, X):
        return super().score_samples(heads(X))

    def score(self, X, y=None):
        return super().score(heads(X))


@pytest.mark.parametrize(
    "check",
    [
        "estimator_cloneable",
        "estimator_repr",
        "valid_tag_types",
        "estimator_tags_renamed",
        "mixin_order",
        "no_attributes_set_in_init",
        "parameters_default_constructible",
        "do_not_raise_errors_in_init_or_set_params",
        "get_params_invariance",
        "set_params",
        "transformers_unfitted",
    ],
)
def test_the_checks_that_need_no_data(check):
    getattr(estimator_checks, f"check_{check}")("FaceManifold", FaceManifold())


@pytest.mark.parametrize(
    "check",
    [
        "estimators_fit_returns_self",
        "estimators_overwrite_params",
        "dont_overwrite_parameters",
        "dict_unchanged",
        "fit_check_is_fitted",
        "fit_idempotent",
        "fit_score_takes_y",
        "pipeline_consistency",
        "estimators_pickle",
        "readonly_memmap_input",
        "methods_subset_invariance",
        "methods_sample_order_invariance",
        "transformer_preserve_dtypes",
    ],
)
def test_the_checks_that_fit(check):
    getattr(estimator_checks, f"check_{check}")("FaceManifold", OnAnyTable("fade", align=False))


def test_its_parameters_are_those_of_a_learn_and_setting_one_counts():
    manifold = FaceManifold()
    assert manifold.get_params() == asdict(Parameters()) | {"image_shape": None}
    with pytest.raises(NotFittedError):
        manifold.transform(IMAGES)
    manifold.method, manifold.flips = "fade", np.False_
    check_is_fitted(manifold.fit(iter(IMAGES)))
    assert len(manifold.embedding_) == len(IMAGES)


@pytest.mark.parametrize("method", method_names())
def test_a_pickle_gives_the_same_places_scores_and_faces(method):
    def answers(manifold):
        places = manifold.transform(BETWEEN[:2])
        return places, manifold.score_samples(BETWEEN[:2]), manifold.inverse_transform(places)

    fitted = FaceManifold(method, **QUICK).fit(IMAGES[:4])
    before = answers(fitted)
    np.testing.assert_equal(answers(pickle.loads(pickle.dumps(fitted))), before)


def test_transform_puts_learned_images_at_their_places_and_others_between():
    manifold = FaceManifold("fade")
    places = manifold.fit_transform(IMAGES)
    np.testing.assert_allclose(manifold.transform(IMAGES), places, atol=1e-6)
    across = manifold.transform(image / 255 for image in BETWEEN)[:, 0]
    np.testing.assert_allclose((across - places[:-1, 0]) / np.diff(places[:, 0]), 0.5, atol=0.15)
    own, upside_down = manifold.score_samples([BETWEEN[2], BETWEEN[2][::-1, ::-1]])
    assert upside_down <= -manifold.photo_threshold < own


def test_a_grid_search_prefers_motion_to_a_cross_fade():
    held_out = [(np.arange(3), np.arange(3, 5))]
    search = GridSearchCV(FaceManifold(**QUICK), {"method": ["fade", "motion"]}, cv=held_out)
    assert search.fit(IMAGES[2:5] + BETWEEN[2:4]).best_params_ == {"method": "motion"}


def test_a_pipeline_of_flat_rows_leads_there_and_back():
    shape = 60, 54
    rows = np.array([255 * grey(resized(image, shape)).ravel() for image in IMAGES])
    pipeline = make_pipeline(
        FunctionTransformer(lambda x: x / 255, lambda x: x * 255, check_inverse=False),
        FaceManifold("fade", image_shape=shape),
        StandardScaler(),
    )
    np.testing.assert_allclose(
        pipeline.inverse_transform(pipeline.fit_transform(rows)), rows, atol=1
    )
    assert pipeline[1].n_features_in_ == rows.shape[1]
    assert pipeline[1].get_feature_names_out().tolist() == ["facemanifold0", "facemanifold1"]
