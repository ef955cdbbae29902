"""The default: the paper's pipeline with a learned transformation, and faces made by motion."""

from facesynth.method import JUDGING_PARAMETERS, Method
from facesynth.motion.embedding import embed_along_spine
from facesynth.motion.judging import BY_MOVED_PHOTOS
from facesynth.motion.sampling import sketch_without_turns, turned_samples
from facesynth.motion.synthesis import Morpher
from facesynth.paper.sampling import SAMPLING_PARAMETERS

METHOD = Method(
    title="Motion",
    summary="Moves the pixels of the neighbouring photos into the pose. The sharpest faces.",
    rank=0,
    uses=SAMPLING_PARAMETERS | JUDGING_PARAMETERS | {"turns"},
    sample=turned_samples,
    embed=embed_along_spine,
    judge=BY_MOVED_PHOTOS,
    synthesizer=Morpher,
    sketch=sketch_without_turns,
)
