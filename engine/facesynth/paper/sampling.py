"""Which samples a method learns from."""

from facesynth.parameters import Parameters
from facesynth.progress import Report
from facesynth.samples import Samples
from facesynth.sampling import make_samples, rigid_recipes
from facesynth.views import Views

SAMPLING_PARAMETERS = frozenset(
    {"pixels", "shifts", "shift_step", "rotations", "rotation_step", "flips"}
)


def rigid_samples(views: Views, parameters: Parameters, report: Report) -> Samples:
    """The photos, with their shifts, rotations and flips."""
    return make_samples(views, rigid_recipes(views, parameters), parameters, report)


def photos_alone(views: Views, parameters: Parameters, report: Report) -> Samples:
    """The sparse samples: no auxiliary ones."""
    return make_samples(views, (), parameters, report)
