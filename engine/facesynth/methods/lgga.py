"""Table 1's "LGGA"."""

from facesynth.baselines.lgga import generated_by_unit
from facesynth.method import Method
from facesynth.paper.embedding import embed_by_ltsa
from facesynth.paper.sampling import SAMPLING_PARAMETERS, rigid_samples

METHOD = Method(
    title="LGGA",
    summary="Generates the face from a local PCA model, joined to the map by an affine fit.",
    rank=5,
    uses=SAMPLING_PARAMETERS | {"neighbours"},
    sample=rigid_samples,
    embed=embed_by_ltsa,
    synthesizer=generated_by_unit,
)
