"""A method's `uses` names exactly the parameters that make a difference to it."""

from dataclasses import replace

import pytest

from facesynth.base.progress import silent
from facesynth.core.edits import Edits
from facesynth.core.parameters import Group, specs
from facesynth.evaluation.models import Learner
from facesynth.learning.model import Model
from facesynth.methods import method_named, method_names
from tests.engine.methods.paper.blobs import small, spots, views_of

PARAMETERS = {name for name, spec in specs() if spec.group is not Group.PHOTOS}
SETTINGS = {"shifts": 3, "shift_step": 1, "rotation_step": 4, "turns": 2, "neighbours": 6}
OTHER_VALUES = {"pixels": 900, "neighbours": 3, "threshold": 100.0, "iterations": 1, "sources": 1}
"""Where one more would be too little to tell."""


def outcome(photos, parameters):
    state = Learner(photos, parameters, Edits()).learned(parameters.method, silent)
    model = Model(state)
    face = model.face(model.point_at(1.3))
    # A second source may weigh too little to change a grey level, so the sources are counted too.
    shown = face.image.tobytes(), len(face.ingredients)
    return state.embedding.tobytes(), state.reasons.tobytes(), shown


def changed(parameters, name):
    value = getattr(parameters, name)
    other = not value if isinstance(value, bool) else value + 1
    return replace(parameters, **{name: OTHER_VALUES.get(name, other)})


def effective(names, method, poses):
    """Those that make a difference, with a threshold so low that Condition 1 acts."""
    photos = views_of([spots(x) for x in poses])
    parameters = small(method, threshold=0.05, iterations=2, **SETTINGS)
    usual = outcome(photos, parameters)
    return {name for name in names if outcome(photos, changed(parameters, name)) != usual}


@pytest.mark.parametrize("method", method_names())
def test_a_method_uses_what_it_says_and_nothing_else(method):
    uses = method_named(method).uses
    found = effective(PARAMETERS, method, (-1, -0.3, 0.3, 1))
    # Only with all the photos on one side does Condition 2 have flips to remove.
    found |= effective(uses - found, method, (0.1, 0.4, 0.7, 1))
    assert found == uses
