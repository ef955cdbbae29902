"""Table 1's "LSML (Sparse Samples)"."""

from facesynth.core.method import Method
from facesynth.core.sampling import photos_alone
from facesynth.methods.common.between import embed_photos
from facesynth.methods.common.lsml import fit_to_photos, from_photos
from facesynth.methods.paper.fitting import WARP_PARAMETERS

METHOD = Method(
    title="LSML, photos only",
    summary="Learns a warp from the photos alone, and blends the warped neighbours.",
    rank=3,
    uses=WARP_PARAMETERS - {"neighbours"} | {"pixels"},
    sample=photos_alone,
    embed=embed_photos,
    fit=fit_to_photos,
    synthesizer=from_photos,
)
