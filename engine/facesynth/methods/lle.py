"""Table 1's "LLE Based"."""

from facesynth.baselines.lle import barycentric_blend, embed_by_lle
from facesynth.method import Method
from facesynth.paper.sampling import SAMPLING_PARAMETERS, rigid_samples

METHOD = Method(
    title="LLE",
    summary="Blends the samples around a point of an LLE map, with the weights that rebuild it.",
    rank=4,
    uses=SAMPLING_PARAMETERS | {"neighbours"},
    sample=rigid_samples,
    embed=embed_by_lle,
    synthesizer=barycentric_blend,
)
