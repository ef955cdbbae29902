"""What there is to look at while the motion is being estimated."""

from dataclasses import replace

from facesynth.base.progress import Report
from facesynth.core.parameters import Parameters
from facesynth.core.samples import Samples
from facesynth.core.sampling import make_samples
from facesynth.core.snapshot import Snapshot, Stage
from facesynth.methods.motion.embedding import embed_along_path
from facesynth.methods.motion.estimation import rough_motion
from facesynth.methods.motion.turns import unlearned_recipes
from facesynth.pose.posed_photos import PosedPhotos


def first_guess(views: PosedPhotos, parameters: Parameters, report: Report) -> Snapshot:
    """The photos on their path, joined by a plain optical flow."""
    samples = make_samples(views, (), parameters, report, rough_motion(views, report))
    return _mapped(samples, parameters, report)


def sketch_without_turns(views: PosedPhotos, parameters: Parameters, report: Report) -> Snapshot:
    """The paper's samples beside the photos' path, which needs no motion."""
    samples = make_samples(views, unlearned_recipes(views, parameters), parameters, report)
    return _mapped(samples, parameters, report)


def _mapped(samples: Samples, parameters: Parameters, report: Report) -> Snapshot:
    state = Snapshot.start(samples, parameters)
    return replace(state, stage=Stage.MAP, embedding=embed_along_path(state, report))
