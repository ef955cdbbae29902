import numpy as np
import PIL.Image
import pytest
from scipy.linalg import subspace_angles
from sklearn.decomposition import PCA
from sklearn.manifold import Isomap

from facesynth.base.errors import FaceSynthError
from facesynth.base.photos import Box, Loaded
from facesynth.evaluation.figures import comparison_figure, faces_at
from facesynth.evaluation.maps import draw_maps, geodesics, principal_coordinates, trustworthiness
from facesynth.evaluation.models import models_of
from facesynth.export.printing import save_figure
from facesynth.learning.job import Job, finish
from facesynth.maths.neighbours import nearest, squared_distances
from facesynth.methods import method_names
from tests.engine.methods.paper.blobs import line, small

JOB = Job(Loaded(line().photos.photos), small(align=False, keep_all=True))


@pytest.fixture(scope="module")
def models():
    return models_of(JOB)


def test_sharing_work_gives_the_model_that_a_method_learns_alone(models):
    assert set(models) == set(method_names())
    assert models["paper"].samples is models["lle"].samples
    _, alone = finish(Job(JOB.loaded, small("lsml-aux", align=False, keep_all=True)))
    point = alone.point_at(2.5)
    np.testing.assert_array_equal(models["lsml-aux"].face(point).image, alone.face(point).image)


@pytest.mark.parametrize(("position", "first"), [(0, 0), (2.5, 2), (6, 5)])
def test_faces_stand_between_the_neighbouring_photos(models, position, first):
    faces, views = faces_at(models, position), models["fade"].views
    assert len(faces) == len(models) + 2
    for (caption, image), stop in zip((faces[0], faces[-1]), (first, first + 1), strict=True):
        assert caption == f"Photo {stop + 1}"
        np.testing.assert_array_equal(image, views.photos.photos[views.layout.stops[stop]].pixels)


def test_the_figure_magnifies_the_detail_under_each_face(tmp_path):
    image = np.zeros((40, 40, 3), np.uint8)
    image[:20, 20:, 2] = 255
    figure = comparison_figure([("$a_{", image), ("b", image)], Box(0.6, 0.1, 0.9, 0.4))
    save_figure(figure, tmp_path / "faces.png")
    with PIL.Image.open(tmp_path / "faces.png") as saved:
        blue = (np.asarray(saved.convert("RGB")) == (0, 0, 255)).all(axis=2)
    assert blue[-len(blue) // 3 :].mean() > 0.6 > 0.25 > blue[: len(blue) // 2].mean() > 0.05


def test_pca_and_isomap_match_scikit_learn():
    points = np.random.default_rng(0).normal(size=(80, 5)) * (5, 3, 1, 1, 1)
    distances = squared_distances(points)
    expected = PCA(2).fit_transform(points)
    np.testing.assert_allclose(
        np.abs(principal_coordinates(distances)), np.abs(expected), atol=1e-6
    )
    groups = np.column_stack([range(80), nearest(distances, np.arange(80), np.ones(80, bool), 8)])
    found = principal_coordinates(geodesics(distances, groups))
    assert subspace_angles(found, Isomap(n_neighbors=8).fit_transform(points)).max() < 1e-4


def test_trustworthiness_tells_a_true_map_from_a_shuffled_one():
    places = np.random.default_rng(0).random((100, 2))
    assert trustworthiness(squared_distances(places), places) == 1
    assert trustworthiness(squared_distances(places), places[::-1]) < 0.6


@pytest.mark.parametrize("method", ["motion", "fade"])
def test_five_algorithms_draw_the_map_with_and_without_auxiliary_samples(models, method):
    maps = draw_maps(models[method].state)
    assert [(m.algorithm, m.auxiliary) for m in maps] == [
        (name, auxiliary)
        for name in ("LTSA", "Isomap", "LLE", "PCA", "t-SNE")
        for auxiliary in (False, True)
    ]
    for drawn in maps:
        assert drawn.embedding.shape == (len(drawn.recipes), 2)
        assert (len(drawn.recipes) > 7) == drawn.auxiliary
        assert min(drawn.trustworthiness, drawn.photo_trustworthiness) > 0.7


def test_maps_of_three_photos_are_drawn_and_of_two_refused():
    three, two = (models_of(JOB, ["fade"], views=line(n))["fade"].state for n in (3, 2))
    assert all(np.isfinite(drawn.embedding).all() for drawn in draw_maps(three))
    with pytest.raises(FaceSynthError, match="three photos"):
        draw_maps(two)
