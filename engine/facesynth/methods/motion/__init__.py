"""The default: the paper's pipeline with learned transformations, and faces made by motion."""

from functools import partial

from facesynth.core.method import JUDGING_PARAMETERS, Method
from facesynth.core.sampling import SAMPLING_PARAMETERS
from facesynth.methods.motion.embedding import embed_along_path
from facesynth.methods.motion.judging import BY_MOVED_PHOTOS
from facesynth.methods.motion.previews import first_guess, sketch_without_turns
from facesynth.methods.motion.synthesis import Morpher
from facesynth.methods.motion.turns import fewest_samples, turned_samples

METHOD = Method(
    title="Motion",
    summary="Moves the pixels of the neighbouring photos into the pose. The sharpest faces.",
    rank=0,
    uses=SAMPLING_PARAMETERS | JUDGING_PARAMETERS | {"turns", "nods", "nod_step"},
    sample=turned_samples,
    fewest_samples=fewest_samples,
    embed=embed_along_path,
    judge=BY_MOVED_PHOTOS,
    judges_photos=True,
    synthesizer=Morpher,
    quick_synthesizer=partial(Morpher, quick=True),
    first_guess=first_guess,
    sketch=sketch_without_turns,
)
