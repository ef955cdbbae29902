"""What people do without any learning: one photo fades into the next."""

from facesynth.baselines.between import cross_fade, embed_photos
from facesynth.method import Method
from facesynth.paper.sampling import photos_alone

METHOD = Method(
    title="Cross-fade",
    summary="Fades from one photo into the next. Nothing moves, so features show twice.",
    rank=6,
    uses=frozenset({"pixels"}),
    sample=photos_alone,
    embed=embed_photos,
    synthesizer=cross_fade,
)
