"""Table 1's "LSML (Auxiliary Data)"."""

from facesynth.core.method import Method
from facesynth.core.sampling import SAMPLING_PARAMETERS, rigid_samples
from facesynth.methods.common.lsml import fit_to_all, from_neighbours
from facesynth.methods.paper.embedding import embed_by_ltsa
from facesynth.methods.paper.fitting import WARP_PARAMETERS

METHOD = Method(
    title="LSML, auxiliary",
    summary="Learns a warp from every auxiliary sample, with no weights and none removed.",
    rank=4,
    uses=SAMPLING_PARAMETERS | WARP_PARAMETERS,
    sample=rigid_samples,
    embed=embed_by_ltsa,
    fit=fit_to_all,
    synthesizer=from_neighbours,
)
