"""Xu and Zha, "Manifold based Face Synthesis from Sparse Samples", ICCV 2013."""

from facesynth.core.method import JUDGING_PARAMETERS, Method
from facesynth.core.sampling import SAMPLING_PARAMETERS, rigid_samples
from facesynth.methods.paper.embedding import embed_by_ltsa
from facesynth.methods.paper.fitting import WARP_JUDGE, WARP_PARAMETERS, fit_warp
from facesynth.methods.paper.synthesis import warped_blend

METHOD = Method(
    title="Paper (Xu and Zha)",
    summary="Blends the two nearest samples on an LTSA map and adds a learned warp.",
    rank=1,
    uses=SAMPLING_PARAMETERS | WARP_PARAMETERS | JUDGING_PARAMETERS | {"sources"},
    sample=rigid_samples,
    embed=embed_by_ltsa,
    fit=fit_warp,
    judge=WARP_JUDGE,
    synthesizer=warped_blend,
)
