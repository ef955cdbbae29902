"""What people do without any learning: one photo fades into the next."""

from facesynth.core.method import Method
from facesynth.core.sampling import photos_alone
from facesynth.methods.common.between import cross_fade, embed_photos

METHOD = Method(
    title="Cross-fade",
    summary="Fades from one photo into the next. Nothing moves, so features show twice.",
    rank=7,
    uses=frozenset({"pixels"}),
    sample=photos_alone,
    embed=embed_photos,
    synthesizer=cross_fade,
)
