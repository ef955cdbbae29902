"""Guessing a sheet's tilted photos from its level turn."""

import pytest

from facesynth.base.errors import FaceSynthError
from facesynth.base.photos import Loaded
from facesynth.evaluation.experiment import evaluate_tilted
from facesynth.learning.job import Job
from tests.engine.heads import GRID, TURN, photos


def scores(poses):
    photo_set, truth = photos(poses)
    found = evaluate_tilted({"": Job(Loaded(photo_set.photos))}, ["motion", "fade"], workers=1)
    return found, dict(zip(photo_set.names, truth, strict=True))


def test_nods_guess_the_tilted_photos_better_than_a_level_face():
    found, truth = scores(GRID)
    assert {truth[score.photo] for score in found} == {pose for pose in GRID if pose[1]}
    motion, fade = (sum(s.mse for s in found if s.method == name) for name in ("motion", "fade"))
    assert motion < 0.6 * fade


def test_a_level_turn_has_no_tilted_photo():
    with pytest.raises(FaceSynthError, match="No photo is tilted"):
        scores(TURN)
