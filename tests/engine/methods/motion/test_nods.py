"""Nods as samples, as the map's second axis, and as the bound on faces."""

import numpy as np
import pytest

from facesynth.core.edits import Edits
from facesynth.core.pose_axes import PoseAxes
from facesynth.core.recipes import Recipe
from facesynth.core.snapshot import Reason
from facesynth.core.transformations.nod import Nod
from facesynth.methods.motion.synthesis import EXTRAPOLATED
from tests.engine.heads import CIRCLE, GRID, TURN, error, learned, view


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
    face = model.face(above(model, truth.index((0, -20)), -10))
    assert EXTRAPOLATED in face.notes
    assert error(face.image, view((0, -30))) < 0.7 * error(view((0, -20)), view((0, -30)))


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
