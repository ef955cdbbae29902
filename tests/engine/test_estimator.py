import numpy as np
import pytest
from sklearn.base import clone

from facesynth import FaceManifold, FaceSynthError, Parameters
from facesynth.base.photos import Loaded
from facesynth.core.edits import Edits
from facesynth.learning.job import Job, finish
from facesynth.methods import method_names
from tests.engine.heads import TURN, photos, view

SHUFFLED = [30, -60, 0, 60, -30]
TWO = view(0), view(30)


@pytest.mark.parametrize("method", ["motion", "paper"])
def test_the_first_rows_are_the_images_and_the_same_input_gives_the_same_result(method):
    images = [view(pan) for pan in SHUFFLED]
    fitted = FaceManifold(method).fit(images)
    assert fitted.order_.tolist() == np.argsort(SHUFFLED).tolist()
    assert fitted.embedding_.shape == (len(fitted.recipes_), 2)
    faces = fitted.inverse_transform(fitted.embedding_[:5])
    assert faces.dtype == np.uint8
    errors = [[np.abs(face.astype(int) - image).mean() for image in images] for face in faces]
    assert np.argmin(errors, axis=1).tolist() == [0, 1, 2, 3, 4]
    np.testing.assert_array_equal(clone(fitted).fit(images).embedding_, fitted.embedding_)


def test_a_merged_duplicate_keeps_its_row():
    places = FaceManifold().fit_transform([view(0), view(0), view(30), view(60)])
    assert np.isnan(places[:2, 0]).sum() == 1
    assert np.nanmax(places[:2, 0]) < places[2, 0] < places[3, 0]


@pytest.mark.parametrize("method", method_names())
@pytest.mark.parametrize(
    "parameters",
    [
        {"neighbours": 64},
        {"shifts": 1, "rotations": 1, "flips": False, "turns": 1},
        {"threshold": 0.05, "pixels": 400, "patch": 31, "sources": 16},
    ],
    ids=["many-neighbours", "no-auxiliary", "remove-all"],
)
def test_two_photos_give_a_face_at_the_ends_of_the_parameters(method, parameters):
    fitted = FaceManifold(method, **parameters).fit([view(0), view(30)])
    assert np.isfinite(fitted.embedding_).all()
    (face,) = fitted.inverse_transform(fitted.embedding_[:2].mean(axis=0))
    assert np.abs(face.astype(int) - view(15)).mean() < 15


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda: FaceManifold("best").fit(TWO), "no method 'best'"),
        (lambda: FaceManifold(neighbours=0).fit(TWO), "neighbours must be between"),
        (lambda: FaceManifold(neighbours=4.5).fit(TWO), "neighbours must be a whole number"),
        (lambda: FaceManifold(align="off").fit(TWO), "align must be True or False"),
        (lambda: FaceManifold(image_shape=64).fit(np.eye(64)), "image_shape must be"),
        (lambda: FaceManifold(image_shape=(20, 20)).fit(np.eye(64)), "rows of 400 numbers"),
        (lambda: FaceManifold("fade").fit(TWO).score_samples(TWO), "at least 4 photos"),
        (lambda: FaceManifold().fit([view(0)]), "two photos"),
        (lambda: FaceManifold().inverse_transform([[0, 0]]), "Call fit"),
        (
            lambda: FaceManifold().fit([view(0), view(30)]).inverse_transform([[0, np.nan]]),
            "finite",
        ),
    ],
)
def test_a_refusal_names_its_cause(act, message):
    with pytest.raises(FaceSynthError, match=message):
        act()


def test_relearning_reuses_only_what_did_not_change():
    loaded = Loaded(photos(TURN)[0].photos)
    first, model = finish(Job(loaded))

    def again(edits=Edits(), **parameters):
        return finish(Job(loaded, Parameters(**parameters), edits), earlier=first)[1]

    strict = again(threshold=0.5)
    assert strict.samples is model.samples
    fresh = finish(Job(loaded, Parameters(threshold=0.5)))[1]
    np.testing.assert_array_equal(strict.state.embedding, fresh.state.embedding)
    assert again(Edits(forced_out=frozenset(model.samples.recipes[-1:]))).samples is model.samples
    fewer = again(shifts=3)
    assert fewer.views is model.views
    assert len(fewer.samples) < len(model.samples)
    assert len(again(Edits(left_out=frozenset(["0.png"]))).views.index) == 6
