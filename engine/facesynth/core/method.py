"""A method is a choice of stages for the one pipeline."""

from collections.abc import Callable
from dataclasses import dataclass

from facesynth.base.arrays import Floats, Indices
from facesynth.base.progress import Report
from facesynth.core.faces import Synthesizer
from facesynth.core.parameters import Parameters
from facesynth.core.samples import Samples
from facesynth.core.snapshot import Snapshot
from facesynth.maths.warp import Warp
from facesynth.pose.posed_photos import PosedPhotos

JUDGING_PARAMETERS = frozenset(
    {"neighbours", "condition_1", "condition_2", "threshold", "iterations"}
)


@dataclass(frozen=True)
class Judge:
    """How a method measures Condition 1."""

    residuals: Callable[[Snapshot, Report], tuple[Floats, float]]
    """Each sample's mean squared residual, and the typical one that the threshold multiplies."""
    residual_map: Callable[[Snapshot, int], Floats]
    """One sample's residual, pixel by pixel, at the learning size."""


@dataclass(frozen=True, kw_only=True)
class Method:
    title: str
    summary: str
    """One sentence, for a tooltip."""
    rank: int
    """Its place in lists of methods."""
    uses: frozenset[str]
    """The parameters beyond the group `PHOTOS` that make a difference to it."""

    sample: Callable[[PosedPhotos, Parameters, Report], Samples]
    fewest_samples: Callable[[int, Parameters], int] = lambda photos, parameters: photos
    """What so many photos make at least, by which too many are refused before any work."""
    neighbours: Callable[[Snapshot, Indices, int, Report], Indices] | None = None
    """Its own way to meet Condition 2: k kept neighbours, (n, k), for each of some samples (n,).
    Without one, or with the condition off, they are the nearest."""
    embed: Callable[[Snapshot, Report], Floats]
    """A place on the map for every sample, (N, 2). Only the kept ones may shape it."""
    fit: Callable[[Snapshot, Report], Warp] | None = None
    judge: Judge | None = None
    """Without one, neither condition removes anything."""
    judges_photos: bool = False
    """Whether a photo with one spoiled part is removed too. Removed photos then stay on its map."""
    synthesizer: Callable[[Snapshot, Report], Synthesizer]
    quick_synthesizer: Callable[[Snapshot, Report], Synthesizer] | None = None
    """Slightly softer faces, soon enough for one of full size to follow the mouse."""
    first_guess: Callable[[PosedPhotos, Parameters, Report], Snapshot] | None = None
    """The photos alone, ready to give rough faces until learning is done."""
    sketch: Callable[[PosedPhotos, Parameters, Report], Snapshot] | None = None
    """A map to look at meanwhile. The photos lie as in the `first_guess`."""
