"""Table 1's "LSML (Sparse Samples)"."""

from facesynth.baselines.between import embed_photos
from facesynth.baselines.lsml import fit_to_photos, from_photos
from facesynth.method import Method
from facesynth.paper.fitting import WARP_PARAMETERS
from facesynth.paper.sampling import photos_alone

METHOD = Method(
    title="LSML, photos only",
    summary="Learns a warp from the photos alone, and blends the warped neighbours.",
    rank=2,
    uses=WARP_PARAMETERS - {"neighbours"} | {"pixels"},
    sample=photos_alone,
    embed=embed_photos,
    fit=fit_to_photos,
    synthesizer=from_photos,
)
