"""Nods as samples, as the map's second axis, and as the bound on faces."""

import numpy as np
import pytest

from facesynth.base.errors import FaceSynthError
from facesynth.base.photos import Loaded
from facesynth.core.edits import Edits
from facesynth.core.pose_axes import PoseAxes
from facesynth.core.recipes import Recipe
from facesynth.core.snapshot import Reason
from facesynth.core.transformations.nod import Nod
from facesynth.export.animation import look_around
from facesynth.learning.job import Job, finish
from facesynth.methods.motion.synthesis import EXTRAPOLATED
from facesynth.project.reading import open_project
from facesynth.project.saving import save_project
from tests.engine.heads import CIRCLE, GRID, TURN, error, learned, photos, view


def above(model, photo, degrees):
    axes = PoseAxes.of(model.state)
    place = axes.places[[photo]]
    return (place + model.views.layout.across(place) * degrees * axes.per_degree)[0]


@pytest.mark.parametrize("tilt", [-12, 12])
@pytest.mark.parametrize(("poses", "start"), [(TURN, 30), (CIRCLE, 0)], ids=["line", "ring"])
def test_across_the_path_the_head_nods(poses, start, tilt):
    model, truth = learned(poses)
    face = model.face(above(model, truth.index(start), tilt))
    assert error(face.image, view((start, tilt))) < 0.7 * error(view(start), view((start, tilt)))
    assert face.pose[1] == pytest.approx(tilt, abs=0.5)
    assert face.notes == (EXTRAPOLATED,)


def test_real_tilts_fill_a_sheet_and_nods_extend_it():
    model, truth = learned(GRID)
    assert EXTRAPOLATED not in model.face(above(model, truth.index((0, 0)), 12)).notes
    face = model.face(above(model, truth.index((-20, -20)), -10))
    assert EXTRAPOLATED in face.notes
    assert error(face.image, view((-20, -30))) < 0.7 * error(view((-20, -20)), view((-20, -30)))


def test_faces_along_the_path_are_those_without_nods():
    (nodded, _), (plain, _) = learned(), learned(nods=0)
    assert Nod.kind not in plain.samples.kinds
    np.testing.assert_array_equal(list(nodded.sweep(3)), list(plain.sweep(3)))


def test_the_kept_nods_bound_the_face_and_overruling_moves_the_bound():
    model, truth = learned()
    photo = truth.index(0)
    name = model.views.photos.names[photo]
    deepest = Recipe(name, Nod(-30.0))
    assert model.state.reasons[model.samples.index[deepest]] == Reason.RESIDUAL
    assert -30 < model.face(above(model, photo, -40)).pose[1] <= -12

    raised = frozenset(Recipe(name, Nod(6.0 * step)) for step in range(2, 6))
    overruled, _ = learned(edits=Edits(forced_in=frozenset([deepest]), forced_out=raised))
    tilts = [overruled.face(above(overruled, photo, way)).pose[1] for way in (-40, 40)]
    assert tilts == pytest.approx([-30, 6])


@pytest.mark.parametrize("poses", [TURN, CIRCLE, GRID], ids=["line", "ring", "sheet"])
def test_a_pose_leads_to_the_point_that_has_it(poses):
    model, _ = learned(poses)
    point = PoseAxes.of(model.state).point_at(20, -7)
    assert model.face(point).pose == pytest.approx((20, -7), abs=1)


@pytest.mark.parametrize("poses", [TURN, CIRCLE, GRID], ids=["line", "ring", "sheet"])
def test_looking_around_is_a_loop_that_turns_and_nods_both_ways(poses):
    model, _ = learned(poses)
    assert look_around(model, 8).loops
    pans, tilts = np.transpose([model.face(p).pose for p in model.axes.look_around()[::7]])
    assert np.ptp(pans) > 50
    assert tilts.min() < -5 < 5 < tilts.max()


def test_without_nods_there_is_no_looking_around():
    with pytest.raises(FaceSynthError, match="needs nods"):
        look_around(learned(nods=0)[0], 8)


def test_a_project_gives_the_same_nodded_face(tmp_path):
    result, model = finish(Job(Loaded(photos(TURN[2:5])[0].photos)))
    save_project(result, tmp_path / "a.facesynth")
    point = model.axes.point_at(10, -9)
    reopened = open_project(tmp_path / "a.facesynth").model.face(point)
    assert EXTRAPOLATED in reopened.notes
    np.testing.assert_array_equal(reopened.image, model.face(point).image)
