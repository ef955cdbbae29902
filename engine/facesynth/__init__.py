"""Learn a map of a turning head from a few photos, and synthesize the face at any point."""

from typing import TYPE_CHECKING

from facesynth.base.errors import FaceSynthError
from facesynth.core.parameters import Parameters

if TYPE_CHECKING:
    from facesynth.estimator import FaceManifold

__all__ = ["FaceManifold", "FaceSynthError", "Parameters"]


def __getattr__(name: str) -> object:
    # Imported late, so that `facesynth --help` does not wait for numpy and OpenCV.
    if name == "FaceManifold":
        from facesynth.estimator import FaceManifold

        return FaceManifold
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
