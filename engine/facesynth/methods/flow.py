"""A plain optical-flow morph."""

from facesynth.baselines.between import embed_photos
from facesynth.baselines.flow import flow_morph
from facesynth.method import Method
from facesynth.paper.sampling import photos_alone

METHOD = Method(
    title="Optical flow",
    summary="Morphs neighbouring photos along OpenCV's DIS optical flow.",
    rank=7,
    uses=frozenset({"pixels"}),
    sample=photos_alone,
    embed=embed_photos,
    synthesizer=flow_morph,
)
