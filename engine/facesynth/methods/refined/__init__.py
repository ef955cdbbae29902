"""The paper's ingredients, with Eq. 4 minimized over the map as well as over the warp."""

from facesynth.core.method import JUDGING_PARAMETERS, Method
from facesynth.core.sampling import SAMPLING_PARAMETERS, rigid_samples
from facesynth.methods.refined.embedding import embed_by_equation_4
from facesynth.methods.refined.judging import BY_PHOTOS_AROUND
from facesynth.methods.refined.neighbours import across_families
from facesynth.methods.refined.synthesis import blend_from_each_side

METHOD = Method(
    title="Paper, refined",
    summary="Solves for the map and the warp together, and blends near samples from each side.",
    rank=2,
    uses=SAMPLING_PARAMETERS | JUDGING_PARAMETERS | {"sources"},
    sample=rigid_samples,
    neighbours=across_families,
    embed=embed_by_equation_4,
    judge=BY_PHOTOS_AROUND,
    synthesizer=blend_from_each_side,
)
