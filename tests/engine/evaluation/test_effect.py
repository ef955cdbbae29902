"""What an overrule does to the faces and to the error on hidden photos."""

import numpy as np
import pytest

from facesynth.core.edits import Edits, Force
from facesynth.evaluation.effect import Pose, changes, hidden_error
from facesynth.evaluation.hiding import hide, learn_places
from facesynth.evaluation.protocol import Protocol
from facesynth.evaluation.same_poses import ModelPair
from tests.engine import heads
from tests.engine.spoiled import COVERED, REGION, learned

KEPT = Edits().bringing_back(["e.png"])


def test_keeping_a_spoiled_photo_changes_its_pose_most_and_raises_the_error_there():
    before, after = learned(), learned(edits=KEPT)
    found = changes(before.model, after.model)
    assert found[0].pose == Pose("e.png", "e.png")
    assert heads.error(found[0].after, COVERED) < 1
    assert heads.error(found[0].before[REGION], heads.view(0)[REGION]) < 400
    np.testing.assert_array_equal(before.model.face(found[0].point).image, found[0].before)
    error = hidden_error(before, after, found)
    assert set(error.photos) == {"d.png", "f.png"}
    assert error.where_changed.after > 1.5 * error.where_changed.before

    undone = changes(after.model, before.model)
    np.testing.assert_array_equal(undone[0].before, found[0].after)
    assert hidden_error(after, before, undone).whole == pytest.approx(error.whole[::-1])


def test_the_same_learn_twice_has_no_effect():
    assert changes(learned().model, learned().model) == []
    assert "stayed at" in str(hidden_error(learned(), learned(), []))


@pytest.mark.parametrize("method", ["paper", "motion"])
def test_the_quick_error_is_that_of_the_whole_experiment(method):
    result = learned(edits=Edits().leaving_out(["e.png"]), method=method)
    quick = hidden_error(result, result, [])
    known = learn_places(result.job, [method], [Protocol.PAPER], views=result.views)
    whole = [hide(known, name)[Protocol.PAPER].guesses[method].mse for name in quick.photos]
    assert quick.whole.before == pytest.approx(np.mean(whole), rel=0.01)


@pytest.mark.parametrize(
    "poses", [heads.TURN, heads.CIRCLE, heads.GRID], ids=["line", "ring", "sheet"]
)
def test_a_missing_photo_is_placed_at_its_pose_in_any_layout(poses):
    quick = {"shifts": 1, "rotations": 1, "flips": False, "pixels": 2500, "turns": 1, "nods": 0}
    whole, truth = heads.learned(poses, **quick)
    missing = truth.index(poses[len(poses) // 2])
    fewer, _ = heads.learned(poses, edits=Edits().leaving_out([f"{missing}.png"]), **quick)
    face = fewer.face(ModelPair(whole, fewer).places[missing]).image
    assert np.argmin([heads.error(face, heads.view(pose)) for pose in truth]) == missing


def test_forcing_nods_out_changes_the_nodded_faces_and_no_level_one():
    before = learned(nods=2)
    nods = [recipe for recipe in before.model.samples.recipes if recipe.nod > 6]
    after = learned(edits=Edits().forcing(nods, Force.OUT), nods=2)
    found = changes(before.model, after.model)
    assert [change.pose.nod for change in found] == [12] * 3
    assert "stayed at" in str(hidden_error(before, after, found).whole)
