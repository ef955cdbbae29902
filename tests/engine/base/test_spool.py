import gc
import pickle
import tempfile
import threading

import numpy as np
import pytest

from facesynth.base import spool
from facesynth.base.errors import FaceSynthError
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source
from facesynth.learning.job import Job, finish
from facesynth.project import open_project, save_project
from tests.engine.project.small import QUICK


def test_images_beyond_the_budget_leave_memory_and_stay_the_same(monkeypatch):
    monkeypatch.setattr(spool, "IN_MEMORY", 2000)
    images = [np.random.default_rng(n).integers(0, 255, (20, n, 3), np.uint8) for n in (30, 9, 50)]
    images.append(images[2][3:9, ::-2])
    kept = list(map(spool.Spool().keep, images))
    gc.collect()
    assert [each is image for each, image in zip(kept, images, strict=True)] == [True] + 3 * [False]
    for each, image in zip(pickle.loads(pickle.dumps(kept)), images, strict=True):
        np.testing.assert_array_equal(each, image)


def test_a_file_goes_with_its_last_image(monkeypatch):
    monkeypatch.setattr(spool, "IN_MEMORY", 0)
    before = set(threading.enumerate())
    image = spool.Spool().keep(np.ones((4, 4, 3), np.uint8))
    (trimming,) = set(threading.enumerate()) - before
    del image
    trimming.join(10)
    assert not trimming.is_alive()


def test_a_temporary_folder_that_cannot_be_written_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(spool, "IN_MEMORY", 0)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    with pytest.raises(FaceSynthError, match="temporary folder"):
        spool.Spool().keep(np.ones((4, 4, 3), np.uint8))


def test_spooled_photos_learn_save_and_open_as_others_do(monkeypatch, tmp_path):
    def face(model):
        return model.face(model.point_at(2.5) + np.array([0, 9]), 90).image

    expected = face(finish(Job(load(Source()), QUICK))[1])
    monkeypatch.setattr(spool, "IN_MEMORY", 0)
    result, model = finish(Job(load(Source()), QUICK))
    save_project(result, tmp_path / "a.facesynth")
    opened = open_project(tmp_path / "a.facesynth").model
    for each in model, opened:
        assert not each.views.photos.photos[0].pixels.flags.writeable
        np.testing.assert_array_equal(face(each), expected)
