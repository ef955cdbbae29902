"""The baselines as whole methods, on photos of spots that move."""

import numpy as np
import pytest

from facesynth.base.photos import Loaded
from facesynth.base.progress import silent
from facesynth.core.edits import Edits
from facesynth.evaluation.models import Learner
from facesynth.learning.job import Job, finish
from facesynth.learning.model import Model
from facesynth.project import open_project, save_project
from tests.engine.methods.paper.blobs import error, line, ring, sheet, small, spots

BASELINES = ["lsml-sparse", "lsml-aux", "lle", "lgga", "fade", "flow"]
LAYOUTS = {"two photos": lambda: line(2), "line": line, "ring": ring, "sheet": sheet}


def model_of(method, views, **changes):
    return Model(Learner(views, small(**changes), Edits()).learned(method, silent))


def midway_error(method, **changes):
    model = model_of(method, line(5), **changes)
    return error(model.face(model.point_at(2.5)).image, spots(0.25))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("method", [*BASELINES, "refined"])
def test_the_face_at_a_photo_resembles_that_photo_most(method, layout):
    model = model_of(method, LAYOUTS[layout]())
    photos = model.views.photos.photos
    for i in (0, len(photos) // 2):
        face = model.face(model.state.embedding[i])
        assert np.argmin([error(face.image, photo.pixels) for photo in photos]) == i
        assert sum(part.weight for part in face.ingredients) == pytest.approx(1)
    assert model.face([1e6, -1e6], height=30).image.shape == (30, 30, 3)


@pytest.mark.parametrize("method", [*BASELINES, "refined"])
def test_two_photos_with_no_auxiliary_samples(method):
    model = model_of(method, line(2), shifts=1, rotations=1, flips=False)
    halfway = model.face(model.point_at(0.5)).image
    assert max(error(halfway, spots(x)) for x in (-1, 1)) < error(spots(-1), spots(1))


def test_cross_fade_is_the_weighted_mean():
    model = model_of("fade", line(3))
    expected = 0.75 * spots(0) + 0.25 * spots(1)
    np.testing.assert_allclose(model.face(model.point_at(1.25)).image, expected, atol=0.51)


@pytest.mark.parametrize(
    ("method", "share"),
    [("flow", 0.2), ("lsml-sparse", 0.9), ("lsml-aux", 0.9), ("lle", 0.9), ("lgga", 0.9)],
)
def test_each_method_beats_a_fade_where_the_motion_is_a_shift(method, share):
    assert midway_error(method, shift_step=0.75) < share * midway_error("fade")


@pytest.mark.parametrize("method", [*BASELINES, "paper", "refined"])
def test_a_saved_project_reopens_to_the_same_faces(method, tmp_path):
    result, model = finish(Job(Loaded(line(4).photos.photos), small(method, align=False)))
    save_project(result, tmp_path / "spots.facesynth")
    reopened, point = open_project(tmp_path / "spots.facesynth").model, model.point_at(1.3)
    np.testing.assert_array_equal(reopened.face(point).image, model.face(point).image)
